#pragma once

// Rows of a page, with what they say about each mark.

#include <memory>
#include <optional>

#include "workbench/page/explain_command.h"
#include "workbench/page/sketcher.h"

namespace kumiko {

struct CompiledModel;

// Finds the local formulas behind a model's marks. Threads may share it.
class Witness {
 public:
  // There is no command where the data is in no file.
  Witness(const LoadedModel& model, std::optional<ExplainCommand> command);
  ~Witness();

  [[nodiscard]] PageRow row(const Sketcher& sketcher, const PageDocument& page,
                            const Record& solved) const;
  // Gives the row its commands, and evidence for its own marks and the gold ones.
  void testify(const PageDocument& page, const Record& solved, PageRow& row) const;
  // The same for a row for each node of one graph. They get no commands, since `explain` would not
  // know which labels were evidence.
  void testify(std::span<const PageDocument> pages, const World& graph,
               std::span<PageRow> rows) const;

 private:
  std::unique_ptr<CompiledModel> compiled_;
  std::optional<ExplainCommand> command_;
};

// One argument of an atom as the world numbers it, which may give the world another constant.
// Nothing if it does not fit the type.
[[nodiscard]] std::optional<Value> value_of(const PlainAtom& atom, std::size_t field, TypeId type,
                                            World& world);

}  // namespace kumiko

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
  Witness(const LoadedModel& model, ExplainCommand command);
  ~Witness();

  // Gives the row its commands, and evidence for its own marks and the gold ones.
  void testify(const PageDocument& page, const Record& solved, PageRow& row) const;
  // The same for a row for each node of one graph. They get no commands, since `explain` would not
  // know which labels were evidence.
  void testify(std::span<const PageDocument> pages, const World& graph,
               std::span<PageRow> rows) const;

 private:
  std::unique_ptr<CompiledModel> compiled_;
  ExplainCommand command_;
};

// The atom's arguments as the world numbers them, which may give it further constants. Nothing if
// they do not fit the predicate's types.
[[nodiscard]] std::optional<std::vector<Value>> values_of(const PlainAtom& atom,
                                                          const Predicate& predicate, World& world);

}  // namespace kumiko

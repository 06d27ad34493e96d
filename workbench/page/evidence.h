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
  // A row for each node of one graph, from the atoms found for it. They have no commands, since
  // `explain` would not know which labels were evidence.
  [[nodiscard]] std::vector<PageRow> rows_of_nodes(const Sketcher& sketcher,
                                                   std::span<const PageDocument> pages,
                                                   std::span<const std::vector<PlainAtom>> found,
                                                   const World& graph) const;

 private:
  std::unique_ptr<CompiledModel> compiled_;
  std::optional<ExplainCommand> command_;
};

// A file's marks get only commands, which take a sentence to be a world.
[[nodiscard]] PageRow row_of_output(const Sketcher& sketcher, const PageDocument& page,
                                    const EntryPair& pair, const ExplainCommand& command);

}  // namespace kumiko

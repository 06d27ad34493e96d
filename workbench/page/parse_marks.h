#pragma once

// The marks of the tasks that parse Japanese text. They are the units that those tasks are scored
// by, so a page can show them for a file of answers as well as for a model.

#include <optional>
#include <span>
#include <vector>

#include "models/japanese/parsing/sentence_parse.h"
#include "runtime/data/data_format.h"
#include "workbench/page/page.h"

namespace kumiko {

// Nothing for any other task, or for null.
[[nodiscard]] std::optional<parsing::Layer> layer_decided_by(const Task* task);

// Files do not say which task wrote them. It is the format's own, unless they hold no relations of
// their own and differ from the gold parse: then it is that of the first layer that differs.
[[nodiscard]] const Task* task_of_answers(const DataFormat& format,
                                          std::span<const std::vector<EntryPair>> outputs);

// Whether the layer's marks are drawn on phrases, and not on tokens.
[[nodiscard]] inline bool joins_phrases(parsing::Layer layer) {
  return layer == parsing::Layer::dependencies;
}

// What `parse` says in one layer, on the phrases or tokens of `shown`, which has the same text.
[[nodiscard]] std::vector<Mark> marks_of_parse(parsing::Layer layer, const Document& shown,
                                               const Document& parse);

}  // namespace kumiko

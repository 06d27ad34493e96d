#pragma once

// Many a formula file makes sense only within a model, and an editor does not say which.

#include <string>
#include <vector>

#include "workbench/editor/checked_file.h"

namespace kumiko::editor {

// The formula files near one: in its folder, in the folder above, and in the folders of those two.
struct Neighbours {
  std::vector<std::string> siblings;
  // Those that include it, perhaps by way of others, and that nothing includes. The nearest first.
  std::vector<std::string> includers;
};

// `path` is absolute.
[[nodiscard]] Neighbours find_neighbours(const std::string& path);

// Checks the file within the first of these that there is:
//  1. the model that a line `// kumiko: after MODEL...` names;
//  2. a file that includes it;
//  3. the file itself, if that is a whole model;
//  4. a sibling or a shipped model whose hidden predicates it uses.
// Otherwise it finds only those mistakes that no other file could mend.
[[nodiscard]] CheckedFile check_file(const std::string& path, const std::string& text,
                                     const Neighbours& neighbours);

}  // namespace kumiko::editor

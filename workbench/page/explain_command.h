#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "runtime/data/data.h"
#include "runtime/data/plain_atoms.h"
#include "runtime/find_data.h"
#include "runtime/model/loaded_model.h"

namespace kumiko {

// As one word of a POSIX shell.
[[nodiscard]] std::string shell_word(std::string_view text);

// Writes the `kumiko explain` command for a mark. Its paths are absolute, so it runs in any folder.
class ExplainCommand {
 public:
  // A model without files is written as MODEL.
  ExplainCommand(const ModelRequest& model, const DataRequest& data,
                 const std::vector<std::string>& with);

  // The part that all marks of the entry share. Empty if the data came through a pipe, and so
  // cannot be read again.
  [[nodiscard]] std::string start(const Entry& entry) const;
  // The options that may follow it.
  [[nodiscard]] static std::string about_world(std::string_view name);
  [[nodiscard]] static std::string about_atom(const PlainAtom& atom);
  [[nodiscard]] static std::string about_arc(const Arc& arc);

 private:
  std::string model_;
  std::string all_data_;
  std::string options_;
  bool has_further_tables_;
  bool can_read_again_;
};

}  // namespace kumiko

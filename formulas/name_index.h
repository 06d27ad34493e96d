#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace kumiko {

// Finds a program's types, predicates or weights by name, for a caller that looks up many: the
// program itself goes through them one by one. Keeps views of the names.
class NameIndex {
 public:
  template <class Named>
  explicit NameIndex(const std::vector<Named>& all) {
    for (std::uint32_t id = 0; id < all.size(); ++id) ids_.emplace(all[id].name, id);
  }

  [[nodiscard]] std::optional<std::uint32_t> find(std::string_view name) const {
    const auto found = ids_.find(name);
    return found == ids_.end() ? std::nullopt : std::optional(found->second);
  }

 private:
  std::unordered_map<std::string_view, std::uint32_t> ids_;
};

}  // namespace kumiko

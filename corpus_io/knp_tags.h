#pragma once

#include <optional>
#include <string_view>

namespace kumiko {

// Removes the first tag from "<a><b:c>" and returns it with its brackets, or returns "" if there
// is none. Whatever stands before the tag is removed too.
std::string_view take_tag(std::string_view& tags);

// The value of <key:value>, "" for <key>, and nothing for another key. Escapes are left as they
// are.
[[nodiscard]] std::optional<std::string_view> tag_value(std::string_view tag, std::string_view key);

// The same for the first of `tags` that has this key.
[[nodiscard]] std::optional<std::string_view> find_tag(std::string_view tags, std::string_view key);

// The same for an item of Token::semantics, such as 代表表記 or カテゴリ.
[[nodiscard]] std::optional<std::string_view> find_semantic_item(std::string_view semantics,
                                                                 std::string_view key);

}  // namespace kumiko

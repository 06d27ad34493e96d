#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace kumiko {

// The candidate, other than `name` itself, that `name` is most likely a slip for: about one wrong,
// missing or swapped letter in four, with capitals not counted.
[[nodiscard]] std::optional<std::string_view> closest_name(
    std::string_view name, std::span<const std::string_view> candidates);

// "; did you mean 'x'?", or nothing.
[[nodiscard]] std::string did_you_mean(std::string_view name,
                                       std::span<const std::string_view> candidates);

}  // namespace kumiko

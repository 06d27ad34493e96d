#include "formulas/spelling.h"

#include <algorithm>

namespace kumiko {
namespace {

constexpr std::size_t kMaxEdits = 3;

char folded(char letter) { return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter; }

// With so few edits, trying each at the first difference beats filling a table.
bool is_within(std::string_view a, std::string_view b, std::size_t edits) {
  while (!a.empty() && !b.empty() && folded(a[0]) == folded(b[0])) {
    a.remove_prefix(1);
    b.remove_prefix(1);
  }
  if (a.empty() || b.empty()) return a.size() + b.size() <= edits;
  if (edits-- == 0) return false;
  const bool swapped =
      a.size() > 1 && b.size() > 1 && folded(a[0]) == folded(b[1]) && folded(a[1]) == folded(b[0]);
  return (swapped && is_within(a.substr(2), b.substr(2), edits)) ||
         is_within(a.substr(1), b.substr(1), edits) || is_within(a.substr(1), b, edits) ||
         is_within(a, b.substr(1), edits);
}

}  // namespace

std::optional<std::string_view> closest_name(std::string_view name,
                                             std::span<const std::string_view> candidates) {
  const std::size_t allowed = std::min((name.size() + 2) / 4, kMaxEdits);
  for (std::size_t edits = 0; edits <= allowed; ++edits) {
    for (const std::string_view candidate : candidates) {
      if (candidate != name && is_within(name, candidate, edits)) return candidate;
    }
  }
  return std::nullopt;
}

std::string did_you_mean(std::string_view name, std::span<const std::string_view> candidates) {
  const std::optional<std::string_view> closest = closest_name(name, candidates);
  return closest ? "; did you mean '" + std::string(*closest) + "'?" : "";
}

}  // namespace kumiko

#include "formulas/descriptions.h"

#include <algorithm>
#include <boost/algorithm/string/join.hpp>
#include <boost/algorithm/string/trim.hpp>

#include "base/input_file.h"

namespace kumiko {
namespace {

// The text after a `//` that is in no string.
std::optional<std::string> comment_on(std::string_view line) {
  char quote = 0;
  for (std::size_t at = 0; at < line.size(); ++at) {
    if (quote == 0 && line.substr(at).starts_with("//")) {
      return boost::trim_copy(std::string(line.substr(at + 2)));
    }
    if (line[at] == quote) {
      quote = 0;
    } else if (quote == 0 && (line[at] == '"' || line[at] == '\'')) {
      quote = line[at];
    }
  }
  return std::nullopt;
}

std::size_t start_of_line(std::string_view text, std::size_t offset) {
  return text.substr(0, offset).rfind('\n') + 1;
}

}  // namespace

std::string name_of(PredicateKind kind) {
  constexpr const char* kNames[] = {"observed",   "global", "defined",
                                    "gold label", "hidden", "latent"};
  return kNames[static_cast<int>(kind)];
}

std::string comment_at(const Sources& sources, Location location) {
  const std::string_view text = sources.files[location.file].text;
  const auto line_at = [&](std::size_t start) {
    std::string_view rest = text.substr(start);
    return take_line(rest);
  };
  std::size_t start = start_of_line(text, location.begin);
  if (const std::optional<std::string> own = comment_on(line_at(start))) return *own;
  std::vector<std::string> above;
  while (start > 0) {
    start = start_of_line(text, start - 1);
    const std::string line = boost::trim_copy(std::string(line_at(start)));
    if (!line.starts_with("//")) break;
    above.push_back(*comment_on(line));
  }
  std::ranges::reverse(above);
  return boost::join(above, " ");
}

}  // namespace kumiko

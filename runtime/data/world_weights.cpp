#include "runtime/data/world_weights.h"

#include <fmt/core.h>

#include <charconv>

#include "base/error.h"
#include "base/input_file.h"
#include "base/text.h"
#include "corpus_io/atoms/syntax.h"

namespace kumiko {
namespace {

constexpr double kMostWorldWeight = 1000;
constexpr std::string_view kWeightSeparators = " \t\r,;";

std::string_view bare_field(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(kWeightSeparators), text.size()));
  text = text.substr(0, text.find_last_not_of(kWeightSeparators) + 1);
  const bool is_quoted = text.size() > 1 && text.starts_with('"') && text.ends_with('"') &&
                         text.find('"', 1) == text.size() - 1;
  return is_quoted ? text.substr(1, text.size() - 2) : text;
}

}  // namespace

WorldWeights read_world_weights(const std::string& path) {
  WorldWeights weights;
  const std::string text = read_text(path);
  std::string_view rest = text;
  for (std::size_t number = 1; !rest.empty(); ++number) {
    const std::string_view line = bare_field(take_line(rest));
    if (line.empty()) continue;
    if (line.find('\r') != std::string_view::npos) {
      throw InputError({path, number}, atoms::kLoneCarriageReturns);
    }
    // A decimal comma after another separator must not pass for the separator.
    std::size_t last = line.find_last_of(" \t;");
    if (last == std::string_view::npos || line.find(',', last) != std::string_view::npos) {
      const std::size_t comma = line.rfind(',');
      const bool is_decimal =
          last != std::string_view::npos && line.find_first_not_of("0123456789", last + 1) == comma;
      if (!is_decimal) last = comma;
    }
    const std::string_view field = bare_field(line.substr(last + 1));
    double weight = -1;
    const char* const end = std::from_chars(field.begin(), field.end(), weight).ptr;
    if (last == std::string_view::npos || end != field.end() ||
        !(weight >= 0 && weight <= kMostWorldWeight)) {
      throw InputError({path, number},
                       fmt::format("each line needs an id and then a weight from 0 to {}, such as "
                                   "'w12 0.5'; the file has no header",
                                   kMostWorldWeight));
    }
    const std::string_view id = bare_field(line.substr(0, last));
    if (!weights.emplace(id, weight).second) {
      throw InputError({path, number}, fmt::format("'{}' has a weight already", id));
    }
  }
  return weights;
}

}  // namespace kumiko

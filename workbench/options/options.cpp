#include "workbench/options/options.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "base/error.h"
#include "formulas/spelling.h"
#include "workbench/names.h"

namespace kumiko {
namespace {

template <class Number>
bool parse(const std::string& text, Number& number) {
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc() && end == text.data() + text.size();
}

const Option& option_named(const std::deque<Option>& options, const std::string& name) {
  std::vector<std::string> names;
  for (const Option& option : options) {
    if (names.emplace_back(option.long_name()) == name) return option;
  }
  const std::vector<std::string_view> candidates(names.begin(), names.end());
  throw UsageError(
      fmt::format("there is no option {} here{}", name, did_you_mean(name, candidates)));
}

}  // namespace

void Option::accept(const std::string& value) const {
  if (value.empty()) throw UsageError(names + " needs a value that is not empty");
  if (!choices.empty() && std::ranges::count(choices, value) == 0) {
    throw UsageError(
        fmt::format("{} is one of {}, not '{}'", names, fmt::join(choices, ", "), value));
  }
  take(value);
}

void Options::apply(const Arguments& arguments) const {
  for (const auto& [name, values] : arguments) {
    const Option& option = option_named(options_, name);
    if (option.placeholder.empty()) {
      if (!values.empty()) throw UsageError(name + " takes no value; it is on or off");
      option.take("");
    } else if (values.empty() || (values.size() > 1 && !option.repeats)) {
      throw UsageError(name + (values.empty() ? " needs a value" : " takes only one value"));
    }
    for (const std::string& value : values) option.accept(value);
  }
}

Option& Options::add(std::string names, std::string placeholder, std::string help,
                     std::function<void(const std::string&)> take) {
  return options_.emplace_back(Option{.names = std::move(names),
                                      .placeholder = std::move(placeholder),
                                      .help = std::move(help),
                                      .take = std::move(take),
                                      .group = group_});
}

Option& Options::flag(std::string names, bool& value, std::string help) {
  return add(std::move(names), "", std::move(help), [&value](const std::string&) { value = true; });
}

Option& Options::text(std::string names, std::string placeholder, std::string& value,
                      std::string help) {
  return add(std::move(names), std::move(placeholder), std::move(help),
             [&value](const std::string& given) { value = given; });
}

Option& Options::texts(std::string names, std::string placeholder, std::vector<std::string>& values,
                       std::string help) {
  Option& option = add(std::move(names), std::move(placeholder), std::move(help),
                       [&values](const std::string& given) { values.push_back(given); });
  option.repeats = true;
  return option;
}

Option& Options::list(std::string names, std::vector<std::string>& values, std::string help) {
  Option& option = texts(std::move(names), "A,B", values, std::move(help));
  option.take = [&values](const std::string& given) {
    for (std::string& name : split_names(given)) values.push_back(std::move(name));
  };
  return option;
}

Option& Options::integer(const std::string& names, int& value, int least, int most,
                         std::string help) {
  if (value >= least) help += fmt::format(" (default: {})", value);
  return add(names, "N", std::move(help), [=, &value](const std::string& given) {
    if (parse(given, value) && least <= value && value <= most) return;
    throw UsageError(
        fmt::format("{} needs a whole number from {} to {}, not '{}'", names, least, most, given));
  });
}

Option& Options::seed(const std::string& names, std::uint64_t& value, std::string help) {
  help += fmt::format(" (default: {})", value);
  return add(names, "N", std::move(help), [=, &value](const std::string& given) {
    if (parse(given, value)) return;
    throw UsageError(fmt::format("{} needs a whole number from 0, not '{}'", names, given));
  });
}

Option& Options::positive_real(const std::string& names, std::string placeholder, std::string help,
                               std::function<void(double)> take) {
  return add(names, std::move(placeholder), std::move(help),
             [names, take = std::move(take)](const std::string& given) {
               double value = 0;
               if (!parse(given, value) || !std::isfinite(value) || value <= 0) {
                 throw UsageError(fmt::format("{} needs a number above 0, not '{}'", names, given));
               }
               take(value);
             });
}

}  // namespace kumiko

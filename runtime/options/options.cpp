#include "runtime/options/options.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "formulas/spelling.h"
#include "runtime/model/names.h"

namespace kumiko {
namespace {

// Sums and squares of larger values overflow, and no option has a use for one.
constexpr double kLargestReal = 1e9;

std::string name_among(std::string_view names) {
  names.remove_prefix(names.rfind(',') + 1);
  return std::string(names.substr(names.find_first_not_of('-')));
}

// For messages.
std::string spelt(std::string_view names) {
  return names.starts_with('-') ? option(name_among(names)) : std::string(names);
}

template <class Number>
Number number_within(Number least, Number most, std::string_view name, const std::string& given) {
  const std::optional<Number> number = to_number<Number>(given);
  if (number && least <= *number && *number <= most) return *number;
  throw UsageError(fmt::format("{} needs a whole number from {} to {}, not '{}'", option(name),
                               least, most, given));
}

void refuse_unless_among(const std::string& subject, const std::vector<std::string>& choices,
                         const std::string& given) {
  if (std::ranges::count(choices, given) > 0) return;
  throw UsageError(
      fmt::format("{} is one of {}, not '{}'", subject, fmt::join(choices, ", "), given));
}

}  // namespace

int WholeRange::parse(const std::string& given) const {
  return number_within(least, most, name, given);
}

double PositiveRange::parse(const std::string& given) const {
  const double value = to_number<double>(given).value_or(0);
  if (value > 0 && value <= kLargestReal) return value;
  throw UsageError(fmt::format("{} needs a number above 0 and up to {:.0f}, not '{}'", option(name),
                               kLargestReal, given));
}

double ShareRange::parse(const std::string& given) const {
  const double value = to_number<double>(given).value_or(-1);
  if (value >= 0 && value <= 1) return value;
  throw UsageError(fmt::format("{} needs a number from 0 to 1, not '{}'", option(name), given));
}

std::size_t index_of_choice(std::string_view name, const std::vector<std::string>& choices,
                            const std::string& given) {
  refuse_unless_among(option(name), choices, given);
  return std::ranges::find(choices, given) - choices.begin();
}

std::string Option::name() const { return name_among(names); }

const Option& Options::named(std::string_view name) const {
  std::vector<std::string> names;
  for (const Option& known : options_) {
    if (names.emplace_back(known.name()) == name) return known;
  }
  const std::vector<std::string_view> candidates(names.begin(), names.end());
  throw UsageError(
      fmt::format("there is no option {} here{}", option(name), did_you_mean(name, candidates)));
}

void Option::accept(const std::string& value) const {
  if (value.empty()) throw UsageError(spelt(names) + " needs a value that is not empty");
  if (!choices.empty()) refuse_unless_among(spelt(names), choices, value);
  take(value);
}

void Option::when_given(std::function<void()> note) {
  take = [note = std::move(note), next = std::move(take)](const std::string& value) {
    note();
    next(value);
  };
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
    value = number_within(least, most, name_among(names), given);
  });
}

Option& Options::integer(const WholeRange& range, int& value, std::string help) {
  return integer("--" + std::string(range.name), value, range.least, range.most, std::move(help));
}

Option& Options::seed(const std::string& names, std::uint64_t& value, std::string help) {
  help += fmt::format(" (default: {})", value);
  return add(names, "N", std::move(help), [=, &value](const std::string& given) {
    value = number_within<std::uint64_t>(0, UINT64_MAX, name_among(names), given);
  });
}

Option& Options::positive_real(const std::string& names, std::string placeholder, std::string help,
                               std::function<void(double)> take) {
  return add(names, std::move(placeholder), std::move(help),
             [name = name_among(names), take = std::move(take)](const std::string& given) {
               take(PositiveRange{name}.parse(given));
             });
}

}  // namespace kumiko

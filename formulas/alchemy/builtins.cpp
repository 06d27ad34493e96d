#include "formulas/alchemy/builtins.h"

#include <array>
#include <cmath>

#include "formulas/alchemy/lexer.h"

namespace kumiko::mln {
namespace {

using Text = std::optional<std::string>;  // Nothing if undefined, or if a test fails.

double number_in(std::string_view text, Location location) {
  const std::optional<double> number = to_finite_number(text);
  if (!number) fail(location, "this needs numbers, but meets the constant '{}'", text);
  return *number;
}

Text spelt(double number) {
  return std::isfinite(number) ? Text(fmt::format("{}", number + 0.0)) : std::nullopt;
}
Text passes(bool test) { return test ? Text("") : std::nullopt; }

struct Operands {
  std::vector<std::string> texts;
  Location location;

  double operator[](std::size_t i) const { return number_in(texts[i], location); }
  [[nodiscard]] bool are_integers() const {
    return (texts[0] + texts[1]).find_first_of(".eE") == std::string::npos;
  }
};

struct Builtin {
  std::string_view name;
  std::string_view alias;
  std::size_t arity;
  Text (*apply)(const Operands&);
};

using In = const Operands&;
constexpr auto kFunctions = std::to_array<Builtin>({
    {"+", "plus", 2, [](In x) { return spelt(x[0] + x[1]); }},
    {"-", "minus", 2, [](In x) { return spelt(x[0] - x[1]); }},
    {"-", "", 1, [](In x) { return spelt(-x[0]); }},
    {"*", "times", 2, [](In x) { return spelt(x[0] * x[1]); }},
    {"/", "dividedBy", 2,
     [](In x) { return spelt(x.are_integers() ? std::trunc(x[0] / x[1]) : x[0] / x[1]); }},
    {"%", "mod", 2, [](In x) { return spelt(std::fmod(x[0], x[1])); }},
    {"succ", "", 1, [](In x) { return spelt(x[0] + 1); }},
    {"abs", "", 1, [](In x) { return spelt(std::abs(x[0])); }},
    {"min", "", 2, [](In x) { return spelt(std::min(x[0], x[1])); }},
    {"max", "", 2, [](In x) { return spelt(std::max(x[0], x[1])); }},
    {"concat", "", 2, [](In x) { return Text(x.texts[0] + x.texts[1]); }},
});
constexpr auto kTests = std::to_array<Builtin>({
    {"greaterThan", "", 2, [](In x) { return passes(x[0] > x[1]); }},
    {"greaterThanEq", "", 2, [](In x) { return passes(x[0] >= x[1]); }},
    {"lessThan", "", 2, [](In x) { return passes(x[0] < x[1]); }},
    {"lessThanEq", "", 2, [](In x) { return passes(x[0] <= x[1]); }},
    {"substr", "", 2,
     [](In x) { return passes(x.texts[1].find(x.texts[0]) != std::string::npos); }},
    {"contains", "", 2,
     [](In x) { return passes(x.texts[0].find(x.texts[1]) != std::string::npos); }},
    {"startsWith", "", 2, [](In x) { return passes(x.texts[0].starts_with(x.texts[1])); }},
    {"endsWith", "", 2, [](In x) { return passes(x.texts[0].ends_with(x.texts[1])); }},
});

const Builtin* find_builtin(std::span<const Builtin> builtins, std::string_view name,
                            std::size_t arity) {
  const auto found = std::ranges::find_if(builtins, [&](const Builtin& builtin) {
    return builtin.arity == arity && (builtin.name == name || builtin.alias == name);
  });
  return found == builtins.end() ? nullptr : &*found;
}

Text evaluate(const Computation& computation, std::span<const std::string_view> inputs,
              Location location) {
  if (computation.input) return std::string(inputs[*computation.input]);
  const std::size_t arity = computation.operands.size();
  if (arity == 0) return std::string(Domain::bare(computation.text));
  Operands operands{.location = location};
  for (const Computation& operand : computation.operands) {
    Text text = evaluate(operand, inputs, location);
    if (!text) return std::nullopt;
    operands.texts.push_back(std::move(*text));
  }
  const Builtin* function = find_builtin(kFunctions, computation.text, arity);
  return (function != nullptr ? function : find_builtin(kTests, computation.text, arity))
      ->apply(operands);
}

std::string key_of(const Computation& computation) {
  if (computation.input) return fmt::format("${}", *computation.input);
  std::string key = std::string(computation.text) + '(';
  for (const Computation& operand : computation.operands) key += key_of(operand) + ',';
  return key + ')';
}

}  // namespace

bool is_builtin_function(std::string_view name, std::size_t arity) {
  return find_builtin(kFunctions, name, arity) != nullptr;
}

bool is_builtin_test(std::string_view name, std::size_t arity) {
  return find_builtin(kTests, name, arity) != nullptr;
}

std::optional<Value> BuiltinTables::cell(const std::string& text, Result result, TypeId type,
                                         Location location) {
  if (result == Result::constant) return model_.domains[type].find('"' + text + '"');
  if (result == Result::number) return from_real(number_in(text, location));
  const std::optional<double> number = to_finite_number(text);
  const std::string canonical = number ? spelt(*number).value_or(text) : text;
  return from_real(identities_.emplace(canonical, identities_.size()).first->second);
}

PredicateId BuiltinTables::table(const Computation& computation, std::vector<TypeId> inputs,
                                 Result result, TypeId type, Location location) {
  std::string key = fmt::format("{} {} {}", key_of(computation), static_cast<int>(result), type);
  for (const TypeId input : inputs) key += fmt::format(" {}", input);
  if (const auto old = made_.find(key); old != made_.end()) return old->second;

  Translation::Constants table;
  std::vector<std::string_view> texts(inputs.size());
  for_each_tuple(model_, inputs, location, [&](std::span<const Value> tuple) {
    for (std::size_t i = 0; i < tuple.size(); ++i) {
      texts[i] = model_.domains[inputs[i]].text(tuple[i]);
    }
    const Text text = evaluate(computation, texts, location);
    if (!text) return;
    if (result == Result::none) return table.add(tuple);
    if (const std::optional<Value> value = cell(*text, result, type, location)) {
      table.add(tuple);
      table.cells.push_back(*value);
    }
  });
  if (result != Result::none) inputs.push_back(type);
  // The join planner breaks ties by name, and these tables should come last.
  table.predicate = translation_.add_predicate("~" + key, std::move(inputs));
  made_.emplace(key, table.predicate);
  return translation_.tables.emplace_back(std::move(table)).predicate;
}

}  // namespace kumiko::mln

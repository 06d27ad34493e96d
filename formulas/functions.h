#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "formulas/program.h"

namespace kumiko::pml {

// A built-in function. Its name is not reserved: a predicate or a declared weight may have it too.
struct Function {
  std::string_view name;
  Term::Kind kind;
  std::size_t arity;
  bool takes_more = false;
};

inline constexpr auto kFunctions = std::to_array<Function>({
    {"min", Term::Kind::min, 2},
    {"max", Term::Kind::max, 2},
    {"abs", Term::Kind::abs, 1},
    {"log", Term::Kind::log, 1},
    {"exp", Term::Kind::exp, 1},
    {"pow", Term::Kind::pow, 2},
    {"double", Term::Kind::to_double, 1},
    {"bins", Term::Kind::bins, 2, true},
});

constexpr const Function* find_function(std::string_view name) {
  for (const Function& function : kFunctions) {
    if (function.name == name) return &function;
  }
  return nullptr;
}

// A function on text. A predicate of the same name and shape takes its place.
struct NamedTextFunction {
  std::string_view name;
  TextFunction::Kind kind;
  std::size_t arity;
  std::string_view example;
};

inline constexpr auto kTextFunctions = std::to_array<NamedTextFunction>({
    {"lower", TextFunction::Kind::lower, 1, "lower(w)"},
    {"prefix", TextFunction::Kind::prefix, 2, "prefix(w, 3)"},
    {"suffix", TextFunction::Kind::suffix, 2, "suffix(w, 3)"},
    {"shape", TextFunction::Kind::shape, 1, "shape(w)"},
    {"match", TextFunction::Kind::match, 2, "match(w, \"(.*)ing\")"},
    {"length", TextFunction::Kind::length, 1, "length(w)"},
});

constexpr const NamedTextFunction* find_text_function(std::string_view name) {
  for (const NamedTextFunction& function : kTextFunctions) {
    if (function.name == name) return &function;
  }
  return nullptr;
}

// Of all the built-in functions that take this many arguments.
inline std::vector<std::string_view> function_names(std::size_t arity) {
  std::vector<std::string_view> names;
  for (const Function& one : kFunctions) {
    if (one.arity == arity || one.takes_more) names.push_back(one.name);
  }
  for (const NamedTextFunction& one : kTextFunctions) {
    if (one.arity == arity) names.push_back(one.name);
  }
  return names;
}

// Whether the operands and the result are Doubles, whatever was written.
constexpr bool works_on_reals(Term::Kind kind) {
  return kind == Term::Kind::divide || kind == Term::Kind::log || kind == Term::Kind::exp ||
         kind == Term::Kind::pow;
}

}  // namespace kumiko::pml

#include "tests/formulas/shown.h"

#include <fmt/core.h>

#include <array>

namespace kumiko::testing {
namespace {

// In the order of their enums.
constexpr std::array kTermKinds = {
    "",    "",    "_",   "add",    "sub",  "mul",  "div",   "neg",   "min", "max",   "abs",
    "log", "exp", "pow", "double", "bins", "text", "range", "count", "sum", "least", "greatest"};
constexpr std::array kFormulaKinds = {"",        "",    "undefined", "not",    "and",   "or",
                                      "implies", "iff", "exists",    "forall", "count", "acyclic"};
constexpr std::array kRelations = {"<", "<=", "==", "!=", ">=", ">"};

void append(std::string& list, const std::string& item, const char* separator = ",") {
  list += (list.empty() ? "" : separator) + item;
}

template <class Part>
std::string shown_all(const Program& program, const Statement& statement,
                      const std::vector<Part>& parts) {
  std::string list;
  for (const Part& part : parts) append(list, shown(program, statement, part));
  return list;
}

}  // namespace

Program compiled(const std::string& text, const CompileOptions& options) {
  Sources sources;
  add_source_text(sources, "m.pml", text);
  return compile(std::move(sources), options).checked();
}

std::string shown(const Statement& statement, const std::vector<VariableId>& variables) {
  std::string list;
  for (const VariableId id : variables) append(list, statement.variables[id].name);
  return list;
}

std::string shown(const Program& program, const Statement& statement, const Term& term) {
  if (term.kind == Term::Kind::variable) return statement.variables[term.value].name;
  if (term.kind == Term::Kind::wildcard) return "_";
  if (term.kind == Term::Kind::constant) {
    if (term.type == kIntType) return std::to_string(term.value);
    if (term.type == kDoubleType) {
      const std::string number = fmt::format("{}", to_real(term.value));
      return number.find_first_of(".ei") == std::string::npos ? number + ".0" : number;
    }
    return '"' + program.types[term.type].constants.at(term.value) + '"';
  }
  std::string inside = shown_all(program, statement, term.condition);
  if (term.is_aggregate()) inside = shown(statement, term.variables) + ':' + inside;
  if (!term.operands.empty()) append(inside, shown_all(program, statement, term.operands));
  return fmt::format("{}({})", kTermKinds[static_cast<std::size_t>(term.kind)], inside);
}

std::string shown(const Program& program, const Statement& statement, const Formula& formula) {
  const std::string terms = shown_all(program, statement, formula.terms);
  const char* const relation = kRelations[static_cast<std::size_t>(formula.relation)];
  if (formula.kind == Formula::Kind::atom) {
    return fmt::format("{}({})", program.predicates[formula.predicate].name, terms);
  }
  if (formula.kind == Formula::Kind::comparison) {
    return shown(program, statement, formula.terms[0]) + relation +
           shown(program, statement, formula.terms[1]);
  }
  std::string inside = shown_all(program, statement, formula.operands);
  if (!formula.variables.empty()) inside = shown(statement, formula.variables) + ':' + inside;
  const char* const kind = kFormulaKinds[static_cast<std::size_t>(formula.kind)];
  return formula.kind == Formula::Kind::count
             ? fmt::format("{}({}){}{}", kind, inside, relation, terms)
             : fmt::format("{}({}{})", kind, inside, terms);
}

std::string columns_of(const Program& program, const std::string& name) {
  const std::optional<PredicateId> predicate = program.find_predicate(name);
  std::string list;
  for (const TypeId type : predicate ? program.predicates[*predicate].types
                                     : program.weights[program.find_weight(name).value()].types) {
    append(list, program.types[type].name, " x ");
  }
  return list;
}

}  // namespace kumiko::testing

#include "workbench/errors/place_columns.h"

#include <set>
#include <utility>

#include "formulas/walk.h"

namespace kumiko {
namespace {

using PlaceColumns = std::vector<std::vector<bool>>;

struct AtomInStatement {
  PredicateId predicate;
  const std::vector<Term>* terms;
};
using AtomsOfStatement = std::vector<AtomInStatement>;

template <class FactorOrRule>
AtomsOfStatement atoms_in(const FactorOrRule& statement) {
  AtomsOfStatement atoms;
  for_each_predicate_use(statement, [&](const Formula& atom) {
    atoms.push_back({atom.predicate, &atom.terms});
  });
  return atoms;
}

std::vector<AtomsOfStatement> atoms_by_statement(const Program& program) {
  std::vector<AtomsOfStatement> all;
  const auto add_rule = [&](const Rule& rule) {
    all.emplace_back(atoms_in(rule)).push_back({rule.predicate, &rule.head});
  };
  for (const Factor& factor : program.factors) all.push_back(atoms_in(factor));
  for (const Rule& rule : program.domains) add_rule(rule);
  for (const Stratum& stratum : program.defines) {
    for (const Rule& rule : stratum.rules) add_rule(rule);
  }
  return all;
}

// A variable that stands for a place in one atom does so in all. Returns whether that shows more.
bool spread_places(const AtomsOfStatement& atoms, PlaceColumns& columns) {
  const auto for_each_int_variable = [&](const auto& visit) {
    for (const auto& [predicate, terms] : atoms) {
      for (std::size_t i = 0; i < terms->size(); ++i) {
        const Term& term = (*terms)[i];
        if (term.kind != Term::Kind::variable || term.type != kIntType) continue;
        visit(term.value, columns[predicate][i]);
      }
    }
  };
  std::set<Value> places;
  for_each_int_variable([&](Value variable, bool is_place) {
    if (is_place) places.insert(variable);
  });
  bool has_grown = false;
  for_each_int_variable([&](Value variable, std::vector<bool>::reference is_place) {
    if (!is_place && places.contains(variable)) is_place = has_grown = true;
  });
  return has_grown;
}

}  // namespace

PlaceColumns find_place_columns(const Program& program, bool is_plain_data) {
  // The last of several arguments is a label, such as a tag, if it has a type of its own.
  std::set<TypeId> node_types;
  for (const Predicate& predicate : program.predicates) {
    if (predicate.kind != PredicateKind::hidden || predicate.types.empty()) continue;
    node_types.insert(predicate.types.begin(),
                      predicate.types.end() - (predicate.types.size() > 1 ? 1 : 0));
  }
  PlaceColumns columns;
  for (const Predicate& predicate : program.predicates) {
    std::vector<bool>& places = columns.emplace_back();
    for (const TypeId type : predicate.types) {
      places.push_back(type == kIntType ? (is_plain_data && places.empty()) ||
                                              predicate.kind == PredicateKind::hidden
                                        : is_symbolic(type) && node_types.contains(type));
    }
  }
  const std::vector<AtomsOfStatement> statements = atoms_by_statement(program);
  for (bool has_grown = true; std::exchange(has_grown, false);) {
    for (const AtomsOfStatement& atoms : statements) has_grown |= spread_places(atoms, columns);
  }
  return columns;
}

}  // namespace kumiko

#include "tests/engine/reference/database.h"

#include <algorithm>

namespace kumiko::reference {
namespace {

using Atoms = std::vector<std::pair<PredicateId, Row>>;

// Whether any of them is new.
bool add_atoms(Database& database, const Atoms& atoms) {
  bool grew = false;
  for (const auto& [predicate, row] : atoms) {
    if (database.tables[predicate].try_emplace(row).second) grew = true;
  }
  return grew;
}

Atoms listed_atoms(const Model& model, const World& world) {
  Atoms atoms;
  for (PredicateId id = 0; id < model.program.predicates.size(); ++id) {
    const Predicate& predicate = model.program.predicates[id];
    const Facts& facts = predicate.kind == PredicateKind::global ? model.globals[id] : world[id];
    const Table& table = predicate.is_unknown() ? facts.known_true : facts.atoms;
    for (std::size_t row = 0; row < table.size(); ++row) {
      atoms.emplace_back(id, Row(table[row].begin(), table[row].end()));
    }
  }
  return atoms;
}

Atoms heads_of(const Database& database, const std::vector<Rule>& rules) {
  Atoms atoms;
  for (const Rule& rule : rules) {
    Evaluator evaluator(database, rule);
    evaluator.for_each_binding(rule, [&] {
      if (auto head = evaluator.values(rule.head)) atoms.emplace_back(rule.predicate, *head);
    });
  }
  return atoms;
}

// An atom of a factor that brings hidden atoms into being, and the quantified variables in it.
struct Creator {
  const Formula* atom;
  std::vector<VariableId> quantified;
};

std::vector<Creator> creators_in(const Program& program, const Factor& factor) {
  std::vector<Creator> creators;
  for_each_subformula(factor.formula, [&](const Formula& atom) {
    if (atom.kind != Formula::Kind::atom) return;
    if (!program.predicates[atom.predicate].is_unknown()) return;
    if (std::ranges::count(program.domains, atom.predicate, &Rule::predicate) > 0) return;
    VariableSet quantified = free_variables(atom);
    for (const VariableId id : factor.binding) quantified.erase(id);
    const auto has_symbols = [&](VariableId id) { return is_symbolic(factor.variables[id].type); };
    if (!std::ranges::all_of(quantified, has_symbols)) return;
    creators.push_back({&atom, {quantified.begin(), quantified.end()}});
  });
  return creators;
}

Atoms atoms_named_by_factors(const Database& database) {
  Atoms atoms;
  for (const Factor& factor : database.model.program.factors) {
    const std::vector<Creator> creators = creators_in(database.model.program, factor);
    if (factor.kind == Factor::Kind::gold || creators.empty()) continue;
    Evaluator evaluator(database, factor, factor.formula);
    evaluator.for_each_binding(factor, [&] {
      for (const Creator& creator : creators) {
        evaluator.for_each_value(creator.quantified, [&] {
          atoms.emplace_back(creator.atom->predicate,
                             evaluator.values(creator.atom->terms).value());
        });
      }
    });
  }
  return atoms;
}

}  // namespace

Database derive_database(const Model& model, const World& world) {
  Database database{model, world, {}};
  database.tables.resize(model.program.predicates.size());
  add_atoms(database, listed_atoms(model, world));
  for (const Stratum& stratum : model.program.defines) {
    while (add_atoms(database, heads_of(database, stratum.rules))) {
    }
  }
  add_atoms(database, heads_of(database, model.program.domains));
  while (add_atoms(database, atoms_named_by_factors(database))) {
  }
  return database;
}

}  // namespace kumiko::reference

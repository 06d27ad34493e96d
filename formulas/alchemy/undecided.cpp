#include "formulas/alchemy/undecided.h"

#include <map>

#include "formulas/alchemy/building.h"

namespace kumiko::mln {
namespace {

constexpr std::size_t kMaxPairs = 250'000;

Formula is_listed(std::optional<PredicateId> table, const Formula& open) {
  return table ? atom(*table, open.terms) : truth(false);
}

bool has_equivalence(const Formula& formula) {
  return formula.kind == Formula::Kind::equivalence ||
         std::ranges::any_of(formula.operands, has_equivalence);
}

Formula from_evidence(const Formula& formula, const Translation& translation, bool certain) {
  if (formula.kind == Formula::Kind::atom &&
      translation.program.predicates[formula.predicate].is_unknown()) {
    const Translation::Mirrors& mirrors = translation.mirrors[formula.predicate];
    if (certain) return is_listed(mirrors.known_true, formula);
    return mirrors.possible ? is_listed(mirrors.possible, formula)
                            : negated(is_listed(mirrors.known_false, formula));
  }
  if (formula.operands.empty()) return formula;
  if (formula.kind == Formula::Kind::negation) {
    return negated(from_evidence(formula.operands[0], translation, !certain));
  }
  if (formula.kind == Formula::Kind::equivalence) {
    // Nested ones would double in size at each level, so they are taken to be undecided.
    if (std::ranges::any_of(formula.operands, has_equivalence)) return truth(!certain);
    const Formula& left = formula.operands[0];
    const Formula& right = formula.operands[1];
    return from_evidence(any({all({left, right}), all({negated(left), negated(right)})}),
                         translation, certain);
  }
  std::vector<Formula> operands;
  operands.reserve(formula.operands.size());
  for (const Formula& operand : formula.operands) {
    operands.push_back(from_evidence(operand, translation, certain));
  }
  if (formula.kind == Formula::Kind::disjunction) return any(std::move(operands));
  return exists(formula.variables, all(std::move(operands)));
}

// A literal taken apart.
struct Parts {
  std::vector<VariableId> variables;
  bool is_guarded = false;
  const Formula* open = nullptr;
  bool positive = true;
};

void take_apart(const Formula& formula, const Program& program, Parts& parts) {
  parts.variables.insert(parts.variables.end(), formula.variables.begin(), formula.variables.end());
  if (formula.kind == Formula::Kind::negation) parts.positive = false;
  if (formula.operands.size() > 1 || (formula.kind == Formula::Kind::negation &&
                                      formula.operands[0].kind != Formula::Kind::atom)) {
    parts.is_guarded = true;
  }
  if (formula.kind == Formula::Kind::atom && program.predicates[formula.predicate].is_unknown()) {
    parts.open = &formula;
  } else if (formula.kind == Formula::Kind::atom) {
    parts.is_guarded = true;
  }
  for (const Formula& operand : formula.operands) take_apart(operand, program, parts);
}

// The two may share an existential variable, which each is free to choose for itself.
Formula same_atom(const Parts& a, const Parts& b) {
  std::map<std::pair<const Parts*, Value>, std::pair<const Parts*, Term>> chosen;
  const auto resolve = [&](const Parts* side, Term term) {
    while (term.kind == Term::Kind::variable && chosen.contains({side, term.value})) {
      std::tie(side, term) = chosen[{side, term.value}];
    }
    return std::pair(side, term);
  };
  const auto is_free = [](const std::pair<const Parts*, Term>& place) {
    return place.second.kind == Term::Kind::variable &&
           std::ranges::count(place.first->variables, place.second.value) > 0;
  };
  std::vector<Formula> equations;
  for (std::size_t i = 0; i < a.open->terms.size(); ++i) {
    auto left = resolve(&a, a.open->terms[i]);
    auto right = resolve(&b, b.open->terms[i]);
    if (!is_free(left)) std::swap(left, right);
    if (!is_free(left)) {
      equations.push_back(compared(left.second, Relation::equal, right.second));
    } else if (left.first != right.first || !is_same(left.second, right.second)) {
      chosen[{left.first, left.second.value}] = right;
    }
  }
  return all(std::move(equations));
}

}  // namespace

Formula certainly(const Formula& formula, const Translation& translation) {
  return from_evidence(formula, translation, true);
}

Formula possibly(const Formula& formula, const Translation& translation) {
  return from_evidence(formula, translation, false);
}

Formula tautologous(std::span<const Formula> literals, const Program& program, Location location) {
  // Atoms without variables go by key, as a long clause would have too many pairs of them.
  std::map<std::string, bool> ground_signs;
  std::vector<Parts> ground;
  std::vector<Parts> general;
  for (const Formula& literal : literals) {
    Parts parts;
    take_apart(literal, program, parts);
    // With a function under `exists`, or in a larger formula, the atoms are not known from the
    // arguments alone.
    if (parts.is_guarded) continue;
    if (std::ranges::count(parts.open->terms, Term::Kind::variable, &Term::kind) > 0) {
      general.push_back(std::move(parts));
      continue;
    }
    std::string key;
    append_key(*parts.open, key);
    if (ground_signs.emplace(key, parts.positive).first->second != parts.positive)
      return truth(true);
    ground.push_back(std::move(parts));
  }
  if (general.size() * (general.size() + ground.size()) > kMaxPairs) {
    fail(location, "a clause of negative weight cannot have this many literals; split it");
  }
  std::vector<Formula> ways;
  for (std::size_t i = 0; i < general.size(); ++i) {
    for (const std::span<Parts> others : {std::span(general).first(i), std::span(ground)}) {
      for (const Parts& other : others) {
        if (other.positive != general[i].positive &&
            other.open->predicate == general[i].open->predicate) {
          ways.push_back(same_atom(general[i], other));
        }
      }
    }
  }
  return any(std::move(ways));
}

}  // namespace kumiko::mln

#include "engine/arrays/double_roles.h"

#include <algorithm>

#include "engine/ground/logic.h"
#include "formulas/walk.h"

namespace kumiko {
namespace {

bool is_real(const Term& term) {
  return term.type == kDoubleType && term.kind != Term::Kind::wildcard;
}
bool is_variable_term(const Term& term) { return term.kind == Term::Kind::variable; }

VariableSet reals_of(const Statement& statement) {
  VariableSet reals;
  for (VariableId id = 0; id < statement.variables.size(); ++id) {
    reals[id] = statement.variables[id].type == kDoubleType;
  }
  return reals;
}

// How many atoms and equations could give the variable its value. Of two, one is a look-up. An
// equation gives none to a variable that is equated with another, unless `takes_from_variables`.
std::ptrdiff_t count_sources(const Formula& formula, VariableId id, bool takes_from_variables) {
  const auto is_it = [&](const Term& term) { return is_variable_term(term) && term.value == id; };
  std::ptrdiff_t count = 0;
  if (formula.kind == Formula::Kind::atom) count = std::ranges::count_if(formula.terms, is_it);
  if (formula.kind == Formula::Kind::comparison && formula.relation == Relation::equal &&
      std::ranges::any_of(formula.terms, is_it) &&
      (takes_from_variables || !std::ranges::all_of(formula.terms, is_variable_term))) {
    count = 1;
  }
  for (const Formula& operand : formula.operands) {
    const std::ptrdiff_t own = count_sources(operand, id, takes_from_variables);
    count = formula.kind == Formula::Kind::disjunction ? std::max(count, own) : count + own;
  }
  for (const Term& term : formula.terms) {
    for_each_term(term, [&](const Term& part) {
      for (const Formula& inner : part.condition)
        count += count_sources(inner, id, takes_from_variables);
    });
  }
  return count;
}

class RoleFinder {
 public:
  explicit RoleFinder(const Program& program) : program_(program) {
    for (const Predicate& predicate : program.predicates) {
      varies_.push_back(predicate.kind == PredicateKind::observed);
    }
  }

  DoubleRoles run() && {
    for (const Stratum& stratum : program_.defines) {
      // A recursion passes variation on by one rule a round at least.
      for (std::size_t round = 0; round < (stratum.recursive ? stratum.rules.size() : 1); ++round) {
        for (const Rule& rule : stratum.rules) {
          if (reads_varying(rule) && std::ranges::any_of(rule.head, is_real))
            varies_[rule.predicate] = true;
        }
      }
      for (const Rule& rule : stratum.rules) look_at_define(rule, stratum);
    }
    for (const Rule& rule : program_.domains) {
      if (!reads_varying(rule)) continue;
      look_at(rule, rule.condition);
      if (std::ranges::any_of(rule.head, is_real)) note_look_up(rule);
    }
    for (const Factor& factor : program_.factors) {
      if (factor.kind != Factor::Kind::gold && reads_varying(factor)) look_at_factor(factor);
    }
    return roles_;
  }

 private:
  template <class Part>
  [[nodiscard]] bool reads_varying(const Part& part) const {
    bool found = false;
    for_each_predicate_use(part, [&](const Formula& atom) {
      found = found || (varies_[atom.predicate] && std::ranges::any_of(atom.terms, is_real));
    });
    return found;
  }

  void note_look_up(const Statement& statement) {
    if (!roles_.looks_up) roles_.looks_up = statement.location;
  }

  // Rows merge by ties unless the variables `known` decide those that are `needed`.
  void need(const VariableSet& needed, VariableSet known, const Formula& condition) {
    const std::vector<Formula> conjuncts = conjuncts_of(normal_form(condition));
    for (VariableSet before = ~known; before != known;) {
      before = known;
      for (const Formula& conjunct : conjuncts) known |= decided_by(conjunct, known);
    }
    roles_.merges_ties |= !includes(known, needed);
  }

  [[nodiscard]] VariableSet decided_by(const Formula& conjunct, const VariableSet& known) const {
    VariableSet decided;
    if (conjunct.kind == Formula::Kind::comparison && !is_in_range(conjunct)) {
      return bound_by(conjunct, known);
    }
    if (conjunct.kind != Formula::Kind::atom) return decided;
    for (const Term& term : conjunct.terms) {
      if (is_real(term)) {
        decided |= free_variables(term);
      } else if (varies_[conjunct.predicate] &&
                 (term.kind == Term::Kind::wildcard || !includes(known, free_variables(term)))) {
        return {};
      }
    }
    return decided;
  }

  template <class Part>
  void look_at(const Part& statement, const Formula& whole) {
    const VariableSet reals = reals_of(statement);
    VariableSet in_atoms;
    for_each_formula(statement, [&](const Formula& part) {
      if (part.kind == Formula::Kind::count)
        roles_.merges_ties |= (variable_set(part.variables) & reals).any();
      if (part.kind != Formula::Kind::atom && part.kind != Formula::Kind::undefined) return;
      in_atoms |= whole_arguments(part.terms);
      const bool is_fact =
          part.kind == Formula::Kind::atom && !program_.predicates[part.predicate].is_unknown();
      for (const Term& term : part.terms) {
        if (is_real(term) && !(is_fact && is_variable_term(term))) note_look_up(statement);
      }
    });
    for_each_formula(statement, [&](const Formula& part) {
      const bool equates_facts = part.kind == Formula::Kind::comparison &&
                                 part.relation == Relation::equal &&
                                 std::ranges::all_of(part.terms, is_variable_term) &&
                                 includes(in_atoms & reals, free_variables(part));
      if (equates_facts) note_look_up(statement);
    });
    for (const VariableId id : members(reals)) {
      if (count_sources(whole, id, !in_atoms[id]) > 1) note_look_up(statement);
    }
    for_each_term(statement, [&](const Term& term) {
      if (term.kind != Term::Kind::count && term.kind != Term::Kind::sum) return;
      const VariableSet own = variable_set(term.variables);
      need(own & reals, free_variables(term) | (own & ~reals), term.condition[0]);
    });
  }

  void look_at_define(const Rule& rule, const Stratum& stratum) {
    if (varies_[rule.predicate]) {
      roles_.merges_ties |= std::ranges::count(stratum.rules, rule.predicate, &Rule::predicate) > 1;
    }
    if (!reads_varying(rule)) return;
    look_at(rule, rule.condition);
    VariableSet needed;
    for (const Term& term : rule.head)
      needed |= is_real(term) ? free_variables(term) : VariableSet();
    need(needed, whole_arguments(rule.head) & ~reals_of(rule), rule.condition);
  }

  void look_at_factor(const Factor& factor) {
    look_at(factor, all_of({factor.condition, factor.formula}));
    if (std::ranges::any_of(factor.weight_arguments, is_real)) note_look_up(factor);
    if (factor.kind == Factor::Kind::hard) return;
    const VariableSet reals = reals_of(factor);
    if (factor.weight && factor.formula.kind == Formula::Kind::atom) {
      if ((free_variables(factor.scale) & reals).none()) return;
      return need(free_variables(factor.scale),
                  whole_arguments(factor.formula.terms) | whole_arguments(factor.weight_arguments),
                  factor.condition);
    }
    const VariableSet binding = variable_set(factor.binding);
    need(binding & reals, binding & ~reals, factor.condition);
  }

  const Program& program_;
  std::vector<bool> varies_;  // By predicate: whether its Doubles come from the world.
  DoubleRoles roles_;
};

}  // namespace

DoubleRoles find_double_roles(const Program& program) { return RoleFinder(program).run(); }

}  // namespace kumiko

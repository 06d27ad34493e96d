#include "engine/ground/rule_plan.h"

#include <algorithm>

#include "engine/ground/factor_plan.h"
#include "formulas/walk.h"

namespace kumiko {
namespace {

Formula head_atom(const Rule& rule) {
  return {.kind = Formula::Kind::atom, .predicate = rule.predicate, .terms = rule.head};
}

// No two rows give the same atom.
RulePlan plan_define(Planner& planner, const Rule& rule, const Formula& query) {
  Scope scope(rule, real_sources(rule.head, rule.condition));
  const VariableSet wanted = free_variables(rule.head);
  planner.bind(scope, query, wanted);
  if (!includes(whole_arguments(rule.head), wanted))
    planner.keep_distinct(scope, planner.terms(scope, rule.head));
  return {.statement = &rule,
          .predicate = rule.predicate,
          .step = scope.step,
          .head = planner.terms(scope, rule.head)};
}

// `others` are variables that must have some value, though the atom may not use them.
RulePlan plan_creation(Planner& planner, const Statement& statement, const Formula& query,
                       const Formula& atom, const std::vector<VariableId>& others,
                       const VariableSet& scored = {}) {
  const auto tail = whole_block_variable(planner.program(), atom, free_variables(query));
  VariableSet wanted = free_variables(atom);
  if (tail) wanted.reset(*tail);
  // Repeats do no harm, but a query that looks at what exists gains from binding the atom first.
  if (!reads_unknown(planner.program(), query)) wanted |= free_variables(query);
  Scope scope(statement, scored);
  planner.bind(scope, query, wanted);
  for (const VariableId id : others) {
    if (scope.columns[id] == kNoId) planner.require_values(scope, id);
  }
  const bool has_place =
      !tail &&
      BlockShape(planner.program(), planner.program().predicates[atom.predicate].types).has_tail;
  return {.statement = &statement,
          .predicate = atom.predicate,
          .step = scope.step,
          .block = planner.atom_block(scope, atom),
          .place = has_place ? planner.atom_place(scope, atom) : kNoId};
}

void add_if_new(ExistencePlan& existence, bool repeated, RulePlan rule) {
  if (!existence.planned.emplace(repeated, rule.step, rule.block, rule.place).second) return;
  (repeated ? existence.repeated : existence.once).push_back(std::move(rule));
}

// Whether the cover has this very atom, which then exists already.
bool covers_itself(const Formula& cover, const Formula& atom) {
  const auto same_argument = [](const Term& a, const Term& b) {
    return a.kind == b.kind && a.value == b.value && a.operands.empty();
  };
  return std::ranges::any_of(cover.operands, [&](const Formula& pattern) {
    return pattern.predicate == atom.predicate &&
           std::ranges::equal(pattern.terms, atom.terms, same_argument);
  });
}

}  // namespace

bool is_plain_list(const Stratum& stratum) {
  return std::ranges::all_of(stratum.rules, [](const Rule& rule) {
    return rule.condition.kind == Formula::Kind::conjunction && rule.condition.operands.empty() &&
           std::ranges::all_of(rule.head,
                               [](const Term& term) { return term.kind == Term::Kind::constant; });
  });
}

StratumPlan plan_stratum(const Stratum& stratum, Planner& main, Planner& loop) {
  StratumPlan plan{.is_list = is_plain_list(stratum)};
  const auto is_own = [&](PredicateId id) { return std::ranges::count(plan.predicates, id) > 0; };
  for (const Rule& rule : stratum.rules) {
    if (!is_own(rule.predicate)) plan.predicates.push_back(rule.predicate);
  }
  for (const Rule& rule : stratum.rules) {
    Formula query = normal_form(rule.condition);
    bool recursive = false;
    for (Formula* atom : atoms_of(query)) {
      const PredicateId predicate = atom->predicate;
      if (!is_own(predicate)) continue;
      recursive = true;
      atom->predicate = second_table(main.program(), predicate);
      plan.repeated.push_back(plan_define(loop, rule, query));
      atom->predicate = predicate;
    }
    if (!recursive) plan.once.push_back(plan_define(main, rule, query));
  }
  return plan;
}

void plan_domain(const Rule& domain, Planner& main, ExistencePlan& existence) {
  existence.once.push_back(
      plan_creation(main, domain, normal_form(domain.condition), head_atom(domain), {}));
}

void plan_named_atoms(const Factor& factor, bool many_groundings, Planner& main, Planner& loop,
                      ExistencePlan& existence) {
  const Program& program = main.program();
  const auto is_quantified_number = [&](VariableId id) {
    return !is_symbolic(factor.variables[id].type) && std::ranges::count(factor.binding, id) == 0;
  };
  const auto computes_with_free_int = [&](const Term& term) {
    return !term.operands.empty() && (free_variables(term) & variable_set(factor.free_ints)).any();
  };
  const std::vector<Formula> covers = factor_covers(factor);
  // A formula that needs a true atom is forbidden well enough if that atom does not exist.
  VariableSet scored = scored_variables(factor);
  if (scored.any() &&
      has_trigger(program, necessary_condition(program, normal_form(factor.formula), true))) {
    scored.reset();
  }
  for (const Formula* atom : atoms_of(factor.formula)) {
    if (!program.predicates[atom->predicate].is_unknown() ||
        std::ranges::count(program.domains, atom->predicate, &Rule::predicate) > 0 ||
        std::ranges::any_of(atom->terms, computes_with_free_int) ||
        std::ranges::any_of(members(free_variables(*atom)), is_quantified_number)) {
      continue;
    }
    for (const Formula& cover : covers) {
      if (covers_itself(cover, *atom)) continue;
      std::vector<Formula> parts{normal_form(factor.condition), cover};
      const bool only_new =
          many_groundings && !whole_block_variable(program, *atom, free_variables(all_of(parts)));
      if (only_new) {
        parts.push_back(implied_orderings(parts.front(), free_variables(*atom)));
        parts.push_back(negation_of(*atom));
      }
      const bool repeated = only_new || reads_unknown(program, cover);
      add_if_new(existence, repeated,
                 plan_creation(repeated ? loop : main, factor, all_of(std::move(parts)), *atom,
                               factor.binding, scored));
    }
  }
}

RulePlan plan_stage(const Rule& stage, Planner& main) {
  const Formula atom = head_atom(stage);
  const Formula query = all_of({normal_form(stage.condition), atom});
  Scope scope(stage);
  main.bind(scope, query, free_variables(query) | free_variables(stage.stage));
  return {.statement = &stage,
          .predicate = stage.predicate,
          .step = scope.step,
          .block = main.atom_block(scope, atom),
          .place = main.atom_place(scope, atom),
          .stage = main.term(scope, stage.stage)};
}

}  // namespace kumiko

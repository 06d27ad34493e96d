#include "tests/engine/reference/checker.h"

#include <algorithm>
#include <tuple>

#include "tests/engine/reference/database.h"

namespace kumiko::reference {
namespace {

// The largest stage that the rules give to each atom of the predicate.
std::map<Row, Value> stages_of(const Database& database, PredicateId predicate) {
  std::map<Row, Value> stages;
  for (const Rule& rule : database.model.program.stages) {
    if (rule.predicate != predicate) continue;
    // As an atom, the head offers the existing atoms' values to its variables.
    Evaluator evaluator(database, rule,
                        {.kind = Formula::Kind::atom, .predicate = predicate, .terms = rule.head});
    evaluator.for_each_binding(rule, [&] {
      const Value stage = evaluator.value(rule.stage).value();
      Value& largest = stages.try_emplace(evaluator.values(rule.head).value(), stage).first->second;
      largest = std::max(largest, stage);
    });
  }
  return stages;
}

}  // namespace

Checker::Checker(const Model& model, const World& world)
    : database_(derive_database(model, world)) {
  number_atoms();
  by_last_atom_.resize(atoms_.size());
  for (const Factor& factor : model.program.factors) ground(factor);
}

void Checker::number_atoms() {
  for (PredicateId id = 0; id < database_.tables.size(); ++id) {
    if (!database_.model.program.predicates[id].is_unknown()) continue;
    std::map<Row, Value> stages = stages_of(database_, id);
    for (const auto& [row, number] : database_.tables[id]) {
      atoms_.push_back({id, row, stages[row], fixed_truth(database_.world[id], row)});
    }
  }
  // Atoms with like arguments tend to share hard formulas, which then cut the enumeration early.
  std::ranges::sort(atoms_, {}, [](const HiddenAtom& atom) {
    return std::tie(atom.stage, atom.arguments, atom.predicate);
  });
  for (std::size_t number = 0; number < atoms_.size(); ++number) {
    database_.tables[atoms_[number].predicate][atoms_[number].arguments] = number;
  }
}

void Checker::ground(const Factor& factor) {
  Evaluator evaluator(database_, factor, factor.formula);
  std::set<std::tuple<Row, Row, double>> bare_atoms;
  evaluator.for_each_binding(factor, [&] {
    if (factor.formula.kind == Formula::Kind::acyclic) {
      for (const GroundFormula& cycle : evaluator.cycles(factor.formula.predicate)) {
        add({factor.kind, negation_of(cycle)});
      }
      return;
    }
    double value = to_real(evaluator.value(factor.scale).value());
    if (factor.weight) {
      const Row key = evaluator.values(factor.weight_arguments).value();
      if (factor.formula.kind == Formula::Kind::atom &&
          !bare_atoms.emplace(evaluator.values(factor.formula.terms).value(), key, value).second) {
        return;
      }
      value *= database_.model.weights.get(*factor.weight, key).value_or(0);
    }
    add({factor.kind, evaluator.ground(factor.formula), value});
  });
}

void Checker::add(const Grounding& grounding) {
  const auto& [kind, formula, value] = grounding;
  if (!formula.is_constant()) {
    by_last_atom_[formula.atoms_needed() - 1].push_back(grounding);
  } else if (formula.is_false()) {
    if (kind == Factor::Kind::hard) constant_score_.reset();
    if (kind == Factor::Kind::gold) constant_loss_ += value;
  } else if (kind == Factor::Kind::weighted && constant_score_) {
    *constant_score_ += value;
  }
}

std::optional<Assignment> Checker::assignment_of(const std::vector<Table>& true_atoms) const {
  Assignment assignment(atoms_.size());
  for (PredicateId id = 0; id < true_atoms.size(); ++id) {
    for (std::size_t row = 0; row < true_atoms[id].size(); ++row) {
      const Tuple atom = true_atoms[id][row];
      const auto found = database_.tables[id].find(Row(atom.begin(), atom.end()));
      if (found == database_.tables[id].end()) return std::nullopt;
      assignment[found->second] = 1;
    }
  }
  return assignment;
}

// The score of the groundings whose last atom is in the range. Nothing if one of them is hard and
// false, or a fixed atom there has the wrong value.
std::optional<double> Checker::gain(const Assignment& assignment, Range range) const {
  double total = 0;
  for (std::size_t atom = range.begin; atom < range.end; ++atom) {
    if (atoms_[atom].fixed == (assignment[atom] == 0)) return std::nullopt;
    for (const auto& [kind, formula, value] : by_last_atom_[atom]) {
      if (kind == Factor::Kind::hard && !formula.holds(assignment)) return std::nullopt;
      if (kind == Factor::Kind::weighted && formula.holds(assignment)) total += value;
    }
  }
  return total;
}

bool Checker::is_feasible(const Assignment& assignment) const {
  return constant_score_ && gain(assignment, {0, atoms_.size()});
}

double Checker::score(const Assignment& assignment) const {
  return constant_score_.value() + gain(assignment, {0, atoms_.size()}).value();
}

std::vector<double> Checker::terms(const Assignment& assignment) const {
  std::vector<double> earned;
  for (const std::vector<Grounding>& groundings : by_last_atom_) {
    for (const auto& [kind, formula, value] : groundings) {
      if (kind == Factor::Kind::weighted && formula.holds(assignment)) earned.push_back(value);
    }
  }
  return earned;
}

double Checker::loss(const Assignment& assignment) const {
  double total = constant_loss_;
  for (const std::vector<Grounding>& groundings : by_last_atom_) {
    for (const auto& [kind, formula, value] : groundings) {
      if (kind == Factor::Kind::gold && !formula.holds(assignment)) total += value;
    }
  }
  return total;
}

void Checker::enumerate(Assignment& assignment, Range range, double score,
                        const Visit& visit) const {
  if (range.begin == range.end) return visit(assignment, score);
  for (const std::uint8_t truth : {0, 1}) {
    assignment[range.begin] = truth;
    const std::optional<double> gained = gain(assignment, {range.begin, range.begin + 1});
    if (gained) enumerate(assignment, {range.begin + 1, range.end}, score + *gained, visit);
  }
}

void Checker::for_each_feasible(const Visit& visit) const {
  Assignment assignment(atoms_.size());
  if (constant_score_) enumerate(assignment, {0, atoms_.size()}, *constant_score_, visit);
}

std::optional<double> Checker::best_gain(Assignment assignment, Range range) const {
  std::optional<double> best;
  enumerate(assignment, range, 0,
            [&](const Assignment&, double score) { best = std::max(best.value_or(score), score); });
  return best;
}

std::optional<double> Checker::best_score() const {
  const std::optional<double> best = best_gain(Assignment(atoms_.size()), {0, atoms_.size()});
  if (!best || !constant_score_) return std::nullopt;
  return *best + *constant_score_;
}

Checker::Range Checker::stage_from(std::size_t begin) const {
  std::size_t end = begin;
  while (end < atoms_.size() && atoms_[end].stage == atoms_[begin].stage) ++end;
  return {begin, end};
}

void Checker::for_each_in_stage(Assignment assignment, std::size_t atom, const Visit& visit) const {
  while (atom > 0 && atoms_[atom - 1].stage == atoms_[atom].stage) --atom;
  enumerate(assignment, stage_from(atom), 0, visit);
}

bool Checker::is_best_by_stage(const Assignment& assignment) const {
  for (Range stage = stage_from(0); stage.begin < atoms_.size(); stage = stage_from(stage.end)) {
    if (gain(assignment, stage).value() + kScoreTolerance < best_gain(assignment, stage)) {
      return false;
    }
  }
  return true;
}

bool Checker::can_get_stuck(Assignment assignment, std::size_t begin) const {
  const Range stage = stage_from(begin);
  const std::optional<double> best = best_gain(assignment, stage);
  if (!best || stage.end == atoms_.size()) return !best;
  bool stuck = false;
  enumerate(assignment, stage, 0, [&](const Assignment& choice, double score) {
    stuck = stuck || (score + kScoreTolerance >= *best && can_get_stuck(choice, stage.end));
  });
  return stuck;
}

bool Checker::can_be_infeasible_by_stage() const {
  return !constant_score_ || can_get_stuck(Assignment(atoms_.size()), 0);
}

}  // namespace kumiko::reference

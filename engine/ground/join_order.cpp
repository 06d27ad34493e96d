#include "engine/ground/join_order.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <string>

namespace kumiko {
namespace {

constexpr double kNever = std::numeric_limits<double>::infinity();
constexpr double kTestPassRate = 0.5;
constexpr double kEquationFanOut = 0.75;
// Looking ahead from every start is cubic in the number of conjuncts.
constexpr std::size_t kMaxLookAhead = 24;

// Guesses at a table's size, and at the matches for a key that leaves an Int open.
struct Guess {
  double rows;
  double matches;
};
constexpr Guess kFacts{.rows = 12, .matches = 3};
constexpr Guess kExistingAtoms{.rows = 60, .matches = 6};
constexpr Guess kTrueAtoms{.rows = 4, .matches = 1.5};

double range_fan_out(const std::vector<Term>& ends) {
  constexpr double kGuessedWidth = 4;
  if (ends[0].kind != Term::Kind::constant || ends[1].kind != Term::Kind::constant)
    return kGuessedWidth;
  return std::max(static_cast<double>(ends[1].value) - static_cast<double>(ends[0].value), 0.0) + 1;
}

}  // namespace

void JoinOrder::sort(std::vector<Formula>& conjuncts) const {
  std::ranges::stable_sort(conjuncts, {}, [&](const Formula& conjunct) {
    std::string names;
    for (const Formula* atom : atoms_of(conjunct)) {
      names += predicate_of(model_.program, atom->predicate).name + ' ';
    }
    for (const Term& term : conjunct.terms) {
      if (term.kind == Term::Kind::variable) names += variables_[term.value].name + ' ';
    }
    return std::pair(conjunct.kind, names);
  });
}

double JoinOrder::atom_fan_out(const Formula& atom, const VariableSet& bound) const {
  int keys = 0;
  int int_keys = 0;
  int outputs = 0;
  int int_outputs = 0;
  int unwanted_outputs = 0;
  for (const Term& term : atom.terms) {
    if (term.kind == Term::Kind::wildcard) continue;
    const bool is_key = includes(bound, free_variables(term));
    ++(is_key ? keys : outputs);
    if (term.type == kIntType) ++(is_key ? int_keys : int_outputs);
    if (!is_key && !includes(wanted_, free_variables(term))) ++unwanted_outputs;
  }
  const Predicate& predicate = predicate_of(model_.program, atom.predicate);
  Guess guess = predicate.is_unknown() ? kExistingAtoms : kFacts;
  if (atom.predicate >= model_.program.predicates.size()) guess = kTrueAtoms;
  if (predicate.kind == PredicateKind::global) {
    guess.rows = std::max<double>(model_.globals[atom.predicate].atoms.size(), 1);
    guess.matches = std::min(guess.matches, guess.rows);
  }
  // Small terms break ties, towards narrow tables and values that the caller asked for.
  const double tie_break = 1 + 0.001 * outputs + 0.01 * unwanted_outputs;
  if (keys == 0) return guess.rows * tie_break;
  if (int_outputs > 0) return guess.matches * (int_keys > 0 ? 1 : 2) * tie_break;
  // A position's word or tag is usually just one.
  return (int_keys > 0 && !predicate.is_unknown() ? 1 : guess.matches) * tie_break;
}

double JoinOrder::fan_out(const Formula& conjunct, const VariableSet& bound) const {
  if (includes(bound, free_variables(conjunct))) return kTestPassRate;
  if (bound_by(conjunct, bound) == bound) return kNever;
  if (is_in_range(conjunct)) return range_fan_out(conjunct.terms[1].operands);
  if (conjunct.kind == Formula::Kind::comparison) return kEquationFanOut;
  if (conjunct.kind == Formula::Kind::atom) return atom_fan_out(conjunct, bound);
  double total = 0;
  for (const Formula* atom : atoms_of(conjunct)) total += atom_fan_out(*atom, bound);
  return std::max(total, 1.0) * 2;
}

double JoinOrder::cost_from(std::size_t first, const std::vector<Formula>& conjuncts,
                            VariableSet bound) const {
  std::vector<bool> done(conjuncts.size());
  double rows = 1;
  double cost = 0;
  for (double least = fan_out(conjuncts[first], bound); least != kNever;) {
    rows *= least;
    cost += rows;
    done[first] = true;
    bound = bound_by(conjuncts[first], bound);
    least = kNever;
    for (std::size_t i = 0; i < conjuncts.size(); ++i) {
      const double rate = done[i] ? kNever : fan_out(conjuncts[i], bound);
      if (rate < least) std::tie(least, first) = std::pair(rate, i);
    }
  }
  return cost;
}

std::optional<std::size_t> JoinOrder::next(const std::vector<Formula>& conjuncts,
                                           const VariableSet& bound) const {
  // The first table decides what all later ones can be looked up by, so try each.
  const bool look_ahead = bound.none() && conjuncts.size() > 1 && conjuncts.size() <= kMaxLookAhead;
  std::optional<std::size_t> best;
  double least = kNever;
  for (std::size_t i = 0; i < conjuncts.size(); ++i) {
    double cost = fan_out(conjuncts[i], bound);
    if (look_ahead && cost >= 1 && cost != kNever) cost = cost_from(i, conjuncts, bound);
    if (cost < least) std::tie(least, best) = std::pair(cost, i);
  }
  return best;
}

}  // namespace kumiko

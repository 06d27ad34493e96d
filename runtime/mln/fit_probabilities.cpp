// ProbCog's `P(atom) = p`. The weight of the formula that is just this atom is moved until, with no
// evidence, the atom has that probability (iterative proportional fitting). Its variables stand for
// the first constants of their types.

#include <cmath>

#include "engine/solve/inference.h"
#include "formulas/alchemy/weight_expression.h"
#include "runtime/mln/problem.h"

namespace kumiko {
namespace {

using mln::fail;
using mln::Node;

constexpr int kMaxRounds = 300;
constexpr double kTolerance = 1e-6;  // In log odds.
constexpr double kLongestStep = 2;

double log_odds(double probability) { return std::log(probability / (1 - probability)); }

struct Fit {
  mln::Sentence* sentence = nullptr;
  PredicateId predicate = 0;
  std::vector<Value> arguments;
  double wanted = 0;  // In log odds.
  double last_gap = 0;
  // Atoms that share the weight pull on each other, so a whole step may overshoot. This halves
  // then.
  double pace = 1;
};

Fit fit_for(const mln::Mln::Probability& constraint, mln::Mln& model) {
  const Node& atom = constraint.atom;
  const auto sentence = std::ranges::find_if(model.sentences, [&](const mln::Sentence& one) {
    return (one.weight || one.weight_expression) && one.formula.text == atom.text &&
           std::ranges::equal(one.formula.children, atom.children, {}, &Node::text, &Node::text);
  });
  if (sentence == model.sentences.end()) {
    fail(atom.location, "a probability needs a weighted formula that is just this atom");
  }
  const PredicateId id = model.find(atom.text).value_or(0);
  model.check_arity(id, atom.children.size(), atom.location);
  Fit fit{.sentence = &*sentence, .predicate = id, .wanted = log_odds(constraint.value)};
  for (const Node& argument : atom.children) {
    const mln::Domain& domain = model.domains[model.declarations[id].types[fit.arguments.size()]];
    fit.arguments.push_back(model.is_constant(argument) ? domain.find(argument.text).value_or(0)
                                                        : 0);
  }
  sentence->weight = mln::weight_of(*sentence, model);
  sentence->weight_expression.reset();
  return fit;
}

// Whether the weight had to move.
bool step(Fit& fit, const Answer& answer) {
  if (answer.marginals.empty()) return true;
  const Marginals& marginals = answer.marginals[fit.predicate];
  for (std::size_t row = 0; row < marginals.atoms.size(); ++row) {
    if (!std::ranges::equal(marginals.atoms[row], fit.arguments)) continue;
    const double gap = fit.wanted - log_odds(marginals.probabilities[row]);
    if (std::abs(gap) < kTolerance) return false;
    fit.pace = gap * fit.last_gap < 0 ? fit.pace / 2 : std::min(1.0, fit.pace * 1.25);
    fit.last_gap = gap;
    fit.sentence->weight =
        fit.sentence->weight.value_or(0) + fit.pace * std::clamp(gap, -kLongestStep, kLongestStep);
    return true;
  }
  return false;  // A type of the atom has no constants.
}

}  // namespace

void MlnProblem::fit_probabilities() try {
  const Location first = source_.probabilities[0].atom.location;
  if (use_.aim == Aim::training)
    fail(first, "probability constraints are not supported in training");
  std::vector<Fit> fits;
  fits.reserve(source_.probabilities.size());
  for (const auto& constraint : source_.probabilities) fits.push_back(fit_for(constraint, source_));
  mln::Situation no_evidence;
  no_evidence.predicates.assign(source_.declarations.size(), {mln::Knowledge::Unlisted::open});
  for (int round = 0; round < kMaxRounds; ++round) {
    translation_ = mln::translate(source_, no_evidence);
    make_model();
    World world(model_->program, model_->vocabulary);
    world.finish();
    Answer answer;
    Inference(*model_, {.marginals = true, .sampling = {.work_limit = 0, .work_per_size = 0}})
        .solve(world, answer);
    if (answer.summation && answer.summation->precision != Precision::exact) {
      fail(first, "probability constraints are not supported in a world too large to sum over");
    }
    bool moved = false;
    for (Fit& fit : fits) moved = step(fit, answer) || moved;
    if (!moved) return;
  }
  fail(first, "no weights were found that meet the probability constraints");
} catch (const mln::Fault& fault) {
  throw InputError(
      source_.sources.diagnose(fault.location, Severity::error, Code::bad_formula, fault.message));
}

}  // namespace kumiko

#include "engine/solve/answer_extras.h"

#include <algorithm>
#include <cassert>

#include "engine/ground/graphs.h"
#include "engine/solve/ranking/best_answers.h"
#include "engine/solve/ranking/margins.h"
#include "engine/solve/staged_draws.h"
#include "engine/solve/stages.h"
#include "engine/world/watch.h"

namespace kumiko {
namespace {

constexpr int kManyTrueVariables = 100;
constexpr std::size_t kGroundingsPerAtom = 100;

}  // namespace

void list_atoms(const Program& program, const AtomSpace& atoms, const Assignment& values,
                std::vector<Table>& tables) {
  tables.resize(program.predicates.size());
  for (const PredicateId id : atoms.unknown_predicates()) {
    atoms.list(id, values, tables[id]);
    tables[id].normalise();
  }
}

std::vector<double> AnswerExtras::by_row(std::span<const double> numbers, PredicateId predicate,
                                         const Table& atoms) const {
  std::vector<double> of_rows(atoms.size());
  for (std::size_t row = 0; row < atoms.size(); ++row) {
    of_rows[row] = numbers[grounder_.atoms().find(predicate, atoms[row])];
  }
  return of_rows;
}

// What the search for the best answer added is dropped.
void AnswerExtras::ground_again(const World& world, std::size_t kept, Assignment& best) {
  const Grounding& grounding = grounder_.ground(world, kept);
  best.resize(grounding.atom_variables());
  grounding.set_gates(best);
}

Omissions AnswerExtras::ground_for_sums(const SamplingOptions& options, const World& world,
                                        Assignment& best) {
  if (!grounder_.holds_back()) return {};
  ground_again(world, options.most_groundings, best);
  Omissions omissions{grounder_.find_equivalences(options.most_groundings)};
  if (grounder_.omits_more()) {
    omissions.held_back = [this](const Assignment& values) {
      return grounder_.omitted_score(values);
    };
  }
  grounder_.set_gates(best);  // The transitive formulas may have added some.
  return omissions;
}

void AnswerExtras::list_marginals(bool has_errors, Answer& answer) const {
  const AtomSpace& atoms = grounder_.atoms();
  std::vector<Table> tables;
  list_atoms(program_, atoms, atoms.exists(), tables);
  answer.marginals.resize(tables.size());
  for (const PredicateId id : atoms.unknown_predicates()) {
    Marginals& marginals = answer.marginals[id];
    marginals.probabilities = by_row(numbers_, id, tables[id]);
    for (double& probability : marginals.probabilities) probability = std::min(probability, 1.0);
    if (has_errors) marginals.errors = by_row(errors_, id, tables[id]);
    marginals.atoms = std::move(tables[id]);
  }
}

void AnswerExtras::add_distribution(const InferenceOptions& options, const World& world,
                                    const Grounding& grounding, Assignment& best, Answer& answer) {
  checkpoint();
  Omissions omissions = ground_for_sums(options.sampling, world, best);
  const std::function<double(const Assignment&)> omitted_score = omissions.held_back;
  std::optional<Network> separated;
  if (!grounding.stages.empty()) separated = separate_stages(grounding, best);
  const Network& network = separated ? *separated : grounding.network;
  ScoreLayout(network).flatten(grounding.scores, scores_);
  std::vector<double> matters = scores_;
  std::fill_n(matters.begin(), grounding.atom_variables(), 1);
  [[maybe_unused]] const bool has_answers =
      distribution_.prepare(network, matters, std::move(omissions), options.sampling);
  assert(has_answers);

  std::vector<AcyclicGraph> relations;
  for (const PredicateId id : grounder_.atoms().unknown_predicates()) {
    const auto& types = program_.predicates[id].types;
    if (!distribution_.is_exact() && types.size() == 2 && types[0] == types[1]) {
      relations.push_back(graph_of(grounder_.atoms(), id));
    }
  }
  MarginalsRequest request{.sampling = options.sampling,
                           .interruption = options.solver.interruption,
                           .share_of_time = options.samples > 0 ? 0.5 : 1,
                           .relations = relations};
  numbers_.assign(scores_.size(), 0);
  errors_.assign(network.variable_count(), 0);
  Summation& summation = answer.summation.emplace(
      distribution_.add_marginals(scores_, best, request, numbers_, errors_));
  const bool is_exact = summation.precision == Precision::exact;
  if (is_exact) summation.log_partition += grounding.scores.constant;
  // With a formula left out, the sum is exact only if there is just one answer.
  if (is_exact && omitted_score) summation.log_partition += omitted_score(best);
  if (options.marginals) list_marginals(!is_exact, answer);
  if (options.samples == 0) return;
  const auto add_sample = [&](Assignment values) {
    values.resize(grounding.atom_variables());
    grounding.set_gates(values);
    RunnerUp& sample = answer.samples.emplace_back();
    sample.score = grounding.scores.of(grounding.network, values);
    if (omitted_score) sample.score += omitted_score(values);
    list_atoms(program_, grounder_.atoms(), values, sample.atoms);
  };
  if (!separated) return distribution_.draw(scores_, options.samples, request, add_sample);
  request.relations = {};  // A stage numbers its own variables.
  StagedDraws(grounding, solvers_.patient, request).draw(options.samples, add_sample);
}

bool AnswerExtras::add_margins(const World& world, const Grounding& grounding, Assignment& best,
                               Answer& answer) {
  // A formula that is held back would have to be checked for each true atom's rival.
  if (grounder_.holds_back() && std::ranges::count(best, 1) >= kManyTrueVariables) {
    ground_again(world, kGroundingsPerAtom * grounding.atom_variables(), best);
  }
  const bool is_exact = find_margins(grounding, best, solvers_.patient, separator(), numbers_);
  answer.margins.resize(answer.atoms.size());
  for (const PredicateId id : grounder_.atoms().unknown_predicates()) {
    answer.margins[id] = by_row(numbers_, id, answer.atoms[id]);
  }
  return is_exact;
}

bool AnswerExtras::add_runners_up(const Grounding& grounding, std::size_t count, Answer& answer) {
  const BestAnswers best = find_best_answers(grounding, count, solvers_, separator());
  const std::vector<PredicateId>& unknown = grounder_.atoms().unknown_predicates();
  // Among ties, the answer itself may have any rank.
  for (const RankedAnswer& ranked : best.answers) {
    if (answer.runners_up.size() + 1 == count) break;
    RunnerUp other{ranked.score};
    list_atoms(program_, grounder_.atoms(), ranked.values, other.atoms);
    const auto differs = [&](PredicateId id) { return other.atoms[id] != answer.atoms[id]; };
    if (std::ranges::any_of(unknown, differs)) answer.runners_up.push_back(std::move(other));
  }
  return best.is_exact;
}

void AnswerExtras::add(const InferenceOptions& options, const World& world,
                       const Grounding& grounding, Assignment best, Answer& answer) {
  Unfinished& unfinished = answer.unfinished;
  if (options.needs_distribution()) {
    unfinished.marginals = true;
    add_distribution(options, world, grounding, best, answer);
    unfinished.marginals = false;
  }
  if (options.margins) unfinished.margins = !add_margins(world, grounding, best, answer);
  if (options.best > 1) unfinished.runners_up = !add_runners_up(grounding, options.best, answer);
  if (unfinished.margins || unfinished.runners_up) answer.status = Status::limit_reached;
}

}  // namespace kumiko

#include "workbench/balance/shifted_inference.h"

#include <algorithm>
#include <cmath>

#include "engine/ground/grounder.h"

namespace kumiko {
namespace {

InferenceOptions for_atoms_alone(const InferenceOptions& options) {
  return {.mode = options.mode, .solver = options.solver, .absolute_scores = false};
}

void add_shift(const Model& model, const AtomSpace& atoms, double shift, Scores& scores) {
  for (const PredicateId id : atoms.unknown_predicates()) {
    const Predicate& predicate = model.program.predicates[id];
    if (predicate.kind != PredicateKind::hidden) continue;
    const bool has_tag = !predicate.types.empty() && is_symbolic(predicate.types.back());
    const Value outside = has_tag ? model.vocabulary[predicate.types.back()].find("O") : kNoId;
    const bool tag_is_place = atoms.shape(id).has_tail;
    atoms.for_each(id, atoms.exists(), [&](std::uint32_t variable, Tuple key, std::size_t place) {
      if (has_tag && (tag_is_place ? static_cast<Value>(place) : key.back()) == outside) return;
      scores.variables[variable] += shift;
    });
  }
}

}  // namespace

ShiftedInference::ShiftedInference(const Model& model, const InferenceOptions& options)
    : model_(model), inference_(model, for_atoms_alone(options)) {}

void ShiftedInference::solve(const World& world, double shift, Answer& answer) const {
  if (shift == 0) return inference_.solve(world, answer);
  inference_.solve(world, answer, [&](const AtomSpace& atoms, Scores& scores) {
    add_shift(model_, atoms, shift, scores);
  });
}

double ShiftedInference::typical_score(std::span<const Record> solved) const {
  constexpr std::size_t kEnoughScores = 2000;
  const CompiledModel compiled(model_, {});
  Grounder grounder(compiled);
  std::vector<double> of_true;
  std::vector<double> of_any;  // For a model that finds nothing.
  const auto note = [](double score, std::vector<double>& sizes) {
    if (score != 0) sizes.push_back(std::abs(score));
  };
  for (const Record& record : solved) {
    for (std::size_t i = 0; i < record.worlds().size() && of_true.size() < kEnoughScores; ++i) {
      if (!has_answer(record.answers()[i].status)) continue;
      const std::vector<double>& scores = grounder.ground(record.worlds()[i]).scores.variables;
      for (const PredicateId id : grounder.atoms().unknown_predicates()) {
        const Table& atoms = record.answers()[i].atoms[id];
        for (std::size_t row = 0; row < atoms.size(); ++row) {
          note(scores[grounder.atoms().find(id, atoms[row])], of_true);
        }
      }
      if (of_any.size() >= kEnoughScores) continue;
      for (const double score : scores) note(score, of_any);
    }
  }
  std::vector<double>& sizes = of_true.empty() ? of_any : of_true;
  std::ranges::sort(sizes);
  return sizes.empty() ? 1 : sizes[sizes.size() / 2];
}

}  // namespace kumiko

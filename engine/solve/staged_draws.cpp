#include "engine/solve/staged_draws.h"

#include <algorithm>

#include "base/error.h"

namespace kumiko {
namespace {

constexpr std::size_t kMostDeadEnds = 10'000;  // For each answer.
// A stage that is sampled for just one answer needs only its chains to have settled.
constexpr double kErrorForOneAnswer = 0.1;

}  // namespace

StagedDraws::StagedDraws(const Grounding& grounding, Solver& solver,
                         const MarginalsRequest& request)
    : solver_(solver), request_(request), values_(grounding.network.variable_count()) {
  slices_.cut(grounding, Cut::stages);
  stages_.resize(slices_.size());
}

void StagedDraws::draw_from(std::uint32_t stage, std::size_t count, const Take& take) {
  if (stage == stages_.size()) return take(values_);
  Slice& slice = stages_[stage].slice;
  Distribution& distribution = stages_[stage].distribution;
  slices_.copy(stage, values_, slice);
  const Solution& best = solver_.solve(slice.network, slice.scores);
  if (!has_answer(best.status)) return;
  std::vector<double> scores;
  ScoreLayout(slice.network).flatten(slice.scores, scores);
  std::vector<double> matters = scores;
  std::fill_n(matters.begin(), slice.network.variable_count(), 1);
  distribution.prepare(slice.network, matters, {}, request_.sampling);

  request_.sampling.seed = Random(request_.sampling.seed).bits();
  MarginalsRequest own = request_;
  if (count == 1) own.sampling.standard_error = kErrorForOneAnswer;
  std::vector<double> unused(scores.size());
  distribution.add_marginals(scores, best.values, own, unused);
  distribution.draw(scores, count, own, [&](const Assignment& values) {
    slice.write(values, values_);
    draw_from(stage + 1, 1, take);
  });
}

void StagedDraws::draw(std::size_t count, const Take& take) {
  for (std::size_t taken = 0, tried = 0; taken < count;) {
    if (tried > kMostDeadEnds * (taken + 1)) {
      throw InputError(Code::unsolved,
                       "nearly every sample of the early stages leaves a later stage no answer");
    }
    tried += count - taken;
    draw_from(0, count - taken, [&](const Assignment& values) {
      ++taken;
      take(values);
    });
  }
}

}  // namespace kumiko

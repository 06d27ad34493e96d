#include "engine/solve/sampling/teams.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

#include "engine/solve/sampling/walker.h"

namespace kumiko::sampling {
namespace {

constexpr std::size_t kMostWatched = 256;
constexpr double kLeastCorrelation = 0.55;
constexpr double kLikely = 0.04;
constexpr std::size_t kMostAnswersOfTeam = 48;
constexpr double kSweepsForTeams = 3;

std::vector<std::uint32_t> likely_options(std::span<const std::uint32_t> options,
                                          std::span<const double> probabilities) {
  std::vector<std::uint32_t> likely;
  double left = 1;
  for (std::uint32_t i = 0; i < options.size(); ++i) {
    const double probability = options[i] == kNoId ? left : probabilities[options[i]];
    left -= probability;
    if (probability > kLikely) likely.push_back(i);
  }
  return likely;
}

// The work of going through all its answers.
double work_of_team(const ChainModel& model, const Team& team) {
  double work = 0;
  double answers = 1;
  for (std::size_t i = team.choices.size(); i-- > 0;) {
    for (const std::uint32_t index : team.options[i]) {
      const std::uint32_t v = model.choices[team.choices[i]][index];
      if (v != kNoId) work += answers * (1.0 + model.links[v].size() + model.uses[v].size());
    }
    answers *= static_cast<double>(team.options[i].size());
  }
  return work;
}

}  // namespace

TeamPlan find_teams(const ChainModel& model, const Batches& batches, const Estimates& estimates,
                    double error) {
  std::vector<std::uint32_t> watched;
  for (std::uint32_t v = 0; v < model.variable_count(); ++v) {
    const bool is_option = model.roles[v] == ChainModel::Role::option;
    if (is_option && estimates.errors[v] > error / 2) watched.push_back(v);
  }
  std::ranges::stable_sort(watched, std::greater{}, [&](auto v) { return estimates.errors[v]; });
  watched.resize(std::min(watched.size(), kMostWatched));
  std::vector<std::vector<double>> courses;
  courses.reserve(watched.size());
  for (const std::uint32_t v : watched) courses.push_back(batches.course(v));

  TeamPlan plan;
  std::vector<bool> has_team(model.choices.size());
  double work_left = kSweepsForTeams * static_cast<double>(model.size());
  for (std::size_t leader = 0; leader < watched.size(); ++leader) {
    const double own_error = estimates.errors[watched[leader]];
    if (own_error <= error) break;
    if (has_team[model.choices.place(watched[leader]).choice]) continue;
    std::vector<std::pair<double, std::uint32_t>> partners;  // Correlations, and choices.
    for (std::size_t i = 0; i < watched.size(); ++i) {
      const double correlation = std::abs(std::inner_product(
          courses[i].begin(), courses[i].end(), courses[leader].begin(), i == leader ? 1.0 : 0.0));
      if (correlation < kLeastCorrelation) continue;
      partners.emplace_back(correlation, model.choices.place(watched[i]).choice);
    }
    std::ranges::sort(partners, std::greater{});
    Team team;
    std::size_t answers = 1;
    for (const auto& [correlation, choice] : partners) {
      const auto likely = likely_options(model.choices[choice], estimates.means);
      if (likely.size() < 2 || answers * likely.size() > kMostAnswersOfTeam ||
          std::ranges::count(team.choices, choice) > 0) {
        continue;
      }
      answers *= likely.size();
      team.choices.push_back(choice);
      team.options.add(likely);
    }
    if (team.choices.size() < 2 || work_of_team(model, team) > work_left) {
      plan.largest_other_error = std::max(plan.largest_other_error, own_error);
      continue;
    }
    work_left -= work_of_team(model, team);
    for (const std::uint32_t choice : team.choices) has_team[choice] = true;
    plan.teams.push_back(std::move(team));
  }
  return plan;
}

// An answer's number has a digit for each choice, of which the first changes fastest.
void Walker::redraw_team(const Team& team, std::span<double> surprises) {
  std::uint32_t answers = 1;
  for (std::size_t i = 0; i < team.choices.size(); ++i) {
    if (std::ranges::count(team.options[i], state.taken(team.choices[i])) == 0) return;
    answers *= team.options[i].size();
  }
  const auto for_each_option = [&](std::uint32_t answer, auto&& visit) {
    for (std::size_t i = 0; i < team.choices.size(); ++i) {
      const std::uint32_t count = team.options[i].size();
      visit(team.choices[i], team.options[i][answer % count]);
      answer /= count;
    }
  };
  const auto take = [&](std::uint32_t choice, std::uint32_t index) { state.take(choice, index); };
  state.begin();
  options_.clear();
  for (std::uint32_t answer = 0; answer < answers; ++answer) {
    for_each_option(answer, take);
    options_.push_back({state.gain(), state.is_lawful() ? 0 : ChainState::kCycle});
  }
  const double total = weigh(options_, 0, kNoId);
  const std::uint32_t drawn = random.index(weights_, total);
  for_each_option(drawn, take);
  for (std::uint32_t answer = 0; answer < answers && !surprises.empty(); ++answer) {
    if (weights_[answer] == 0) continue;
    const double surprise = (answer == drawn ? 1 : 0) - weights_[answer] / total;
    for_each_option(answer, [&](std::uint32_t choice, std::uint32_t index) {
      const std::uint32_t v = model_->choices[choice][index];
      if (v != kNoId) surprises[v] += surprise;
    });
  }
}

}  // namespace kumiko::sampling

#include "workbench/suggest/evidence.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace kumiko::suggestion {
namespace {

constexpr double kHighestRatio = 0.8;  // Of the gold's rate of breaches to one that it must beat.

double log_likelihood(const Breaches& counts) {
  if (counts.broken == 0 || counts.broken == counts.cases) return 0;
  return static_cast<double>(counts.broken) * std::log(counts.rate()) +
         static_cast<double>(counts.cases - counts.broken) * std::log1p(-counts.rate());
}

using ByCluster = std::map<std::pair<Value, Value>, BySide<Breaches>>;

// The cases of one document, or of one node of a graph, are far from independent. So the standard
// error of the difference in rates comes from how much it varies between those clusters.
double standard_score(const ByCluster& clusters, const BySide<Breaches>& totals, Side other) {
  Breaches both = totals[kGold];
  both += totals[other];
  const auto excess = [&](const BySide<Breaches>& cluster, Side side) {
    const double expected = both.rate() * static_cast<double>(cluster[side].cases);
    return (static_cast<double>(cluster[side].broken) - expected) /
           static_cast<double>(std::max<std::size_t>(1, totals[side].cases));
  };
  double sum = 0;
  double squares = 0;
  for (const auto& [name, cluster] : clusters) {
    const double difference = excess(cluster, other) - excess(cluster, kGold);
    sum += difference;
    squares += difference * difference;
  }
  return squares == 0 ? 0 : sum / std::sqrt(squares);
}

}  // namespace

double separation(const Breaches& rarer, const Breaches& commoner) {
  if (rarer.rate() >= commoner.rate()) return 0;
  Breaches both = rarer;
  both += commoner;
  return log_likelihood(rarer) + log_likelihood(commoner) - log_likelihood(both);
}

double strength_of(const BySide<Breaches>& counts) {
  return std::min(separation(counts[kGold], counts[kAnswers]),
                  separation(counts[kGold], counts[kChance]));
}

bool looks_like_rule(const Breaches& gold, const Breaches& answers) {
  constexpr std::size_t kLeastCases = 10;
  constexpr std::size_t kLeastBreaches = 3;
  constexpr double kHighestRate = 1.0 / 3;
  return gold.cases >= kLeastCases && answers.broken >= kLeastBreaches &&
         gold.rate() <= std::min(kHighestRate, kHighestRatio * answers.rate());
}

bool tie_matters(const Observation& seen, const Bits& within, Bound bound,
                 std::span<const Labels> labels) {
  constexpr double kLeastSeparation = 3;
  if (!seen.unlinked) return true;
  Breaches tied;
  Breaches any;
  for (const Labels& own : labels) {
    const Bits cases = within & seen.cases[kGold].with_label(own.of_premise);
    tied += {cases.count(), cases.count_with(seen.matches[kGold].broken(bound, own.of_conclusion))};
    any += {cases.count(), cases.count_with(seen.unlinked->broken(bound, own.of_conclusion))};
  }
  return tied.rate() <= kHighestRatio * any.rate() && separation(tied, any) >= kLeastSeparation;
}

bool weigh(const Observation& seen, const BySide<Bits>& within, Candidate& candidate) {
  constexpr double kLeastStandardScore = 2;
  if (!tie_matters(seen, within[kGold], candidate.bound, candidate.labels)) return false;
  BySide<Breaches> totals;
  ByCluster clusters;
  for (const Side side : kSides) {
    const Table& rows = seen.cases[side].rows;
    for (const Labels& labels : candidate.labels) {
      const Bits broken = seen.matches[side].broken(candidate.bound, labels.of_conclusion);
      auto cluster = clusters.end();
      (within[side] & seen.cases[side].with_label(labels.of_premise)).for_each([&](std::size_t i) {
        const std::pair<Value, Value> name(
            seen.sample.record_of_world[rows[i][0]],
            seen.sample.is_graph && rows.arity() > 1 ? rows[i][1] : 0);
        if (cluster == clusters.end() || cluster->first != name) {
          cluster = clusters.try_emplace(name).first;
        }
        const Breaches one{1, broken[i] ? 1U : 0U};
        cluster->second[side] += one;
        totals[side] += one;
      });
    }
  }
  candidate.gold = totals[kGold];
  candidate.answers = totals[kAnswers];
  candidate.merit = strength_of(totals) - candidate.choices;
  const double p = std::erfc(standard_score(clusters, totals, kChance) / std::sqrt(2.0)) / 2;
  candidate.false_alarms = std::exp(std::log(p) + candidate.choices);
  return looks_like_rule(candidate.gold, candidate.answers) &&
         standard_score(clusters, totals, kAnswers) >= kLeastStandardScore;
}

}  // namespace kumiko::suggestion

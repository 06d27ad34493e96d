#include "runtime/scoring/bootstrap.h"

#include <algorithm>
#include <random>

#include "engine/learn/parallel.h"

namespace kumiko {
namespace {

// What F needs of a measure, for both systems.
struct PairedCounts {
  std::int64_t baseline_correct = 0;
  std::int64_t baseline_all = 0;
  std::int64_t system_correct = 0;
  std::int64_t system_all = 0;

  void operator+=(const PairedCounts& other) {
    baseline_correct += other.baseline_correct;
    baseline_all += other.baseline_all;
    system_correct += other.system_correct;
    system_all += other.system_all;
  }
  [[nodiscard]] double difference() const {
    return Tally{system_correct, system_all}.f() - Tally{baseline_correct, baseline_all}.f();
  }
};

FDifference summarise(double value, std::vector<double>& resampled, std::size_t intervals) {
  const std::size_t tail = kResamples / 40 / intervals;
  std::ranges::sort(resampled);
  const auto at_most_zero = std::ranges::upper_bound(resampled, 0.0) - resampled.begin();
  const auto at_least_zero = resampled.end() - std::ranges::lower_bound(resampled, 0.0);
  const auto rarer = static_cast<double>(std::min(at_most_zero, at_least_zero));
  return {value, resampled[tail], resampled[kResamples - 1 - tail],
          std::min(1.0, 2 * (rarer + 1) / (kResamples + 1))};
}

}  // namespace

std::vector<FDifference> paired_bootstrap(const ScoreSheet& baseline, const ScoreSheet& system,
                                          std::span<const std::size_t> measures,
                                          std::size_t intervals) {
  const std::size_t documents = baseline.by_document.size();
  const std::size_t width = measures.size();
  std::vector<PairedCounts> counts;
  counts.reserve(documents * width);
  for (std::size_t document = 0; document < documents; ++document) {
    for (const std::size_t measure : measures) {
      const Tally& first = baseline.by_document[document][measure];
      const Tally& second = system.by_document.at(document)[measure];
      counts.push_back(
          {first.correct, first.system + first.gold, second.correct, second.system + second.gold});
    }
  }

  std::vector resampled(width, std::vector<double>(kResamples));
  for_each_index(kResamples, [&](std::size_t sample) {
    std::mt19937_64 random(sample);
    std::vector<PairedCounts> sums(width);
    for (std::size_t draw = 0; draw < documents; ++draw) {
      const std::size_t row = random() % documents * width;
      for (std::size_t i = 0; i < width; ++i) sums[i] += counts[row + i];
    }
    for (std::size_t i = 0; i < width; ++i) resampled[i][sample] = sums[i].difference();
  });

  std::vector<FDifference> differences;
  differences.reserve(width);
  for (std::size_t i = 0; i < width; ++i) {
    const double value = system.total[measures[i]].f() - baseline.total[measures[i]].f();
    differences.push_back(documents > 1 ? summarise(value, resampled[i], intervals)
                                        : FDifference{value, -1, 1});
  }
  return differences;
}

}  // namespace kumiko

#pragma once

// Estimates the probabilities of one component with several independent chains. Each chain's sweeps
// are averaged in batches, and the standard errors come from how those averages differ, within and
// between chains. A call that takes a chain may run beside such calls for other chains.

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "engine/solve/sampling/chain.h"
#include "engine/world/answer.h"

namespace kumiko::sampling {

class Sampler {
 public:
  static constexpr std::size_t kChains = 8;

  struct Task {
    counting::Component component;
    std::span<const double> scores;  // By place.
    Assignment start;                // Lawful values of the component's variables.
    std::uint64_t seed;
    bool estimates_counts;  // Otherwise only variables get probabilities.
    HeldBack held_back;     // May be empty. If not, chains cannot run side by side.
  };

  explicit Sampler(Task task);
  Sampler(const Sampler&) = delete;
  Sampler& operator=(const Sampler&) = delete;

  // A round is this for each chain, and then finish_round(). It stops early once this thread's time
  // is up and there is an estimate, which makes the round void.
  void advance(std::size_t chain);
  // Returns whether another round is needed to reach the error, and fits within the work.
  bool finish_round(double wanted_error, double most_work);

  [[nodiscard]] Precision precision() const { return precision_; }
  [[nodiscard]] double largest_error() const { return largest_error_; }
  // Calls `visit(place, probability, error)` for all that is estimated.
  template <class Visit>
  void for_each_estimate(Visit&& visit) const {
    for (std::size_t i = 0; i < places_.size(); ++i) visit(places_[i], means_[i], errors_[i]);
  }

  // Moves a chain on until its answer has little to do with the last, within so much work.
  void renew(std::size_t chain, double most_work);
  // Writes a chain's answer into values of the whole network.
  void write(std::size_t chain, Assignment& whole) const;

 private:
  struct Run {
    std::optional<Chain> chain;
    std::vector<std::vector<float>> batches;  // The means of each estimate.
  };

  // Variances are those of one batch, as seen between the chains, within them and over all batches.
  struct Spread {
    double mean;
    double between;
    double within;
    double overall;
  };

  [[nodiscard]] Spread spread_of(std::size_t estimate) const;
  void warm_up(std::size_t chain);
  void add_counts(const Assignment& values, std::span<double> totals) const;
  void estimate();
  void merge_batches();
  [[nodiscard]] double work() const;
  bool try_harder(double work_left);
  bool look_for_modes(double work_left);
  void restart();

  Task task_;
  ChainModel model_;
  std::vector<std::uint32_t> places_;  // By estimate: the variables, and then some counts.
  std::vector<std::uint32_t> counts_;
  std::vector<Run> runs_;
  std::size_t batch_count_ = 0;
  std::size_t batch_sweeps_;
  double work_before_round_ = 0;
  double work_per_sweep_ = 0;

  bool has_tried_harder_ = false;
  std::vector<double> coldnesses_;  // For the next round to begin tempering with.

  std::vector<double> means_;
  std::vector<double> errors_;
  double largest_error_ = 0;
  double slowness_ = 1;  // How much more the chains differ than their batches explain.
  double sweeps_to_forget_ = 1;
  Precision precision_ = Precision::limit_reached;
};

}  // namespace kumiko::sampling

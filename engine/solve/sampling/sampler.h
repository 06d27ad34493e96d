#pragma once

// Estimates the probabilities of one component with several independent chains, and decides how
// long they run and what help they get. A call that takes a chain may run beside such calls for
// others.

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "engine/solve/sampling/batches.h"
#include "engine/solve/sampling/chain.h"
#include "engine/world/answer.h"

namespace kumiko::sampling {

class Sampler {
 public:
  static constexpr std::size_t kChains = Batches::kChains;

  struct Task {
    counting::Component component;
    std::span<const double> scores;  // By place.
    const Assignment& start;         // A lawful answer to the whole network.
    std::span<const Precedences> rankings;
    std::uint64_t seed;
    bool stays_near;     // See MarginalsRequest.
    HeldBack held_back;  // May be empty. If not, chains cannot run side by side.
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
  [[nodiscard]] double largest_error() const { return estimates_.largest_error; }
  // Calls `visit(place, probability, error)` for each variable.
  template <class Visit>
  void for_each_estimate(Visit&& visit) const {
    for (std::size_t v = 0; v < places_.size(); ++v) {
      visit(places_[v], estimates_.means[v], estimates_.errors[v]);
    }
  }

  // Moves a chain on until its answer has little to do with the last, within so much work.
  void renew(std::size_t chain, double most_work);
  // Writes a chain's answer into values of the whole network.
  void write(std::size_t chain, Assignment& whole) const;

 private:
  // What each chain does before its next batch.
  enum class Preparation : std::uint8_t { start, none, tune, try_harder };

  void prepare(std::size_t chain);
  void estimate(double wanted_error);
  [[nodiscard]] double work() const;
  bool form_teams(double wanted_error, double work_left);
  bool try_harder(double work_left);
  bool look_for_modes(double work_left);
  void restart();

  std::span<const std::uint32_t> places_;  // By variable.
  std::uint64_t seed_;
  bool stays_near_;
  HeldBack held_back_;
  ChainModel model_;
  Assignment start_;
  std::vector<std::optional<Chain>> chains_;
  Batches batches_;
  double work_before_round_ = 0;
  double work_per_sweep_ = 0;

  Preparation preparation_ = Preparation::start;
  int team_plans_ = 0;
  bool has_tried_harder_ = false;
  std::vector<double> coldnesses_;  // For the next round to begin tempering with.

  Estimates estimates_;
  Precision precision_ = Precision::limit_reached;
};

}  // namespace kumiko::sampling

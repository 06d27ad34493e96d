#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "engine/ground/network.h"
#include "engine/solve/inference.h"

namespace kumiko {

struct Shape;

// What came of one question about a world.
struct Finding {
  Status status = Status::optimal;
  double value = 0;  // The best score, or the logarithm of the partition function if that is exact.
  double bound = 0;  // Of a best score that is not proven.
  std::optional<Summation> summation;
};

// A shape with the scores of one world. Keep one for each thread. Its calls throw OutOfTime and
// Interrupted.
class ScoredShape {
 public:
  ScoredShape();
  ~ScoredShape();

  // They hold for the worlds to come.
  void set_options(const InferenceOptions& options);
  // The shape must outlive the calls below. `numbers` are those of its calculation.
  void score(const Shape& shape, std::span<const double> numbers);

  void add_score(std::uint32_t cell, double score) { scores_[cell] += score; }
  void add_constant(double score);
  // Keeps only the answers in which the atom of this cell has this value.
  void require(std::uint32_t cell, bool value);
  void rule_out() { is_ruled_out_ = true; }

  Finding find_best();
  // After that: whether some scores are so large that small ones may have been lost beside them.
  [[nodiscard]] bool is_imprecise(const Finding& best) const;
  // Without `of_factors`, only atoms may get their probabilities. What has no exact sum is sampled,
  // or without `may_sample` gives nothing.
  std::optional<Finding> find_marginals(bool of_factors, bool may_sample);
  // Calls `take` after each draw.
  Finding draw(std::size_t count, std::uint64_t seed, const std::function<void()>& take);

  // By cell: how often the answer that was found or drawn earns it, or is expected to.
  [[nodiscard]] std::span<const double> earned() const { return earned_; }

 private:
  struct Methods;

  void clear_earned();
  [[nodiscard]] Finding with_constant(double value) const;
  [[nodiscard]] bool is_settled() const;
  const Network& required_network();
  void note_earned(const Assignment& values);
  Finding solve_network();
  Finding sample_network(std::size_t draws, std::uint64_t seed, const std::function<void()>& take);

  InferenceOptions options_;
  const Shape* shape_ = nullptr;
  std::vector<double> scores_;
  std::vector<double> earned_;
  bool is_ruled_out_ = false;
  std::vector<Literal> required_;  // With cells for variables.

  std::unique_ptr<Methods> methods_;
  Network with_required_;
  Scores network_scores_;
  Assignment values_;
};

}  // namespace kumiko

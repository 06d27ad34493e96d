#pragma once

// The sweeps of several chains, averaged in batches. The standard errors come from how those
// averages differ, within and between chains.

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "engine/solve/sampling/chain.h"
#include "engine/solve/sampling/controls.h"

namespace kumiko::sampling {

struct Estimates {
  // By variable.
  std::vector<double> means;
  std::vector<double> errors;

  double largest_error = 0;
  double slowness = 1;  // How much more the chains differ than their batches explain.
  double sweeps_to_forget = 1;
  bool do_chains_disagree = false;
};

class Batches {
 public:
  static constexpr std::size_t kChains = 8;
  static constexpr std::size_t kFewest = 3;  // For each chain, for errors that can be trusted.
  static constexpr std::size_t kMost = 2 * kFewest + 1;

  // Without `are_options_weighed`, every variable is estimated by how often it was drawn.
  Batches(const ChainModel& model, std::size_t sweeps, bool are_options_weighed);

  // `draws` says after how many of a batch's sweeps each variable was true. Calls for different
  // chains may run side by side.
  void add(std::size_t chain, std::span<const std::uint32_t> draws, Totals totals);
  // False unless every chain has added a batch since the last call.
  bool close_round();

  [[nodiscard]] std::size_t count() const { return count_; }    // Of each chain.
  [[nodiscard]] std::size_t sweeps() const { return sweeps_; }  // Of each batch.

  // Joins them in twos, without the first if their number is odd.
  void merge();
  void restart(std::size_t sweeps);

  // `pace` is how much of the component a sweep renews. No effort goes into lowering an error that
  // is `small_error` already.
  [[nodiscard]] Estimates estimate(double pace, double small_error);

  // The batches' deviations from the variable's mean, scaled to a length of 1.
  [[nodiscard]] std::vector<double> course(std::uint32_t variable) const;

 private:
  // By variable. The last two are for Controls, and empty where those are not used.
  struct Batch {
    std::vector<float> means;
    std::vector<float> surprises;
    std::vector<float> echoes;  // At first, the surprises of teams.
    bool has_controls = false;
  };
  // One number for each batch, chain after chain.
  using Series = std::array<double, kChains * kMost>;
  // Variances are those of one batch, as seen between the chains, within them and over all batches.
  struct Spread {
    double mean;
    double between;
    double within;
    double overall;
    double leverage = 1;  // The square of how far one unusual sweep moves the total.
  };

  std::span<double> gather(std::vector<float> Batch::*part, std::uint32_t variable,
                           Series& series) const;
  [[nodiscard]] Spread spread_of(std::span<const double> means) const;
  [[nodiscard]] Spread controlled(std::uint32_t variable, double unseen) const;
  void find_controls(std::span<const Spread> spreads);
  void balance_choices(Estimates& estimates) const;

  const ChainModel* model_;
  bool are_options_weighed_;
  bool uses_controls_;
  std::optional<Controls> controls_;
  std::array<std::vector<Batch>, kChains> batches_;
  std::size_t count_ = 0;
  std::size_t sweeps_;
};

}  // namespace kumiko::sampling

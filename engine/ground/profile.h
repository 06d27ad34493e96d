#pragma once

#include <chrono>
#include <cstdint>
#include <vector>

namespace kumiko {

// Where the work went, summed over worlds.
struct Profile {
  struct FactorCost {
    std::uint64_t groundings = 0;  // Bindings looked at.
    std::uint64_t rows = 0;        // Factors handed to the solver.
    double seconds = 0;            // A walk that formulas share counts for the first of them.
  };
  std::vector<FactorCost> factors;  // By FactorId.
  double fact_seconds = 0;          // Defines, and finding which atoms exist.
  double solver_seconds = 0;
  std::uint64_t worlds = 0;
  std::uint64_t rounds = 0;
  std::uint32_t most_rounds = 0;
};

// Adds its lifetime to `seconds`, if it is running.
class Stopwatch {
 public:
  Stopwatch(bool running, double& seconds) : seconds_(running ? &seconds : nullptr) {
    if (running) start_ = Clock::now();
  }
  Stopwatch(const Stopwatch&) = delete;
  Stopwatch& operator=(const Stopwatch&) = delete;
  ~Stopwatch() {
    if (seconds_ != nullptr)
      *seconds_ += std::chrono::duration<double>(Clock::now() - start_).count();
  }

 private:
  using Clock = std::chrono::steady_clock;

  double* seconds_;
  Clock::time_point start_;
};

}  // namespace kumiko

#pragma once

// Measures the chosen formulas on data that had no part in choosing them.

#include <span>
#include <string>

#include "workbench/suggest/suggest.h"
#include "workbench/suggest/testbed.h"

namespace kumiko::suggestion {

// The headline measure of the outcomes, as the one measure of a sheet.
[[nodiscard]] ScoreSheet sheet_of(std::span<const Outcome> outcomes);

// Scores one system after another, and sets each against the first.
class Confirmation {
 public:
  void add(const std::string& name, Testbed& testbed, std::span<const Setting> settings);

  std::vector<ConfirmedSystem> systems;

 private:
  ScoreSheet first_;
  ScoreSheet first_balanced_;
};

// For each of the settings, what it adds to the others.
[[nodiscard]] std::vector<FDifference> own_gains(Testbed& testbed,
                                                 const std::vector<Setting>& settings,
                                                 double shift);

}  // namespace kumiko::suggestion

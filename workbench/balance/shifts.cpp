#include "workbench/balance/shifts.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace kumiko {

void walk_shifts(double unit, double share, const std::function<Tally(double)>& headline) {
  constexpr std::array kSteps{0.1, 0.2, 0.3, 0.4, 0.55, 0.7, 1.0, 1.4, 2.0, 3.0, 5.0};
  std::map<double, Tally> seen;
  const auto at = [&](double shift) {
    if (!seen.contains(shift)) seen[shift] = headline(shift);
    return seen[shift];
  };
  const Tally start = at(0);
  // Where hard formulas fix how many atoms are true, as in a tagger, no shift changes anything.
  if (start.system > 0 && at(-unit) == start && at(unit) == start) return;
  double best = start.f();
  for (const double direction : {unit, -unit}) {
    for (const double step : kSteps) {
      const double f = at(step * direction).f();
      best = std::max(best, f);
      if (f < share * best) break;
    }
  }
}

double best_shift(const std::map<double, Tally>& by_shift) {
  const auto merit = [](const auto& entry) {
    return std::pair(entry.second.f(), -std::abs(entry.first));
  };
  return std::ranges::max_element(by_shift, {}, merit)->first;
}

}  // namespace kumiko

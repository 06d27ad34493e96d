#include "workbench/suggest/confirmation.h"

#include <array>
#include <map>

#include "workbench/balance/shifts.h"

namespace kumiko::suggestion {
namespace {

FDifference difference_between(const ScoreSheet& baseline, const ScoreSheet& system,
                               std::size_t intervals = 1) {
  return paired_bootstrap(baseline, system, std::array<std::size_t, 1>{}, intervals)[0];
}

// As in `compare` without dev data, the odd and the even documents choose the shift for each other.
ScoreSheet balanced_sheet(const std::map<double, ScoreSheet>& by_shift) {
  std::array<std::map<double, Tally>, 2> halves;
  for (const auto& [shift, sheet] : by_shift) {
    for (std::size_t i = 0; i < sheet.by_document.size(); ++i) {
      halves[i % 2][shift] += sheet.by_document[i][0];
    }
  }
  const std::array chosen{&by_shift.at(best_shift(halves[1])), &by_shift.at(best_shift(halves[0]))};
  ScoreSheet balanced;
  for (std::size_t i = 0; i < chosen[0]->by_document.size(); ++i) {
    balanced.add(chosen[i % 2]->by_document[i]);
  }
  return balanced;
}

}  // namespace

ScoreSheet sheet_of(std::span<const Outcome> outcomes) {
  ScoreSheet sheet;
  for (const Outcome& outcome : outcomes) {
    for (const Tally& tally : outcome.scores) sheet.add({tally});
  }
  return sheet;
}

void Confirmation::add(const std::string& name, Testbed& testbed,
                       std::span<const Setting> settings) {
  const std::vector<Outcome> outcomes = testbed.solve_all(settings, 0);
  std::map<double, ScoreSheet> by_shift{{0, sheet_of(outcomes)}};
  walk_shifts(testbed.typical_score(), kPastHeadlinePeak, [&](double shift) {
    if (shift != 0) by_shift[shift] = sheet_of(testbed.solve_all(settings, shift));
    return by_shift[shift].total[0];
  });
  const ScoreSheet balanced = balanced_sheet(by_shift);
  ConfirmedSystem system{name, by_shift[0].total[0], balanced.total[0]};
  for (const Outcome& outcome : outcomes)
    system.without_answer += has_answer(outcome.status) ? 0 : 1;
  if (systems.empty()) {
    first_ = by_shift[0];
    first_balanced_ = balanced;
  } else {
    system.difference = difference_between(first_, by_shift[0]);
    system.balanced_difference = difference_between(first_balanced_, balanced);
  }
  systems.push_back(std::move(system));
}

std::vector<FDifference> own_gains(Testbed& testbed, const std::vector<Setting>& settings,
                                   double shift) {
  const ScoreSheet with_all = sheet_of(testbed.solve_all(settings, shift));
  std::vector<FDifference> gains;
  gains.reserve(settings.size());
  for (const Setting& left_out : settings) {
    std::vector<Setting> others = settings;
    std::erase_if(others, [&](const Setting& one) { return one.formula == left_out.formula; });
    gains.push_back(
        difference_between(sheet_of(testbed.solve_all(others, shift)), with_all, settings.size()));
  }
  return gains;
}

}  // namespace kumiko::suggestion

#pragma once

// A global formula often gains only because training with it finds more atoms, and a bias would do
// that for the local model too. So systems are also compared with that balance tuned for each.

#include "workbench/compare/trial.h"

namespace kumiko {

// The model's marks on `test`, each measure at the shift that gives it the highest F on `dev`. If
// that is null, the odd and the even documents of `test` each choose the shifts for the others.
[[nodiscard]] Marks balanced_marks(const TrialSetting& setting, const LoadedModel& model,
                                   const Data& test, const Data* dev, const Listener& listener);

}  // namespace kumiko

#pragma once

// Chooses formulas one by one, by what each gains when the held-out worlds are solved again with
// it.

#include <string>
#include <vector>

#include "base/listener.h"
#include "workbench/suggest/screening.h"
#include "workbench/suggest/suggest.h"
#include "workbench/suggest/testbed.h"

namespace kumiko::suggestion {

struct Choice {
  Candidate candidate;
  double penalty = 0;  // Infinite for a hard formula.
  Mending example;
};

struct Selection {
  std::vector<Choice> choices;  // In the order that they were made.
  std::size_t solved_for = 0;   // How many candidates were tried by solving.
};

// How formulas are tried on a model.
struct Trying {
  double shift = 0;         // All solving uses it.
  double unit = 1;          // The size of a typical score.
  bool is_learned = false;  // The model can be trained again with the formulas.
};

// Puts the candidates on offer, under their numbers.
void offer(const Sample& sample, const std::vector<Candidate>& candidates, Testbed& testbed);

// `outcomes` are the testbed's without any formula.
[[nodiscard]] Selection select(const Sample& sample, Screen& screen, Testbed& testbed,
                               std::vector<Outcome> outcomes, Trying trying,
                               const Listener& listener);

}  // namespace kumiko::suggestion

#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/world/answer.h"
#include "engine/world/model.h"

namespace kumiko::reference {

// A model and its worlds, from text. The data is items with white space between them and none
// inside, and with no quotes around constants:
//
//   dep(1,2,Subj)   a fact, global if its predicate is     w(Ga)=1.5   a weight
//   +role(1,2,Ga)   a hidden atom fixed as true            -isArg(2)   one fixed as false
//   =role()         all its other atoms are false          >>          the next world starts
//
// Throws InputError if the formulas do not compile, or the data does not fit them.
struct Example {
  Example(std::string_view formulas, std::string_view data);

  // The answer's true atoms as items, sorted, with a space between them.
  [[nodiscard]] std::string spell(const Answer& answer, std::size_t world = 0) const;

  Model model;
  std::vector<World> worlds;  // At least one.
};

}  // namespace kumiko::reference

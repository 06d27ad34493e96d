#pragma once

#include <set>

#include "workbench/suggest/shapes/shaper.h"

namespace kumiko::suggestion {

// Atoms that need or exclude others about the same items.
class PairShapes : public Shaper {
 public:
  using Shaper::Shaper;

  // One atom needs or excludes another that shares some items, and perhaps lies before or after it.
  void add_pairs();
  // hot(i) & wet(i) => green(i).
  void add_joint_premises();
  // worksFor(a,b) => firm(b). A model that reads the fact can learn this from its own features.
  void add_observed_types();

 protected:
  void add_pair(std::size_t other, const Slots& given, Family& family) const;
  // Other hidden predicates without a label that have the subject's arguments.
  [[nodiscard]] std::vector<std::size_t> peers() const;
  // The ways to give the items of the subject's atom to another's. Each has the subject's column or
  // kFresh. They are any items in place, a run of items moved along, or the last two swapped.
  [[nodiscard]] std::set<Slots> alignments(const Decision& sought) const;
};

}  // namespace kumiko::suggestion

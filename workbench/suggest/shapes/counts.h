#pragma once

#include "workbench/suggest/shapes/shaper.h"

namespace kumiko::suggestion {

// At most or at least so many.
class CountShapes : public Shaper {
 public:
  using Shaper::Shaper;

  // |a: role(p,a,r)| <= 1, for each choice of the counted variables. And one run of positions:
  // |i: field(i,f) & !field(i-1,f)| <= 1.
  void add_upper_bounds();
  // exists i: field(i,Food), and if word(i,_): |f: field(i,f)| >= 1.
  void add_lower_bounds();

 private:
  // Whether gold atoms often stand next to each other. If not, counting runs is counting atoms.
  [[nodiscard]] bool has_runs(Slot column) const;
  // |i: picked(i) & senior(i)| <= 1, from the family's first count, which has one variable.
  void add_filtered_counts(Family& family) const;
  // Whether most rows of a fact have a gold atom, which holds their values from the column `first`.
  [[nodiscard]] bool promises_atom(const FactPattern& pattern, Slot first) const;
};

}  // namespace kumiko::suggestion

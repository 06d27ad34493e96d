#pragma once

#include "workbench/suggest/shapes/shaper.h"

namespace kumiko::suggestion {

// For a subject that has two items of one type, at the columns `first` and `second`.
class RelationShapes : public Shaper {
 public:
  using Shaper::Shaper;

  // Two sides of a triangle give the third. Besides transitivity there are the two forms that it
  // takes if only pairs in rising order exist.
  void add_triangles(Slot first, Slot second);
  // same(i,j) & kind(i,k) => kind(j,k).
  void add_agreement_along_subject(Slot first, Slot second);
  void add_spans(Slot first, Slot second);

 private:
  // if word(i,_): |b,e,t: entity(b,e,t) & b <= i <= e| <= 1, perhaps for each first item apart.
  void add_overlap(Slot first, Slot second, Kind within_end, bool by_first_item);
};

}  // namespace kumiko::suggestion

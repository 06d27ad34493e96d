#pragma once

#include "workbench/suggest/shapes/pairs.h"

namespace kumiko::suggestion {

// A fact of two variables, of which the one at `from` is known.
struct Link {
  std::size_t fact;
  std::size_t from;
};

// Atoms about items that stand next to each other, or that an observed relation ties.
class LinkShapes : public PairShapes {
 public:
  using PairShapes::PairShapes;

  // if item(i): !hot(i) => cold(i), and if link(i,j): !guard(i) => guard(j).
  void add_alternatives();
  // if word(i,_) & word(i+1,_): field(i,f) => field(i+1,f).
  void add_neighbours(Slot column);
  // The facts that tie a value of the type to a few others. One with a constant is needed most if
  // the fact ties nearly everything without it, as dep(p,a,_) does: else a condition may add it.
  [[nodiscard]] std::vector<Link> links_from(TypeId type) const;
  void add_along(Slot column, const Link& link);

 private:
  // As the first hidden predicate with an argument of the type calls it.
  [[nodiscard]] SlotName variable_of(TypeId type) const;
  // The predicate's atom about `slot`, if it has just one item, and that is of the type.
  [[nodiscard]] static std::optional<Slots> atom_about(const Decision& sought, TypeId type,
                                                       Slot slot);
  // The subject's atom with `moved`, of the type, at `column`; or another predicate's atom about
  // it.
  [[nodiscard]] std::optional<Slots> moved_atom(std::size_t decision, Slot column, TypeId type,
                                                Slot moved) const;
  // if precedes(a,b): slot(a,s) => !(exists t: slot(b,t) & t <= s).
  void add_ordered_values(Slot column, Slot moved, const std::string& where, Family& family) const;
  // The premise has bound `moved`, which takes the place of the item at `column`.
  void add_moved(Premise premise, Slot column, Slot moved, const std::string& where);
  // How many rows of a fact share the value at `from` with a typical row.
  [[nodiscard]] double fan_out(const Link& link) const;
  [[nodiscard]] bool is_item_type(TypeId type) const;
  [[nodiscard]] static Conjunct fact_between(const Link& link, Slot from, Slot to);
  // tag(i,t) => exists j: link(i,j) & tag(j,t).
  void add_some_linked(Slot column, const Link& link);
  // if team(_,g): |i: team(i,g) & leads(i)| >= 1.
  void add_group_count(Slot column, const Link& link, const SlotName& shared);
  // if refersTo(r,base): role(p,a,r) => exists b: role(p,b,base).
  void add_related_labels(const Link& link);
};

}  // namespace kumiko::suggestion

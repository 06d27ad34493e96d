#include "workbench/placed_arc.h"

#include <algorithm>

#include "models/japanese/entities.h"
#include "models/layers.h"
#include "models/world_text.h"

namespace kumiko {

ArcPlacer::ArcPlacer(const Program& program, const Record& record)
    : program_(program), record_(record), owners_(record.document().phrases.size()) {
  for (std::size_t world = 0; world < record.worlds().size(); ++world) {
    const Passage text = text_of_world(program.world_unit, record.document(), world);
    phrases_.push_back(text.whole);
    std::fill_n(owners_.begin() + text.own.begin, text.own.size(), world);
  }
}

PlacedArc ArcPlacer::place(const Arc& arc) const {
  const std::size_t world = owners_[arc.source];
  const IndexRange phrases = phrases_[world];
  PlacedArc placed{world, arc.source - phrases.begin};
  if (arc.is_exophoric()) {
    placed.target = number_of(arc.referent, record_.worlds()[world]);
  } else if (phrases.contains(arc.target)) {
    placed.target = arc.target - phrases.begin;
  }
  const Predicate* layer = layer_of(arc.type);
  if (layer == nullptr) {
    placed.obstacle = Obstacle::label;
  } else if (!placed.target) {
    placed.obstacle = arc.is_exophoric() ? Obstacle::referent : Obstacle::other_world;
  } else {
    placed.atom.predicate = layer->name;
    placed.atom.fields = {std::to_string(placed.source), std::to_string(*placed.target),
                          std::string(arc.type)};
  }
  return placed;
}

std::optional<int> ArcPlacer::number_of(std::string_view referent, const World& world) const {
  const std::optional<PredicateId> id = program_.find_predicate("exophor");
  if (!id) return std::nullopt;
  for (const PlainAtom& known : plain_atoms(program_.predicates[*id], world, world[*id].atoms)) {
    if (known.role() == referent_kind(referent)) return known.integer(0);
  }
  return std::nullopt;
}

const Predicate* ArcPlacer::layer_of(std::string_view type) const {
  const auto lists_type = [&](const Predicate& predicate) {
    return std::ranges::count(program_.types[predicate.types.back()].constants, type) > 0;
  };
  for (const Predicate& predicate : program_.predicates) {
    if (predicate.layer && predicate.is_unknown() && lists_type(predicate)) return &predicate;
  }
  const std::optional<PredicateId> id = find_hidden(program_, "role");
  if (!id) return nullptr;
  const Predicate& role = program_.predicates[*id];
  return !program_.types[role.types.back()].closed || lists_type(role) ? &role : nullptr;
}

}  // namespace kumiko

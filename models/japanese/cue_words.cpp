#include "models/japanese/cue_words.h"

#include <algorithm>
#include <array>

namespace kumiko::japanese {
namespace {

// In the order of VerbGroup.
constexpr auto kVerbGroupNames = std::to_array<std::string_view>(
    {"Light", "Intransitive", "Befalling", "Giving", "Placing", "ActedByThings"});

}  // namespace

bool CueWords::Marker::is_shown_by(std::string_view particle) const {
  return (may_end_a_particle && particle.ends_with(name)) ||
         std::ranges::count(particles, particle) > 0;
}

CueWords::CueWords(const DefinedTable& verbs, const DefinedTable& markers,
                   const DefinedTable& marker_endings) {
  for (std::size_t i = 0; i < verbs.rows->size(); ++i) {
    const Tuple row = (*verbs.rows)[i];
    const std::uint32_t verb = verbs_.intern(verbs.text(row, 1));
    groups_.resize(verbs_.size());
    groups_[verb] |=
        1U << (std::ranges::find(kVerbGroupNames, verbs.text(row, 0)) - kVerbGroupNames.begin());
  }
  Table ranked = *markers.rows;
  ranked.normalise();
  for (std::size_t i = 0; i < ranked.size(); ++i) {
    const std::string_view name = markers.text(ranked[i], 1);
    auto marker = std::ranges::find(markers_, name, &Marker::name);
    if (marker == markers_.end()) marker = markers_.insert(marker, {std::string(name)});
    marker->particles.emplace_back(markers.text(ranked[i], 2));
  }
  for (std::size_t i = 0; i < marker_endings.rows->size(); ++i) {
    const auto marker = std::ranges::find(
        markers_, marker_endings.text((*marker_endings.rows)[i], 0), &Marker::name);
    if (marker != markers_.end()) marker->may_end_a_particle = true;
  }
}

bool CueWords::is_in(VerbGroup group, std::string_view verb) const {
  const std::uint32_t id = verbs_.find(verb);
  return id != kNoId && (groups_[id] >> static_cast<unsigned>(group) & 1U) != 0;
}

}  // namespace kumiko::japanese

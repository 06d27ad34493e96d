#include "workbench/suggest/shapes/shapes.h"

#include <algorithm>

#include "workbench/suggest/shapes/counts.h"
#include "workbench/suggest/shapes/links.h"
#include "workbench/suggest/shapes/relations.h"

namespace kumiko::suggestion {
namespace {

void add_families(const Sample& sample, std::size_t subject, std::vector<Family>& families) {
  const std::vector<TypeId>& types = sample.decisions[subject].types;
  const Slots items = items_of(sample.decisions[subject]);
  CountShapes counts(sample, subject, families);
  PairShapes pairs(sample, subject, families);
  LinkShapes links(sample, subject, families);
  RelationShapes relations(sample, subject, families);
  counts.add_upper_bounds();
  counts.add_lower_bounds();
  pairs.add_pairs();
  links.add_alternatives();
  pairs.add_joint_premises();
  if (items.size() > 1) pairs.add_observed_types();
  for (Slot column = 0; column < types.size(); ++column) {
    if (types[column] == kIntType) links.add_neighbours(column);
    for (const Link& link : links.links_from(types[column])) links.add_along(column, link);
  }
  // A pair of items may belong to a third, as a span does to a predicate, but not to more.
  for (std::size_t i = 0; i + 1 < items.size() && items.size() <= 3; ++i) {
    const Slot first = items[i];
    const Slot second = items[i + 1];
    if (types[first] != types[second]) continue;
    if (i + 2 == items.size()) relations.add_triangles(first, second);
    if (items.size() == 2) relations.add_agreement_along_subject(first, second);
    if (types[first] == kIntType) relations.add_spans(first, second);
  }
}

}  // namespace

std::vector<Family> families_for(const Sample& sample) {
  std::vector<Family> families;
  for (std::size_t subject = 0; subject < sample.decisions.size(); ++subject) {
    if (!sample.gold[subject].rows().empty()) add_families(sample, subject, families);
  }
  // A hidden predicate without gold atoms has no labels in this data.
  const auto is_unlabelled = [&](const Conjunct& conjunct) {
    return conjunct.kind == Conjunct::Kind::decision && sample.gold[conjunct.source].rows().empty();
  };
  for (Family& family : families) {
    std::erase_if(family.conclusions, [&](const Conclusion& conclusion) {
      return std::ranges::any_of(conclusion.conjuncts, is_unlabelled);
    });
  }
  std::erase_if(families, [](const Family& family) { return family.conclusions.empty(); });
  return families;
}

}  // namespace kumiko::suggestion

#include "models/japanese/frames/frame.h"

#include <algorithm>
#include <cmath>

namespace kumiko::frames {
namespace {

// What a broader frame counts for, in uses or examples.
constexpr double kPriorFrameUses = 3;
constexpr double kPriorExamples = 5;
constexpr double kPriorWords = 20;
constexpr double kLeastRate = 0.001;
constexpr double kGreatestRate = 0.99;

const Slot kEmptySlot;

}  // namespace

void combine(std::vector<Trait>& traits) {
  // Where the ids are dense, adding up in a table is much quicker than sorting.
  constexpr std::size_t kMostIdsPerTrait = 16;
  if (traits.empty()) return;
  const std::size_t ids = std::ranges::max(traits, {}, &Trait::id).id + std::size_t{1};
  if (ids <= kMostIdsPerTrait * traits.size()) {
    std::vector<std::optional<double>> sums(ids);
    for (const Trait& trait : traits) sums[trait.id] = sums[trait.id].value_or(0) + trait.amount;
    traits.clear();
    for (std::uint32_t id = 0; id < ids; ++id) {
      if (const std::optional<double> sum = sums[id]) traits.push_back({id, *sum});
    }
    return;
  }
  std::ranges::stable_sort(traits, {}, &Trait::id);
  std::size_t size = 0;
  for (const Trait& trait : traits) {
    if (size > 0 && traits[size - 1].id == trait.id) {
      traits[size - 1].amount += trait.amount;
    } else {
      traits[size++] = trait;
    }
  }
  traits.resize(size);
}

double Slot::amount(std::uint32_t trait) const {
  // The whole text has nearly every trait, which then stands at its own number.
  if (trait < traits.size() && traits[trait].id == trait) return traits[trait].amount;
  if (traits.empty()) return 0;
  // A binary search that does not branch, as its turns cannot be predicted.
  const Trait* found = traits.data();
  for (std::size_t size = traits.size(); size > 1; size -= size / 2) {
    found += found[size / 2].id <= trait ? size / 2 : 0;
  }
  return found->id == trait ? found->amount : 0;
}

SlotView::SlotView(const Frame& frame, std::uint32_t case_id, const Slot& text) : text_(text) {
  for (const Frame* level = &frame; level != nullptr; level = level->broader) {
    const bool has_slot = case_id < level->slots.size();
    levels_.insert(levels_.begin(), {level->uses, has_slot ? &level->slots[case_id] : &kEmptySlot});
  }
}

template <class Count>
double SlotView::rate(Count count) const {
  double rate = 0.1;
  for (const Level& level : levels_) {
    rate = (count(*level.slot) + kPriorFrameUses * rate) / (level.uses + kPriorFrameUses);
  }
  return std::clamp(rate, kLeastRate, kGreatestRate);
}

double SlotView::fill_probability() const {
  return rate([](const Slot& slot) { return slot.direct; });
}

double SlotView::omission_probability() const {
  return rate([](const Slot& slot) { return slot.examples - slot.direct; });
}

double SlotView::share_in_text(std::uint32_t trait) const {
  return text_.examples > 0 ? text_.amount(trait) / text_.examples : 0;
}

std::optional<double> SlotView::smoothed_ratio(std::span<const Trait> traits) const {
  double sum = 0;
  double degrees = 0;
  for (const Trait& trait : traits) {
    const double in_text = share_in_text(trait.id);
    if (in_text == 0) continue;
    double share = in_text;
    for (const Level& level : levels_) {
      share = (level.slot->amount(trait.id) + kPriorExamples * share) /
              (level.slot->examples + kPriorExamples);
    }
    sum += trait.amount * share / in_text;
    degrees += trait.amount;
  }
  return degrees > 0 ? std::optional(sum / degrees) : std::nullopt;
}

std::optional<double> SlotView::pmi(const NounTraits& noun, TraitKind kind) const {
  const std::span<const Trait> traits = noun.of(kind);
  if (kind != TraitKind::word) {
    const std::optional<double> ratio = smoothed_ratio(traits);
    return ratio ? std::optional(std::log(*ratio)) : std::nullopt;
  }
  const Slot& slot = *levels_.back().slot;
  const double count = traits.empty() ? 0 : slot.amount(traits[0].id);
  const double in_text = count > 0 ? share_in_text(traits[0].id) : 0;
  return in_text > 0 ? std::optional(std::log(count / slot.examples / in_text)) : std::nullopt;
}

double SlotView::fit(const NounTraits& noun) const {
  const double by_category = smoothed_ratio(noun.of(TraitKind::category)).value_or(1);
  const std::span<const Trait> word = noun.of(TraitKind::word);
  const double in_text = word.empty() ? 0 : share_in_text(word[0].id);
  const Slot& slot = *levels_.back().slot;
  const double as_example = in_text > 0 ? slot.amount(word[0].id) / in_text : 0;
  // The more kinds of noun a slot has taken, the likelier is another (Witten and Bell).
  const double unseen = kPriorWords + static_cast<double>(slot.traits.size());
  return (as_example + unseen * by_category) / (slot.examples + unseen);
}

}  // namespace kumiko::frames

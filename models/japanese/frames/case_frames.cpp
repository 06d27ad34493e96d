#include "models/japanese/frames/case_frames.h"

#include "models/japanese/frames/counter.h"
#include "models/japanese/frames/dependents.h"
#include "models/japanese/frames/noun_classes.h"
#include "models/japanese/frames/senses.h"
#include "models/japanese/lexicon_words.h"
#include "models/japanese/linguistics.h"

namespace kumiko::frames {
namespace {

using japanese::WordClasses;

// A resource is loaded from its own bytes alone, so the counts meet the word classes at first use.
struct StoredFrames : Resource {
  static const ResourceKind& kind() { return CaseFrames::kind(); }

  mutable FrameCounts counts;
  mutable std::once_flag made;
  mutable std::optional<CaseFrames> frames;
};

bool uses_labels(const NamedValues& options) {
  const auto choice = options.find("frame-labels");
  if (choice == options.end()) return true;
  if (options.contains("frames")) {
    throw UsageError(option("frame-labels") +
                     " is for frames that train builds, so it cannot go with " + option("frames"));
  }
  if (!is_one_of(choice->second, "yes", "no"))
    throw UsageError(option("frame-labels") + " takes yes or no");
  return choice->second == "yes";
}

std::string make_case_frames(const ResourceInput& input) {
  const bool labels = uses_labels(input.options);
  std::string lines;
  Counter counter;
  if (const auto file = input.options.find("frames"); file != input.options.end()) {
    FramesReader reader(file->second);
    while (const std::optional<FrameLine> line = reader.next()) {
      // Only an edited file needs sorting.
      reader.is_edited() ? counter.add(*line) : line->append_to(lines);
    }
  } else {
    const japanese::Linguistics linguistics(input);
    std::string keys;
    for (const Document& document : input.training) {
      keys.clear();
      const std::vector<PhraseForm> forms = linguistics.forms_of(document);
      collect_keys(document, forms, linguistics.predicates_of(document, forms), labels, keys);
      counter.add_keys(keys);
    }
  }
  counter.drain([&](const FrameLine& line) { line.append_to(lines); });
  return lines;
}

std::unique_ptr<Resource> load(std::string_view bytes) {
  std::optional<FrameCounts> counts = FrameCounts::parse(bytes);
  if (!counts) return nullptr;
  auto stored = std::make_unique<StoredFrames>();
  stored->counts = std::move(*counts);
  return stored;
}

std::string_view categories_of(const Noun& noun, const std::string& stem,
                               const WordClasses& classes) {
  const Token token{.lemma = noun.word, .pos = "名詞", .sub_pos = noun.name_kind};
  return classes.categories(
      {.content = &token, .noun_suffix = noun.suffix, .stem = stem, .named_entity = noun.entity});
}

const Frame kUnknownFrame;

}  // namespace

const ResourceKind& CaseFrames::kind() {
  static const ResourceKind kind{
      .name = "case frames",
      .counted = true,
      .needs = {&WordClasses::kind(), &NounClasses::kind(), &japanese::LinguisticFiles::kind()},
      .options = {{"frames", "A file from `kumiko frames` (default: built from the training data)"},
                  {"frame-labels", "Whether frames built in training use its labels: yes or no"}},
      .make = make_case_frames,
      .load = load,
      // Version 2 may also say which documents' labels were counted.
      .upgrades = {[](std::string_view bytes) { return std::string(bytes); }}};
  return kind;
}

const CaseFrames& CaseFrames::of(const Lexicon& lexicon) {
  const auto& stored = lexicon.get<StoredFrames>();
  std::call_once(stored.made, [&] { stored.frames.emplace(std::move(stored.counts), lexicon); });
  return *stored.frames;
}

template <class Number>
NounTraits CaseFrames::make_traits(const Noun& noun, Number number) const {
  NounTraits traits;
  std::string key;
  const auto add = [&](TraitKind kind, std::string_view name, double degree) {
    key.assign(1, static_cast<char>(kind)).append(name);
    const std::uint32_t id = number(key);
    if (id == kNoId) return;
    traits.all.push_back({id, degree});
    std::fill(traits.starts.begin() + static_cast<int>(kind) + 1, traits.starts.end(),
              traits.all.size());
  };
  const std::string stem = std::string(noun.word).append(noun.suffix);
  add(TraitKind::word, stem, 1);
  japanese::for_each_piece(categories_of(noun, stem, lexicon_.get<WordClasses>()), ";",
                           [&](std::string_view name) { add(TraitKind::category, name, 1); });
  if (!noun.entity.empty()) add(TraitKind::entity, noun.entity, 1);
  const auto& classes = lexicon_.get<NounClasses>();
  auto memberships = classes.of(stem);
  if (memberships.empty()) memberships = classes.of(noun.suffix);
  if (memberships.empty()) memberships = classes.of(noun.word);
  for (const auto& [id, degree] : memberships) {
    add(TraitKind::soft_class, classes.names()[id], degree);
  }
  return traits;
}

CaseFrames::CaseFrames(FrameCounts counts, const Lexicon& lexicon)
    : counts_(std::move(counts)), lexicon_(lexicon) {
  nouns_.reserve(counts_.nouns.size());
  for (std::uint32_t id = 0; id < counts_.nouns.size(); ++id) {
    nouns_.push_back(
        make_traits(counts_.noun(id), [&](std::string_view key) { return traits_.intern(key); }));
  }
}

NounTraits CaseFrames::traits_of(const Noun& noun) const {
  return make_traits(noun, [&](std::string_view key) { return traits_.find(key); });
}

std::pair<TraitKind, std::string_view> CaseFrames::trait(std::uint32_t id) const {
  return {static_cast<TraitKind>(traits_[id][0]), traits_[id].substr(1)};
}

// Until generalise(), a slot lists nouns in place of traits.
void CaseFrames::add(const FrameCounts::Group& group, double share, int hidden_fold,
                     Frame& frame) const {
  frame.slots.resize(counts_.cases.size());
  for (const FrameCounts::Cell& cell : group.cells) {
    if (cell.is_in(hidden_fold)) continue;
    const double count = share * cell.count;
    if (cell.event == Event::use) {
      frame.uses += count;
      continue;
    }
    Slot& slot = frame.slots[cell.case_id];
    if (cell.event == Event::direct) slot.direct += count;
    slot.traits.push_back({cell.noun, count});
  }
}

void CaseFrames::generalise(Slot& slot) const {
  combine(slot.traits);
  std::vector<Trait> traits;
  for (const auto& [noun, count] : slot.traits) {
    slot.examples += count;
    for (const Trait& trait : nouns_[noun].all) traits.push_back({trait.id, count * trait.amount});
  }
  combine(traits);
  slot.traits = std::vector(traits.begin(), traits.end());
}

void CaseFrames::generalise(Frame& frame) const {
  for (Slot& slot : frame.slots) generalise(slot);
}

CaseFrames::View& CaseFrames::view(int hidden_fold) const {
  View& view = views_.at(hidden_fold - kNoFold);
  std::call_once(view.made, [&] {
    for (const FrameCounts::Cell& cell : counts_.nouns_in_text) {
      if (!cell.is_in(hidden_fold)) view.text.traits.push_back({cell.noun, cell.count});
    }
    generalise(view.text);
    for (std::uint32_t id = 0; id < counts_.predicates.size(); ++id) {
      Frame& all = view.kinds[predicate_kind(counts_.predicates[id])].all;
      for (const FrameCounts::Group& group : counts_.groups[id]) add(group, 1, hidden_fold, all);
    }
    for (auto& [name, kind] : view.kinds) {
      generalise(kind.all);
      kind.unknown.broader = &kind.all;
    }
    view.predicates = std::vector<Lazy>(counts_.predicates.size());
  });
  return view;
}

std::vector<Frame> CaseFrames::make_frames(std::uint32_t predicate, int hidden_fold) const {
  const std::vector<FrameCounts::Group>& groups = counts_.groups[predicate];
  const std::vector<Sense> senses = find_senses(groups, nouns_, hidden_fold);
  std::vector<Frame> frames(senses.size() > 1 ? senses.size() + 1 : 1);
  frames[0].broader =
      &view(hidden_fold).kinds.at(predicate_kind(counts_.predicates[predicate])).all;
  for (const FrameCounts::Group& group : groups) add(group, 1, hidden_fold, frames[0]);
  double with_arguments = 0;
  for (const Sense& sense : senses) with_arguments += sense.uses;
  for (std::size_t f = 1; f < frames.size(); ++f) {
    const Sense& sense = senses[f - 1];
    frames[f].broader = frames.data();
    for (const FrameCounts::Group* group : sense.groups) add(*group, 1, hidden_fold, frames[f]);
    // A use with no argument could be of any sense, and leaves its slots empty.
    if (groups[0].kind == FrameCounts::Group::Kind::no_argument) {
      add(groups[0], sense.uses / with_arguments, hidden_fold, frames[f]);
    }
  }
  for (Frame& frame : frames) generalise(frame);
  return frames;
}

std::span<const Frame> CaseFrames::frames(std::string_view predicate, int hidden_fold) const {
  View& seen = view(hidden_fold);
  const std::uint32_t id = counts_.predicates.find(predicate);
  if (id == kNoId) {
    const auto kind = seen.kinds.find(predicate_kind(predicate));
    return {kind == seen.kinds.end() ? &kUnknownFrame : &kind->second.unknown, 1};
  }
  Lazy& lazy = seen.predicates[id];
  std::call_once(lazy.made, [&] { lazy.frames = make_frames(id, hidden_fold); });
  return lazy.frames;
}

SlotView CaseFrames::slot(const Frame& frame, std::string_view case_name, int hidden_fold) const {
  return {frame, counts_.cases.find(case_name), view(hidden_fold).text};
}

}  // namespace kumiko::frames

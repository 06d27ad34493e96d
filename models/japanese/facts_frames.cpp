// Look-ups in case frames: the quantities of Sasano and Kurohashi, section 5. A predicate's frame 0
// is all its uses as one; its senses, if it has several, are numbered from 1.

#include "models/japanese/facts.h"
#include "models/japanese/frames/case_frames.h"
#include "models/japanese/frames/dependents.h"
#include "models/japanese/frames/marker_counts.h"

namespace kumiko::japanese {
namespace {

using frames::CaseFrames;
using frames::Dependent;
using frames::Frame;
using frames::MarkerCounts;
using frames::NounTraits;
using frames::SlotView;
using frames::TraitKind;

bool is_role(const Scene& scene, std::string_view case_name) {
  return std::ranges::find(scene.labels.cases, case_name) != scene.labels.cases.end();
}

// Fills a fact with add(scene, p, dependent, out).
template <class Add>
FactFunction each_dependent(Add add) {
  return [add](const Scene& scene, AtomWriter& out) {
    for (const int p : scene.predicates) {
      for (const Dependent& dependent : frames::dependents_of(scene.document, scene.forms, p)) {
        add(scene, p, dependent, out);
      }
    }
  };
}

void dependent(const Scene& /*scene*/, int p, const Dependent& dependent, AtomWriter& out) {
  out.add(At{p}, At{dependent.phrase}, dependent.marker);
}

void shown_role(const Scene& scene, int p, const Dependent& dependent, AtomWriter& out) {
  if (is_role(scene, dependent.shown)) out.add(At{p}, At{dependent.phrase}, dependent.shown);
}

void shown_oblique(const Scene& scene, int p, const Dependent& dependent, AtomWriter& out) {
  if (dependent.shown.empty() || is_role(scene, dependent.shown)) return;
  out.add(At{p}, At{dependent.phrase}, dependent.shown);
}

void marker_given_case(const Scene& scene, int /*p*/, const Dependent& dependent, AtomWriter& out) {
  const auto& counts = scene.lexicon.get<MarkerCounts>();
  for (const std::string& name : scene.labels.cases) {
    out.add(dependent.marker, name, counts.given_case(dependent.marker, name, scene.hidden_fold));
  }
}

void marker_without_case(const Scene& scene, int /*p*/, const Dependent& dependent,
                         AtomWriter& out) {
  out.add(dependent.marker,
          scene.lexicon.get<MarkerCounts>().without_case(dependent.marker, scene.hidden_fold));
}

std::span<const Frame> frames_of(const Scene& scene, int p) {
  return CaseFrames::of(scene.lexicon)
      .frames(frames::predicate_name(scene.forms[p]), scene.hidden_fold);
}

void case_frames(const Scene& scene, AtomWriter& out) {
  for (const int p : scene.predicates) {
    const std::span<const Frame> all = frames_of(scene, p);
    for (int f = 0; f < std::ssize(all); ++f) {
      out.add(At{p}, f, f == 0 ? 1.0 : all[f].uses / all[0].uses);
    }
  }
}

void frame_uses(const Scene& scene, AtomWriter& out) {
  for (const int p : scene.predicates) out.add(At{p}, frames_of(scene, p)[0].uses);
}

enum class Cases : std::uint8_t { roles, obliques };

std::vector<std::string_view> names_of(const Scene& scene, Cases cases) {
  if (cases == Cases::roles) return {scene.labels.cases.begin(), scene.labels.cases.end()};
  std::vector<std::string_view> names;
  for (const auto& [particle, name] : frames::kCaseParticles) {
    if (!is_role(scene, name)) names.push_back(name);
  }
  return names;
}

// Calls visit(f, case, slot) for each frame of p and each of the cases.
template <class Visit>
void for_each_slot(const Scene& scene, int p, std::span<const std::string_view> cases,
                   Visit visit) {
  const CaseFrames& lexicon = CaseFrames::of(scene.lexicon);
  const std::span<const Frame> all = frames_of(scene, p);
  for (int f = 0; f < std::ssize(all); ++f) {
    for (const std::string_view name : cases) {
      visit(f, name, lexicon.slot(all[f], name, scene.hidden_fold));
    }
  }
}

FactFunction slot_value(Cases cases, double (SlotView::*value)() const) {
  return [=](const Scene& scene, AtomWriter& out) {
    const std::vector<std::string_view> names = names_of(scene, cases);
    for (const int p : scene.predicates) {
      for_each_slot(scene, p, names, [&](int f, std::string_view name, const SlotView& slot) {
        out.add(At{p}, f, name, (slot.*value)());
      });
    }
  };
}

NounTraits traits_of(const Scene& scene, int i) {
  return CaseFrames::of(scene.lexicon).traits_of(frames::noun_of(scene.forms[i]));
}

// A dependent that shows its case is tried in that slot alone.
FactFunction dependent_fit(Cases cases) {
  return each_dependent(
      [cases](const Scene& scene, int p, const Dependent& dependent, AtomWriter& out) {
        std::vector<std::string_view> names = names_of(scene, cases);
        if (cases == Cases::obliques || !dependent.shown.empty()) {
          std::erase_if(names, [&](std::string_view name) { return name != dependent.shown; });
        }
        if (names.empty()) return;
        const NounTraits noun = traits_of(scene, dependent.phrase);
        for_each_slot(scene, p, names, [&](int f, std::string_view name, const SlotView& slot) {
          out.add(At{p}, f, name, At{dependent.phrase}, slot.fit(noun));
        });
      });
}

// A noun phrase that might fill a case.
struct NounAt {
  int phrase;
  NounTraits traits;
};

// Calls visit(p, nouns) for each predicate, with the noun phrases in its reach. It may be one
// itself.
template <class Visit>
void for_each_context(const Scene& scene, Visit visit) {
  std::vector<NounAt> nouns;
  for (int a = scene.phrases.begin; a < scene.phrases.end; ++a) {
    if (scene.forms[a].is_nominal()) nouns.push_back({a, traits_of(scene, a)});
  }
  for (const int p : scene.predicates) {
    const IndexRange context = scene.context(p);
    visit(p, std::span(std::ranges::lower_bound(nouns, context.begin, {}, &NounAt::phrase),
                       std::ranges::lower_bound(nouns, context.end, {}, &NounAt::phrase)));
  }
}

// Fills name(p, f, r, a, v) with value(slot, noun), for each noun phrase a in reach of p.
template <class Function>
FactFunction filler_value(Function value) {
  return [value](const Scene& scene, AtomWriter& out) {
    const std::vector<std::string_view> names = names_of(scene, Cases::roles);
    for_each_context(scene, [&](int p, std::span<const NounAt> nouns) {
      for_each_slot(scene, p, names, [&](int f, std::string_view name, const SlotView& slot) {
        for (const auto& [a, noun] : nouns) {
          const std::optional<double> v = a == p ? std::nullopt : std::optional(value(slot, noun));
          if (v) out.add(At{p}, f, name, At{a}, *v);
        }
      });
    });
  };
}

// Frame 0 alone spares the work for all the senses.
void noun_fit(const Scene& scene, AtomWriter& out) {
  const CaseFrames& lexicon = CaseFrames::of(scene.lexicon);
  for_each_context(scene, [&](int p, std::span<const NounAt> nouns) {
    const Frame& frame = frames_of(scene, p)[0];
    for (const std::string& name : scene.labels.cases) {
      const SlotView slot = lexicon.slot(frame, name, scene.hidden_fold);
      for (const auto& [a, noun] : nouns) {
        if (a != p) out.add(At{p}, name, At{a}, slot.fit(noun));
      }
    }
  });
}

FactFunction pmi(TraitKind kind) {
  return filler_value(
      [kind](const SlotView& slot, const NounTraits& noun) { return slot.pmi(noun, kind); });
}

}  // namespace

std::vector<Fact> frame_facts() {
  const ResourceKind* counts = &CaseFrames::kind();
  const ResourceKind* markers = &MarkerCounts::kind();
  constexpr std::string_view kFiller = "Int Int Role Int Double";
  return {
      {"dependent", "Int Int Marker",
       "A noun or clause that depends on the predicate p, with its particle; or the noun that p "
       "modifies, with ↓ and the kind of clause",
       R"(dependent(3, 0, "は"))", each_dependent(dependent)},
      {"shownRole", "Int Int Role", "The particle of such a dependent shows this case",
       R"(shownRole(3, 2, "ヲ"))", each_dependent(shown_role)},
      {"shownOblique", "Int Int Oblique", "The same, for a case that is not in Role",
       R"(shownOblique(3, 1, "デ"))", each_dependent(shown_oblique)},
      {"markerGivenCase", "Marker Role Double",
       "The share of the training data's dependents in this case that have the marker",
       R"(markerGivenCase("は", "ガ", 0.3))", each_dependent(marker_given_case), markers},
      {"markerWithoutCase", "Marker Double",
       "How many dependents with the marker, and no case of Role, a predicate has on average",
       R"(markerWithoutCase("は", 0.02))", each_dependent(marker_without_case), markers},
      {"caseFrame", "Int Int Double",
       "A frame of p and its probability. Frame 0 is all uses as one; any senses follow from 1",
       "caseFrame(3, 1, 0.6)", case_frames, counts},
      {"frameUses", "Int Double", "How many uses of p the frames were made from",
       "frameUses(3, 12.0)", frame_uses, counts},
      {"slotFill", "Int Int Role Double",
       "For p, a frame and a case, the probability that a direct dependent fills it",
       R"(slotFill(3, 1, "ヲ", 0.8))", slot_value(Cases::roles, &SlotView::fill_probability),
       counts},
      {"obliqueFill", "Int Int Oblique Double", "The same, for a case that is not in Role",
       R"(obliqueFill(3, 1, "デ", 0.1))", slot_value(Cases::obliques, &SlotView::fill_probability),
       counts},
      {"slotOmission", "Int Int Role Double",
       "The probability that a phrase further away fills it, in frames built with labels",
       R"(slotOmission(3, 1, "ガ", 0.2))",
       slot_value(Cases::roles, &SlotView::omission_probability), counts},
      {"dependentFit", kFiller,
       "For p, a frame, a case and a dependent that may have it: P(noun | slot) / P(noun)",
       R"(dependentFit(3, 1, "ヲ", 2, 40.0))", dependent_fit(Cases::roles), counts},
      {"obliqueFit", "Int Int Oblique Int Double", "The same, for a case that is not in Role",
       R"(obliqueFit(3, 1, "デ", 1, 9.0))", dependent_fit(Cases::obliques), counts},
      {"fillerFit", kFiller, "The same, for each noun phrase of p's sentence or an earlier one",
       R"(fillerFit(3, 1, "ガ", 0, 2.5))",
       filler_value([](const SlotView& slot, const NounTraits& noun) { return slot.fit(noun); }),
       counts},
      {.name = "nounFit",
       .types = "Int Role Int Double",
       .description = "`fillerFit` for frame 0 alone, which is quicker",
       .example = R"(nounFit(3, "ガ", 0, 2.5))",
       .fill = noun_fit,
       .needs = counts,
       .yields = true},
      {"examplePmi", kFiller,
       "For those noun phrases that are among the slot's examples, their PMI with it",
       R"(examplePmi(3, 1, "ガ", 0, 3.2))", pmi(TraitKind::word), counts},
      {"classPmi", kFiller, "For those that have soft classes, the PMI of the classes",
       R"(classPmi(3, 1, "ガ", 0, 1.1))", pmi(TraitKind::soft_class), counts},
      {"categoryPmi", kFiller, "For those that have categories, the PMI of the categories",
       R"(categoryPmi(3, 1, "ガ", 0, 1.4))", pmi(TraitKind::category), counts},
      {"entityPmi", kFiller, "For those that are named entities, the PMI of their class",
       R"(entityPmi(3, 1, "ガ", 0, 0.9))", pmi(TraitKind::entity), counts},
  };
}

}  // namespace kumiko::japanese

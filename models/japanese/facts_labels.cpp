// The gold annotation: as the true atoms of the hidden predicates, and as label predicates for
// `gold` formulas.

#include "models/japanese/facts.h"

namespace kumiko::japanese {
namespace {

// Fills a hidden predicate with add(out, p, filler, case) for each slot of each predicate.
template <class Add>
FactFunction each_answer(Add add) {
  return [add](const Scene& scene, AtomWriter& out) {
    for (const int p : scene.predicates) {
      for (const std::string& case_name : scene.labels.cases) {
        const auto filler = best_filler(*scene.gold, p, case_name, scene.phrases);
        if (filler) add(out, At{p}, *filler, case_name);
      }
    }
  };
}

bool is_in_world(const Scene& scene, const GoldArgument& argument) {
  return argument.filler.phrase == kNoIndex || scene.phrases.contains(argument.filler.phrase);
}

// Fills a label with list(scene, p, case) for each phrase and case.
template <class List>
FactFunction listed_by(List list) {
  return each_phrase([list](const Scene& scene, int p, AtomWriter& out) {
    for (const std::string& case_name : scene.labels.cases) {
      for (const GoldArgument& argument : list(scene, p, case_name)) {
        if (is_in_world(scene, argument)) out.add(At{p}, argument.filler, case_name);
      }
    }
  });
}

std::vector<GoldArgument> annotated(const Scene& scene, int p, std::string_view case_name) {
  return scene.gold->strict(p, case_name);
}

std::vector<GoldArgument> accepted(const Scene& scene, int p, std::string_view case_name) {
  return scene.gold->accepted(p, case_name, scene.phrases);
}

// With kLoosely, a ≒ link counts too.
template <bool kLoosely>
void corefers(const Scene& scene, int a, AtomWriter& out) {
  const Entities& entities = scene.gold->entities();
  const IndexRange reach{std::max(scene.phrases.begin, a - kPairReach),
                         std::min(scene.phrases.end, a + kPairReach + 1)};
  for (const Entities::Member& entity : entities.of_phrase(a)) {
    if (entity.near && !kLoosely) continue;
    if (const auto referent = scene.labels.number_of(entities[entity.index].referent)) {
      out.add(At{a}, static_cast<int>(*referent));
    }
    for (const Entities::Member& other : entities.full_members(entity.index, reach)) {
      if (other.index != a) out.add(At{a}, At{other.index});
    }
  }
}

void required(const Scene& scene, int p, AtomWriter& out) {
  for (const std::string& case_name : scene.labels.cases) {
    if (best_filler(*scene.gold, p, case_name, scene.phrases)) out.add(At{p}, case_name);
  }
}

void accepted_anchors(const Scene& scene, int a, AtomWriter& out) {
  for (const GoldArgument& anchor : accepted(scene, a, kBridging)) {
    if (is_in_world(scene, anchor)) out.add(At{a}, anchor.filler);
  }
}

bool requires_anchor(const Scene& scene, int a) {
  return best_filler(*scene.gold, a, kBridging, scene.phrases).has_value();
}

Fact newer_label(Fact fact) {
  fact.kind = PredicateKind::label;
  fact.yields = true;
  return fact;
}

Fact of_kind(PredicateKind kind, Fact fact) {
  fact.kind = kind;
  return fact;
}

}  // namespace

std::vector<Fact> label_facts() {
  using enum PredicateKind;
  return {
      of_kind(hidden,
              {"role", "Int Int Role", "a fills case r of the predicate p", R"(role(3, 0, "ガ"))",
               each_answer([](AtomWriter& out, At p, const Filler& a, std::string_view r) {
                 out.add(p, a, r);
               })}),
      of_kind(hidden, {"hasRole", "Int Int", "a fills some case of p", "hasRole(3, 0)",
                       each_answer([](AtomWriter& out, At p, const Filler& a, std::string_view) {
                         out.add(p, a);
                       })}),
      of_kind(hidden, {"isArg", "Int", "It fills some case of some predicate", "isArg(0)",
                       each_answer([](AtomWriter& out, At, const Filler& a, std::string_view) {
                         out.add(a);
                       })}),
      of_kind(label, {"annotated", "Int Int Role", "The corpus lists a under case r of p",
                      R"(annotated(3, 0, "ガ"))", listed_by(annotated)}),
      of_kind(label,
              {"accepted", "Int Int Role", "The standard measure takes a as right for case r of p",
               R"(accepted(3, 0, "ガ"))", listed_by(accepted)}),
      of_kind(label, {"required", "Int Role",
                      "Leaving case r of p empty is wrong, and the world has a right answer",
                      R"(required(3, "ガ"))", each_phrase(required)}),
      newer_label({"corefers", "Int Int",
                   "By the corpus's chains of coreference, the two name the same thing",
                   "corefers(8, 0)", each_phrase(corefers<false>)}),
      newer_label({"looselyCorefers", "Int Int",
                   "The same, or a ≒ link joins the first to the second's chain",
                   "looselyCorefers(8, 0)", each_phrase(corefers<true>)}),
      newer_label({"acceptedAnchor", "Int Int", "`accepted` for the bridging relation ノ",
                   "acceptedAnchor(8, 0)", each_phrase(accepted_anchors)}),
      newer_label({"requiredAnchor", "Int", "`required` for ノ", "requiredAnchor(8)",
                   phrase_test(requires_anchor)}),
  };
}

}  // namespace kumiko::japanese

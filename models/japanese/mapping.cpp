#include "models/japanese/mapping.h"

#include <cstdlib>
#include <tuple>

#include "models/bound_facts.h"
#include "models/folds.h"
#include "models/japanese/facts.h"
#include "models/japanese/scorer.h"

namespace kumiko::japanese {
namespace {

class JapaneseMapping : public Mapping {
 public:
  JapaneseMapping(const Program& program, std::vector<TaskSection>& sections,
                  const TaskSettings& settings)
      : program_(program),
        facts_(program, all_facts(), "Japanese"),
        labels_(program),
        lexicon_(facts_.lexicon(sections, settings.options)) {
    facts_.give(settings.given, {"isPred", "coref"});
    if (facts_.is_given("isPred")) predicate_test_.predicates = PredicateChoice::annotated;
  }

  [[nodiscard]] std::size_t world_count(const Document& document) const override {
    return by_sentence() ? document.sentences.size() : 1;
  }

  DroppedLabels fill(const Document& document, Purpose purpose,
                     std::span<World> worlds) const override {
    const bool training = purpose == Purpose::training;
    const std::vector<PhraseForm> forms = phrase_forms(document);
    std::optional<GoldArguments> gold;
    if (training || facts_.gives_hidden_atoms()) gold.emplace(document, labels_.referents);
    const std::optional<Entities> coreference = given_coreference(document);
    Scene scene{.document = document,
                .forms = forms,
                .labels = labels_,
                .lexicon = lexicon_,
                .hidden_fold = training ? fold_of(document) : kNoFold,
                .coreference = coreference ? &*coreference : nullptr};
    for (std::size_t index = 0; index < worlds.size(); ++index) {
      scene.phrases = phrases_of(document, index);
      scene.predicates.clear();
      for (int i = scene.phrases.begin; i < scene.phrases.end; ++i) {
        if (is_scored_predicate(document, i, predicate_test_)) scene.predicates.push_back(i);
      }
      start(worlds[index], document, index);
      facts_.fill(purpose, worlds[index], [&](bool is_label) -> const Scene& {
        scene.gold = is_label && gold ? &*gold : nullptr;
        return scene;
      });
    }
    return training ? dropped_labels(document) : DroppedLabels();
  }

  [[nodiscard]] Analysis analyse(const Document& document, std::span<const World> worlds,
                                 std::span<const Answer> answers) const override {
    const PredicateId role = role_predicate(program_, "Japanese");
    Analysis analysis;
    for (std::size_t index = 0; index < worlds.size(); ++index) {
      if (!has_answer(answers[index].status)) continue;
      const Table& atoms = answers[index].atoms[role];
      for (std::size_t row = 0; row < atoms.size(); ++row) {
        analysis.relations.push_back(
            relation_of(worlds[index], role, atoms[row], phrases_of(document, index)));
        analysis.relations.back().confidence = confidence_of(answers[index], role, atoms[row]);
      }
    }
    put_in_order(analysis.relations);
    if (facts_.is_given("coref")) {
      analysis.keeps = [](std::string_view type) { return Arc{.type = type}.is_coreference(); };
    }
    return analysis;
  }

 private:
  [[nodiscard]] bool by_sentence() const { return program_.world_unit == WorldUnit::sentence; }

  [[nodiscard]] IndexRange phrases_of(const Document& document, std::size_t world) const {
    if (by_sentence()) return document.sentences[world].phrases;
    return {0, static_cast<int>(document.phrases.size())};
  }

  // Arguments make entities too, so they are left out: an entity must not betray one.
  [[nodiscard]] std::optional<Entities> given_coreference(const Document& document) const {
    if (!facts_.is_given("coref")) return std::nullopt;
    std::vector<Arc> links;
    std::ranges::copy_if(document.relations, std::back_inserter(links), &Arc::is_coreference);
    return Entities(document.phrases.size(), links);
  }

  void start(World& world, const Document& document, std::size_t index) const {
    world.clear();
    world.name = by_sentence() ? document.sentences[index].id : document.id;
    world.position = {document.file,
                      by_sentence() ? document.sentences[index].line : document.first_line};
  }

  [[nodiscard]] DroppedLabels dropped_labels(const Document& document) const {
    DroppedLabels dropped;
    for (const Arc& relation : document.relations) {
      const bool is_case = !relation.is_coreference() && !relation.type.ends_with("≒");
      if (is_case && std::ranges::find(labels_.cases, relation.type) == labels_.cases.end() &&
          is_scored_predicate(document, relation.source, predicate_test_)) {
        ++dropped[std::string(relation.type)];
      }
    }
    return dropped;
  }

  [[nodiscard]] Arc relation_of(const World& world, PredicateId role, Tuple atom,
                                IndexRange phrases) const {
    const Value first_referent = -static_cast<Value>(kReferents.size());
    if (atom[0] < 0 || atom[1] < first_referent || std::max(atom[0], atom[1]) >= phrases.size()) {
      refuse_stray_answer(world, program_, role, atom);
    }
    Arc relation{.source = phrases.begin + static_cast<int>(atom[0]),
                 .type = world.text(program_.predicates[role].types[2], atom[2])};
    if (atom[1] < 0) {
      relation.referent = kReferents[-atom[1] - 1];
    } else {
      relation.target = phrases.begin + static_cast<int>(atom[1]);
    }
    return relation;
  }

  // Slot by slot. A scorer takes a slot's first filler, so the nearest one leads.
  static void put_in_order(std::vector<Arc>& relations) {
    std::ranges::stable_sort(relations, {}, [](const Arc& relation) {
      return std::tuple(relation.source, relation.type, relation.is_exophoric(),
                        std::abs(relation.source - relation.target));
    });
    for (std::size_t i = 1; i < relations.size(); ++i) {
      const Arc& before = relations[i - 1];
      if (before.source == relations[i].source && before.type == relations[i].type) {
        relations[i].mode = RelationMode::conjunction;
      }
    }
  }

  const Program& program_;
  BoundFacts<Scene> facts_;
  LabelSet labels_;
  Lexicon lexicon_;
  ScoreSettings predicate_test_;
};

}  // namespace

std::unique_ptr<Mapping> make_mapping(const Program& program, std::vector<TaskSection> sections,
                                      const TaskSettings& settings) {
  return std::make_unique<JapaneseMapping>(program, sections, settings);
}

}  // namespace kumiko::japanese

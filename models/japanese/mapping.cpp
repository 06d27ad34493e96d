#include "models/japanese/mapping.h"

#include <cstdlib>
#include <tuple>

#include "models/bound_facts.h"
#include "models/folds.h"
#include "models/japanese/facts.h"
#include "models/japanese/linguistics.h"
#include "models/japanese/scorer.h"
#include "models/japanese/voice_cases.h"
#include "models/label_format.h"
#include "models/world_text.h"

namespace kumiko::japanese {
namespace {

class JapaneseMapping : public Mapping {
 public:
  JapaneseMapping(const Model& model, std::vector<TaskSection>& sections, bool is_base_form,
                  const TaskSettings& settings)
      : program_(model.program),
        facts_(bind_facts(program_)),
        is_base_form_(is_base_form),
        lexicon_(facts_.lexicon(sections, settings.options)),
        linguistics_(program_, &model.globals, lexicon_),
        labels_(linguistics_.labels()),
        layers_(program_, kReferents, labels_.cases) {
    std::vector<std::string_view> offered = {"isPred", "coref"};
    for (const std::string_view layer : layers_.hidden_names()) {
      if (std::ranges::count(offered, layer) == 0) offered.push_back(layer);
    }
    facts_.give(settings.given, offered);
    layers_.give(settings.given);
    if (facts_.is_given("isPred")) predicate_test_.predicates = PredicateChoice::annotated;
  }

  [[nodiscard]] std::size_t world_count(const Document& document) const override {
    return count_worlds(program_.world_unit, document);
  }

  DroppedLabels fill(const Document& document, Purpose purpose,
                     std::span<World> worlds) const override {
    const bool training = purpose == Purpose::training;
    const bool needs_gold = training || facts_.gives_hidden_atoms();
    const std::vector<PhraseForm> forms = linguistics_.forms_of(document);
    std::vector<Arc> labels;
    if (needs_gold || layers_.has_others()) {
      labels = document.relations;
      if (has_other_cases(document)) convert_cases(document, forms, is_base_form_, labels);
    }
    std::optional<GoldArguments> gold;
    if (needs_gold) gold.emplace(document, labels, labels_.referents);
    const std::optional<Entities> coreference = given_coreference(document);
    Scene scene{.document = document,
                .forms = forms,
                .labels = labels_,
                .lexicon = lexicon_,
                .hidden_fold = training ? fold_of(document) : kNoFold,
                .coreference = coreference ? &*coreference : nullptr};
    const std::vector<bool> is_predicate =
        linguistics_.predicates_of(document, forms, predicate_test_, scene.coreference);
    for (std::size_t index = 0; index < worlds.size(); ++index) {
      const Passage text = text_of_world(program_.world_unit, document, index);
      // Passages overlap, and each predicate is to be learned from once.
      scene.move_to(text.whole, training ? text.own : text.whole, is_predicate);
      scene.gold = nullptr;
      const Linguistics::Derived derived = linguistics_.define(scene);
      start(worlds[index], document, index, text);
      layers_.fill(labels, text.whole, purpose, worlds[index],
                   [this](std::string_view referent) { return labels_.number_of(referent); });
      facts_.fill(purpose, worlds[index], [&](bool is_label) -> const Scene& {
        scene.gold = is_label && gold ? &*gold : nullptr;
        return scene;
      });
    }
    return training && layers_.role() ? dropped_labels(labels, is_predicate) : DroppedLabels();
  }

  [[nodiscard]] Analysis analyse(const Document& document, std::span<const World> worlds,
                                 std::span<const Answer> answers) const override {
    std::vector<Arc> relations;
    for (std::size_t index = 0; index < worlds.size(); ++index) {
      layers_.add_relations(worlds[index], answers[index],
                            text_of_world(program_.world_unit, document, index).whole, relations);
    }
    put_in_order(relations);
    Analysis analysis = layers_.start_analysis(role_types(document, relations));
    if (has_other_cases(document)) {
      convert_cases(document, linguistics_.forms_of(document), !is_base_form_, relations);
    }
    analysis.relations = std::move(relations);
    return analysis;
  }

 private:
  [[nodiscard]] bool has_other_cases(const Document& document) const {
    return has_base_form_cases(document.format) != is_base_form_;
  }

  void convert_cases(const Document& document, const std::vector<PhraseForm>& forms,
                     bool to_base_form, std::span<Arc> relations) const {
    const bool has_classes = facts_.needs(WordClasses::kind());
    const VoicedText text{document, forms, has_classes ? &lexicon_.get<WordClasses>() : nullptr};
    (to_base_form ? to_base_form_cases : to_surface_cases)(text, relations);
  }

  // The standard cases are replaced even if the model lacks some, or a score of the output would
  // count the input's labels as answers.
  [[nodiscard]] std::vector<std::string_view> role_types(const Document& document,
                                                         std::span<const Arc> answers) const {
    std::vector<std::string_view> types(std::begin(kStandardCases), std::end(kStandardCases));
    types.insert(types.end(), labels_.cases.begin(), labels_.cases.end());
    // An open type of roles may have any constant.
    for (const Arc& relation : answers) types.push_back(relation.type);
    types.push_back(kAddedSubject);
    if (is_base_form_ && has_other_cases(document)) types.push_back(kAgentCase);
    return types;
  }

  // Arguments make entities too, so they are left out: an entity must not betray one.
  [[nodiscard]] std::optional<Entities> given_coreference(const Document& document) const {
    if (!facts_.is_given("coref")) return std::nullopt;
    std::vector<Arc> links;
    std::ranges::copy_if(document.relations, std::back_inserter(links), &Arc::is_coreference);
    return Entities(document.phrases.size(), links);
  }

  // A passage is called after its first sentence, unless it is the whole document.
  void start(World& world, const Document& document, std::size_t index, const Passage& text) const {
    world.clear();
    const Sentence* first = nullptr;
    if (program_.world_unit == WorldUnit::sentence) {
      first = &document.sentences[index];
    } else if (world_count(document) > 1) {
      first = &document.sentences[document.phrases[text.own.begin].sentence];
    }
    world.name = first != nullptr ? first->id : document.id;
    world.position = {document.file, first != nullptr ? first->line : document.first_line};
  }

  [[nodiscard]] DroppedLabels dropped_labels(std::span<const Arc> labels,
                                             const std::vector<bool>& is_predicate) const {
    DroppedLabels dropped;
    for (const Arc& relation : labels) {
      const bool is_case = !relation.is_coreference() && !relation.type.ends_with("≒");
      if (is_case && std::ranges::find(labels_.cases, relation.type) == labels_.cases.end() &&
          is_predicate[relation.source] && !layers_.is_of_others(relation.type)) {
        ++dropped[std::string(relation.type)];
      }
    }
    return dropped;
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
  bool is_base_form_;  // What the model's cases mean.
  Lexicon lexicon_;
  Linguistics linguistics_;
  const LabelSet& labels_;
  Layers layers_;
  ScoreSettings predicate_test_;
};

}  // namespace

BoundFacts<Scene> bind_facts(const Program& program) {
  BoundFacts<Scene> facts(program, all_facts(), "Japanese");
  facts.always_need(LinguisticFiles::kind());
  return facts;
}

std::unique_ptr<Mapping> make_mapping(const Model& model, std::vector<TaskSection> sections,
                                      const TaskSettings& settings) {
  const std::string label_format = take_label_format(sections);
  if (!label_format.empty()) LinguisticFiles::add_to_trained(model.program, sections);
  return std::make_unique<JapaneseMapping>(model, sections, has_base_form_cases(label_format),
                                           settings);
}

}  // namespace kumiko::japanese

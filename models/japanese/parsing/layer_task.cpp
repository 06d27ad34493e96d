#include "models/japanese/parsing/layer_task.h"

#include <fmt/core.h>

#include <array>

#include "models/bound_facts.h"
#include "models/japanese/parsing/layer.h"
#include "models/japanese/parsing/layer_scores.h"
#include "models/layers.h"

namespace kumiko::parsing {
namespace {

PredicateId decided_predicate(const LayerKind& kind, const Program& program) {
  const Fact& decided = kind.facts.back();
  const std::optional<PredicateId> id = find_hidden(program, decided.name);
  if (!id) {
    throw InputError(Code::bad_formula,
                     fmt::format("the task {} needs the hidden predicate {}, as in {}", kind.task,
                                 decided.name, decided.example));
  }
  if (program.world_unit != WorldUnit::sentence) {
    throw InputError(Code::bad_formula,
                     fmt::format("in the task {}, a world is a sentence", kind.task));
  }
  return *id;
}

class LayerMapping : public Mapping {
 public:
  LayerMapping(const LayerKind& kind, const Program& program, std::vector<TaskSection> sections,
               const TaskSettings& settings)
      : kind_(kind),
        program_(program),
        facts_(program, kind.facts, kind.task),
        decided_(decided_predicate(kind, program)),
        lexicon_(facts_.lexicon(without_label_format(sections), settings.options)) {
    facts_.give(settings.given, {});
  }

  [[nodiscard]] std::size_t world_count(const Document& document) const override {
    return document.sentences.size();
  }

  DroppedLabels fill(const Document& document, Purpose purpose,
                     std::span<World> worlds) const override {
    for (std::size_t index = 0; index < worlds.size(); ++index) {
      const Sentence& sentence = document.sentences[index];
      Scene scene{document, sentence, sentence.phrases, lexicon_};
      if (kind_.look != nullptr) kind_.look(scene);
      World& world = worlds[index];
      world.clear();
      world.name = sentence.id;
      world.position = {document.file, sentence.line};
      facts_.fill(purpose, world, [&](bool /*is_label*/) -> const Scene& { return scene; });
    }
    return {};
  }

  [[nodiscard]] Analysis analyse(const Document& document, std::span<const World> worlds,
                                 std::span<const Answer> answers) const override {
    Document result = start_like(document);
    const Table nothing;
    for (std::size_t index = 0; index < worlds.size(); ++index) {
      const Answer& answer = answers[index];
      const Table& atoms = has_answer(answer.status) ? answer.atoms[decided_] : nothing;
      SentenceParse parse(document, document.sentences[index]);
      kind_.apply({worlds[index], program_, decided_, atoms, result}, parse);
      append_sentence(parse, document.sentences[index], result);
    }
    const bool keeps_phrases = kind_.layer != Layer::words && kind_.layer != Layer::phrases;
    if (keeps_phrases) result.relations = document.relations;
    return {.parse = std::make_shared<Document>(std::move(result))};
  }

 private:
  static std::vector<TaskSection>& without_label_format(std::vector<TaskSection>& sections) {
    std::ignore = take_label_format(sections);
    return sections;
  }

  const LayerKind& kind_;
  const Program& program_;
  BoundFacts<Scene> facts_;
  PredicateId decided_;
  Lexicon lexicon_;
};

class LayerTask : public Task {
 public:
  explicit LayerTask(LayerKind kind) : kind_(std::move(kind)) {}

  [[nodiscard]] std::string_view name() const override { return kind_.task; }
  [[nodiscard]] bool reads(std::string_view format) const override { return format == "knp"; }
  [[nodiscard]] std::vector<SuppliedPredicate> supplied() const override {
    return supplied_by(kind_.facts);
  }
  [[nodiscard]] std::vector<TaskOption> options() const override {
    std::vector<TaskOption> options;
    for (const ResourceKind* kind : resources_of(kind_.facts)) {
      options.insert(options.end(), kind->options.begin(), kind->options.end());
    }
    return options;
  }
  [[nodiscard]] std::vector<TaskOption> scorer_options() const override { return {}; }

  [[nodiscard]] std::vector<TaskSection> prepare(const Model& model,
                                                 std::span<const Document> training,
                                                 std::vector<TaskSection> kept,
                                                 const TaskSettings& settings) const override {
    refuse_others(settings.options, options());
    return BoundFacts(model.program, kind_.facts, kind_.task)
        .prepare(training, std::move(kept), settings.options, model.globals);
  }

  [[nodiscard]] std::unique_ptr<Mapping> map(const Model& model,
                                             std::span<const TaskSection> sections,
                                             const TaskSettings& settings) const override {
    return std::make_unique<LayerMapping>(kind_, model.program,
                                          std::vector(sections.begin(), sections.end()), settings);
  }

  [[nodiscard]] std::unique_ptr<Scorer> scorer(const NamedValues& options) const override {
    refuse_others(options, {});
    return make_layer_scorer(kind_.layer);
  }

 private:
  void refuse_others(const NamedValues& given, const std::vector<TaskOption>& known) const {
    for (const auto& [name, value] : given) {
      if (std::ranges::count(known, name, &TaskOption::name) > 0) continue;
      throw UsageError(fmt::format("{} does not apply to the task {}", option(name), kind_.task));
    }
  }

  LayerKind kind_;
};

}  // namespace

int Decision::number(std::size_t atom, std::size_t argument, int least, int most) const {
  const Value value = atoms_[atom][argument];
  if (value >= least && value <= most) return static_cast<int>(value);
  throw InputError(world_.position,
                   fmt::format("the answer has {}, which has no place in this sentence",
                               world_.spell_atom(predicate_, atoms_[atom])),
                   Code::bad_formula);
}

std::span<const Task* const> layer_tasks() {
  static const LayerTask words(words_layer());
  static const LayerTask tags(tags_layer());
  static const LayerTask phrases(phrases_layer());
  static const LayerTask names(names_layer());
  static const LayerTask dependencies(dependencies_layer());
  static const std::array<const Task*, kLayers> tasks{&words, &tags, &phrases, &names,
                                                      &dependencies};
  return tasks;
}

}  // namespace kumiko::parsing

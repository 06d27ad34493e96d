#include "models/japanese/mapping.h"

#include <cstdlib>
#include <tuple>

#include "models/folded_counts.h"
#include "models/japanese/facts.h"
#include "models/japanese/scorer.h"

namespace kumiko::japanese {
namespace {

// A fact, and the program's predicate that it fills.
struct Binding {
  const Fact* fact;
  PredicateId id;
};

// The compiler has checked the supplied predicates, but not the hidden ones. The names of symbolic
// types are the formulas' own business.
void check_types(const Program& program, const Predicate& predicate, const Fact& fact) {
  std::vector<TypeId> wanted;
  std::string spelt;
  constexpr TypeId kSymbolic = kDoubleType + 1;
  for_each_piece(fact.types, " ", [&](std::string_view type) {
    wanted.push_back(type == "Int" ? kIntType : type == "Double" ? kDoubleType : kSymbolic);
    spelt.append(spelt.empty() ? "" : " x ").append(type);
  });
  if (std::ranges::equal(predicate.types, wanted, {},
                         [=](TypeId type) { return std::min(type, kSymbolic); })) {
    return;
  }
  throw InputError(program.sources.report(
      predicate.location, "error",
      "for Japanese text, '" + predicate.name + "' must have the types " + spelt));
}

std::vector<Binding> bind_facts(const Program& program) {
  std::vector<Binding> bindings;
  for (const Fact& fact : all_facts()) {
    const std::optional<PredicateId> id = program.find_predicate(fact.name);
    if (!id) continue;
    const Predicate& predicate = program.predicates[*id];
    if (predicate.kind != fact.kind) continue;
    if (fact.kind == PredicateKind::hidden) {
      check_types(program, predicate, fact);
    } else if (!predicate.supplied || !predicate.used) {
      continue;
    }
    bindings.push_back({&fact, *id});
  }
  return bindings;
}

class JapaneseMapping : public Mapping {
 public:
  JapaneseMapping(const Program& program, std::vector<TaskSection>& sections,
                  const TaskSettings& settings)
      : program_(program),
        bindings_(bind_facts(program)),
        labels_(program),
        given_(checked(settings.given)),
        lexicon_(needed_resources(program), sections, program, settings.options, nullptr) {
    if (is_given("isPred")) predicate_test_.predicates = PredicateChoice::annotated;
  }

  [[nodiscard]] std::size_t world_count(const Document& document) const override {
    return by_sentence() ? document.sentences.size() : 1;
  }

  DroppedLabels fill(const Document& document, Purpose purpose,
                     std::span<World> worlds) const override {
    const bool training = purpose == Purpose::training;
    const std::vector<PhraseForm> forms = phrase_forms(document);
    std::optional<GoldArguments> gold;
    if (training || gives_hidden_atoms()) gold.emplace(document, labels_.referents);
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
      for (const Binding& binding : bindings_) {
        const bool is_label = binding.fact->kind != PredicateKind::observed;
        scene.gold = is_label && gold ? &*gold : nullptr;
        add_atoms(binding, scene, !is_label || training, worlds[index]);
      }
      worlds[index].finish();
    }
    return training ? dropped_labels(document) : DroppedLabels();
  }

  [[nodiscard]] Analysis analyse(const Document& document, std::span<const World> worlds,
                                 std::span<const Answer> answers) const override {
    const std::optional<PredicateId> role = program_.find_predicate("role");
    if (!role || program_.predicates[*role].kind != PredicateKind::hidden) {
      throw InputError(
          "error: the analysis of Japanese text is the hidden predicate role: Int x Int x Role, "
          "and the formulas have none");
    }
    Analysis analysis;
    for (std::size_t index = 0; index < worlds.size(); ++index) {
      if (!has_answer(answers[index].status)) continue;
      const Table& atoms = answers[index].atoms[*role];
      std::size_t among_all = 0;  // The marginals are in the same order.
      for (std::size_t row = 0; row < atoms.size(); ++row) {
        analysis.relations.push_back(
            relation_of(worlds[index], *role, atoms[row], phrases_of(document, index)));
        if (answers[index].marginals.empty()) continue;
        const Marginals& marginals = answers[index].marginals[*role];
        while (!std::ranges::equal(marginals.atoms[among_all], atoms[row])) ++among_all;
        analysis.relations.back().confidence = marginals.probabilities[among_all];
      }
    }
    put_in_order(analysis.relations);
    if (is_given("coref")) {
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

  [[nodiscard]] std::vector<std::string> checked(const std::vector<std::string>& given) const {
    std::vector<std::string> offered = {"isPred", "coref"};
    for (const Binding& binding : bindings_) {
      if (binding.fact->kind == PredicateKind::hidden) offered.emplace_back(binding.fact->name);
    }
    for (const std::string& name : given) {
      if (std::ranges::find(offered, name) != offered.end()) continue;
      std::string message = "--given cannot open '" + name + "'; for this model it takes";
      for (const std::string& known : offered) message.append(" ").append(known);
      throw UsageError(message);
    }
    return given;
  }

  [[nodiscard]] bool is_given(std::string_view name) const {
    return std::ranges::find(given_, name) != given_.end();
  }

  [[nodiscard]] bool is_fixed(const Binding& binding) const {
    return binding.fact->kind == PredicateKind::hidden && is_given(binding.fact->name);
  }

  [[nodiscard]] bool gives_hidden_atoms() const {
    return std::ranges::any_of(bindings_,
                               [&](const Binding& binding) { return is_fixed(binding); });
  }

  // Arguments make entities too, so they are left out: an entity must not betray one.
  [[nodiscard]] std::optional<Entities> given_coreference(const Document& document) const {
    if (!is_given("coref")) return std::nullopt;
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

  void add_atoms(const Binding& binding, const Scene& scene, bool listed, World& world) const {
    Facts& facts = world[binding.id];
    const auto fill = [&](Table& table) {
      AtomWriter out(world, program_.predicates[binding.id], table, scene.phrases);
      binding.fact->fill(scene, out);
    };
    facts.listed = listed;
    facts.given = is_fixed(binding);
    if (facts.listed) fill(facts.atoms);
    if (facts.given) fill(facts.known_true);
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
      throw InputError(world.position, "the answer " + world.spell_atom(role, atom) +
                                           " names a phrase that is not there; keep it out of the "
                                           "domain of role");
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
  std::vector<Binding> bindings_;
  LabelSet labels_;
  std::vector<std::string> given_;
  Lexicon lexicon_;
  ScoreSettings predicate_test_;
};

}  // namespace

std::vector<const ResourceKind*> needed_resources(const Program& program) {
  std::vector<const ResourceKind*> kinds;
  for (const Binding& binding : bind_facts(program)) {
    if (binding.fact->needs != nullptr) kinds.push_back(binding.fact->needs);
  }
  return kinds;
}

std::unique_ptr<Mapping> make_mapping(const Program& program, std::vector<TaskSection> sections,
                                      const TaskSettings& settings) {
  return std::make_unique<JapaneseMapping>(program, sections, settings);
}

}  // namespace kumiko::japanese

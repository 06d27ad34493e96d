#include "models/japanese/linguistics.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "models/bound_facts.h"
#include "models/folds.h"
#include "models/world_text.h"

namespace kumiko::japanese {
namespace {

constexpr DefinedName kIsPred{"isPred", "Int"};

bool uses_fact(const Program& program, std::string_view name) {
  const std::optional<PredicateId> id = program.find_predicate(name);
  if (!id) return false;
  const Predicate& fact = program.predicates[*id];
  return fact.kind == PredicateKind::observed && fact.supplied && fact.used && !fact.layer;
}

// A definition is worked out before a world is made and before training has counted anything. So it
// can read neither a table that is added to worlds, nor a label, nor a count.
bool is_known_early(const Predicate& predicate) {
  if (predicate.kind == PredicateKind::label) return false;
  if (predicate.kind != PredicateKind::observed || predicate.layer) return true;
  if (!predicate.supplied) return false;
  const ResourceKind* needs = std::ranges::find(all_facts(), predicate.name, &Fact::name)->needs;
  return needs == nullptr || !needs->counted;
}

}  // namespace

std::vector<std::string> followed_definitions() {
  std::vector<std::string> names;
  for (const DefinedName& one : {kIsPred, kSaliencePoints, kSalienceFading}) {
    names.emplace_back(one.name);
  }
  for (const DefinedName& list : kWordLists) names.emplace_back(list.name);
  return names;
}

// Some definitions, and the task's facts that they read.
struct Linguistics::Rules {
  explicit Rules(std::unique_ptr<Definitions> compiled)
      : definitions(std::move(compiled)), facts(definitions->program(), all_facts(), "Japanese") {}

  [[nodiscard]] DefinedTable table(const Definitions::Result& result,
                                   const DefinedName& name) const {
    const std::optional<PredicateId> id = definitions->program().find_predicate(name.name);
    return id ? result[*id] : DefinedTable();
  }

  std::unique_ptr<Definitions> definitions;
  BoundFacts<Scene> facts;
};

Linguistics::Linguistics(const Program& program, const World* globals, const Lexicon& lexicon)
    : program_(program),
      lexicon_(lexicon),
      labels_(program),
      layers_(program, kReferents, labels_.cases),
      has_salience_(uses_fact(program, "salience")) {
  std::vector<DefinedName> wanted;
  std::ranges::copy_if(kDefinedFacts, std::back_inserter(wanted),
                       [&](const DefinedName& fact) { return uses_fact(program, fact.name); });
  if (has_salience_) wanted.insert(wanted.end(), {kSaliencePoints, kSalienceFading});
  differs_by_world_ = !wanted.empty();
  wanted.insert(wanted.end(), kWordLists.begin(), kWordLists.end());
  const auto& files = lexicon.get<LinguisticFiles>();
  shipped_ = std::make_unique<Rules>(files.define(wanted));
  if (has_salience_) own_points_ = own_rules(kSaliencePoints, globals);
  if (files.follows_own_predicates()) own_predicates_ = own_rules(kIsPred, globals);
  read_lists(globals);
  lists_.is_of_first_release = files.is_of_first_release();
}

Linguistics::~Linguistics() = default;

std::unique_ptr<Linguistics::Rules> Linguistics::own_rules(const DefinedName& name,
                                                           const World* globals) {
  const std::optional<PredicateId> id = find_defined(program_, name);
  if (!id) return nullptr;
  auto definitions = std::make_unique<Definitions>(program_, std::span(&*id, 1), globals);
  for (const Predicate& read : definitions->program().predicates) {
    if (!read.used || is_known_early(read)) continue;
    throw InputError(program_.sources.diagnose(
        program_.predicates[*id].location, Severity::error, Code::bad_formula,
        fmt::format("the task's facts and labels cannot follow this '{}', as it reads '{}'; define "
                    "it from facts that are not counted in training and from tables of {}, or give "
                    "it another name",
                    name.name, read.name, option("global"))));
  }
  return std::make_unique<Rules>(std::move(definitions));
}

// A list is the same for every text, so it is read from a world without one.
void Linguistics::read_lists(const World* globals) {
  const auto no_text = [](World&) {};
  const auto shipped = shipped_->definitions->derive(no_text);
  std::vector<std::unique_ptr<Rules>> own;
  std::vector<std::unique_ptr<Definitions::Result>> results;
  const auto list = [&](const DefinedName& name) {
    std::unique_ptr<Rules> rules = own_rules(name, globals);
    if (!rules) return shipped_->table(*shipped, name);
    results.push_back(rules->definitions->derive(no_text));
    return own.emplace_back(std::move(rules))->table(*results.back(), name);
  };
  lists_ = WordLists(list);
  if (!has_salience_) return;
  const Table& rows = *list(kSalienceFading).rows;
  if (!rows.empty()) fading_ = {to_real(rows[0][0]), to_real(rows[0][1])};
  if (rows.size() == 1 && fading_.share_kept >= 0 && fading_.share_kept <= 1) return;
  throw InputError(Code::bad_formula,
                   "salienceFading must have exactly one fact, whose first number is from 0 to 1; "
                   "to replace the shipped one, write 'without fading;' before yours");
}

std::unique_ptr<Definitions::Result> Linguistics::derive(const Rules& rules,
                                                         const Scene& scene) const {
  return rules.definitions->derive([&](World& world) {
    world.name = scene.document.id;
    if (&rules != shipped_.get()) {
      layers_.fill(scene.document.relations, scene.phrases, Purpose::inference, world,
                   [&](std::string_view referent) { return labels_.number_of(referent); });
    }
    rules.facts.fill(Purpose::inference, world, [&](bool) -> const Scene& { return scene; });
  });
}

Linguistics::Derived Linguistics::define(Scene& scene) const {
  Derived derived;
  if (!differs_by_world_) return derived;
  scene.defined = {.fading = fading_};
  derived.shipped = derive(*shipped_, scene);
  for (std::size_t i = 0; i < kDefinedFacts.size(); ++i) {
    scene.defined.facts[i] = shipped_->table(*derived.shipped, kDefinedFacts[i]);
  }
  scene.defined.salience_points = shipped_->table(*derived.shipped, kSaliencePoints);
  if (own_points_) {
    derived.own = derive(*own_points_, scene);
    scene.defined.salience_points = own_points_->table(*derived.own, kSaliencePoints);
  }
  return derived;
}

std::vector<bool> Linguistics::predicates_of(const Document& document,
                                             const std::vector<PhraseForm>& forms,
                                             const ScoreSettings& standard,
                                             const Entities* coreference) const {
  std::vector<bool> predicates(forms.size());
  for (int i = 0; i < std::ssize(forms); ++i) {
    predicates[i] = is_scored_predicate(document, i, standard);
  }
  if (!own_predicates_) return predicates;
  // The definition may read facts such as `dep`, which here cover the standard predicates.
  std::vector<bool> defined(forms.size());
  Scene scene{.document = document,
              .forms = forms,
              .labels = labels_,
              .lexicon = lexicon_,
              .hidden_fold = kNoFold,
              .coreference = coreference};
  for (std::size_t index = 0; index < count_worlds(program_.world_unit, document); ++index) {
    const Passage text = text_of_world(program_.world_unit, document, index);
    scene.move_to(text.whole, text.whole, predicates);
    const Derived derived = define(scene);
    const auto result = derive(*own_predicates_, scene);
    for (const Value number : own_predicates_->table(*result, kIsPred).rows->cells()) {
      if (number < 0 || number >= text.whole.size()) continue;
      const int phrase = text.whole.begin + static_cast<int>(number);
      if (text.own.contains(phrase)) defined[phrase] = true;
    }
  }
  return defined;
}

}  // namespace kumiko::japanese

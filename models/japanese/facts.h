#pragma once

// The predicates that the Japanese task supplies. Each facts_*.cpp has a table of them on one
// theme, and facts.cpp lists the tables. A fact describes the text; it never scores or constrains.

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "models/japanese/labels.h"
#include "models/japanese/text.h"
#include "models/lexicon.h"

namespace kumiko::japanese {

// Facts about two phrases exist only up to this many phrases apart, which keeps their number
// linear in the length of the text.
inline constexpr int kPairReach = 100;

// All that the facts of one world are made from. Phrases have the document's numbers here.
struct Scene {
  const Document& document;
  const std::vector<PhraseForm>& forms;
  const LabelSet& labels;
  const Lexicon& lexicon;
  IndexRange phrases;           // The world's.
  std::vector<int> predicates;  // Those of them that isPred holds of.
  int hidden_fold;              // For FoldedCounts::find().
  const Entities* coreference;  // Null unless it is given.
  const GoldArguments* gold;    // Null but for the labels of a training document.

  [[nodiscard]] IndexRange sentence_of(int phrase) const {
    return document.sentences[document.phrases[phrase].sentence].phrases;
  }
  // The phrases of p's sentence that are within reach of it, p among them.
  [[nodiscard]] IndexRange neighbours(int p) const {
    const IndexRange sentence = sentence_of(p);
    return {std::max(sentence.begin, p - kPairReach), std::min(sentence.end, p + kPairReach + 1)};
  }
  // Those, and the world's earlier phrases within reach.
  [[nodiscard]] IndexRange context(int p) const {
    return {std::max(phrases.begin, p - kPairReach), neighbours(p).end};
  }
};

// A phrase as an argument of an atom. A world numbers its phrases from 0.
struct At {
  int phrase;
};

// Adds atoms of one predicate to a world.
class AtomWriter {
 public:
  AtomWriter(World& world, const Predicate& predicate, Table& table, IndexRange phrases)
      : world_(world), types_(predicate.types), table_(table), first_phrase_(phrases.begin) {}

  // Each argument is an At, a Filler, an integer, a double or a constant's text. The atom is left
  // out if a closed type lacks one of its constants.
  template <class... Arguments>
  void add(const Arguments&... arguments) {
    std::array<Value, sizeof...(Arguments)> row{};
    std::size_t column = 0;
    const auto put = [&](const auto& argument) {
      const std::optional<Value> value = value_of(argument, types_[column]);
      row[column++] = value.value_or(0);
      return value.has_value();
    };
    if ((put(arguments) && ...)) table_.add(row);
  }

 private:
  [[nodiscard]] std::optional<Value> value_of(At at, TypeId /*type*/) const {
    return at.phrase - first_phrase_;
  }
  [[nodiscard]] std::optional<Value> value_of(const Filler& filler, TypeId type) const {
    if (filler.phrase == kNoIndex) return referent_number(filler.referent);
    return value_of(At{filler.phrase}, type);
  }
  static std::optional<Value> value_of(int number, TypeId /*type*/) { return number; }
  static std::optional<Value> value_of(double real, TypeId /*type*/) { return from_real(real); }
  std::optional<Value> value_of(std::string_view text, TypeId type) {
    return world_.constant(type, text);
  }

  World& world_;
  const std::vector<TypeId>& types_;
  Table& table_;
  int first_phrase_;
};

using FactFunction = std::function<void(const Scene& scene, AtomWriter& out)>;

struct Fact {
  std::string_view name;
  std::string_view types;  // Separated by spaces.
  std::string_view description;
  std::string_view example;
  FactFunction fill;
  const ResourceKind* needs = nullptr;
  // `label` for what only gold formulas read; `hidden` for the gold atoms of a predicate that the
  // formulas declare. Only these two kinds may read Scene::gold or the document's relations.
  PredicateKind kind = PredicateKind::observed;
};

// Fills a fact with `add(scene, phrase, out)` for each phrase of the world.
template <class Add>
FactFunction each_phrase(Add add) {
  return [add](const Scene& scene, AtomWriter& out) {
    for (int i = scene.phrases.begin; i < scene.phrases.end; ++i) add(scene, i, out);
  };
}

// A fact name(i, value(scene, i)) that every phrase has.
template <class Function>
FactFunction phrase_value(Function value) {
  return each_phrase(
      [value](const Scene& scene, int i, AtomWriter& out) { out.add(At{i}, value(scene, i)); });
}

// A fact name(i) that holds where test(scene, i).
template <class Test>
FactFunction phrase_test(Test test) {
  return each_phrase([test](const Scene& scene, int i, AtomWriter& out) {
    if (test(scene, i)) out.add(At{i});
  });
}

// The same two, for functions of a PhraseForm or its members.
template <class Function>
FactFunction form_value(Function value) {
  return each_phrase([value](const Scene& scene, int i, AtomWriter& out) {
    out.add(At{i}, std::invoke(value, scene.forms[i]));
  });
}
template <class Test>
FactFunction form_test(Test test) {
  return phrase_test(
      [test](const Scene& scene, int i) { return std::invoke(test, scene.forms[i]); });
}

[[nodiscard]] std::vector<Fact> word_facts();
[[nodiscard]] std::vector<Fact> syntax_facts();
[[nodiscard]] std::vector<Fact> ending_facts();
[[nodiscard]] std::vector<Fact> discourse_facts();
[[nodiscard]] std::vector<Fact> context_facts();
[[nodiscard]] std::vector<Fact> preference_facts();
[[nodiscard]] std::vector<Fact> frame_facts();
[[nodiscard]] std::vector<Fact> label_facts();

[[nodiscard]] const std::vector<Fact>& all_facts();

}  // namespace kumiko::japanese

#pragma once

// Reads a text as a model's formulas say it should be read. The task's own formula files define
// modalities, honorifics, persons, word lists and the points of salience. Where the model defines
// the lists, the points or isPred itself, all facts, labels and counts follow its definition.

#include <memory>
#include <optional>
#include <vector>

#include "models/japanese/facts.h"
#include "models/japanese/linguistic_files.h"
#include "models/japanese/scorer.h"
#include "models/japanese/voices.h"
#include "models/layers.h"

namespace kumiko::japanese {

// For Task::definitions_read().
[[nodiscard]] std::vector<std::string> followed_definitions();

// Threads may share it. The program and the lexicon must outlive it.
class Linguistics {
 public:
  // Keeps alive the tables that define() has put into a Scene.
  struct Derived {
    std::unique_ptr<Definitions::Result> shipped;
    std::unique_ptr<Definitions::Result> own;
  };

  // The lexicon holds LinguisticFiles. Throws InputError.
  Linguistics(const Program& program, const World* globals, const Lexicon& lexicon);
  explicit Linguistics(const ResourceInput& input)
      : Linguistics(input.program, input.globals, input.lexicon) {}
  ~Linguistics();

  [[nodiscard]] const LabelSet& labels() const { return labels_; }
  [[nodiscard]] std::vector<PhraseForm> forms_of(const Document& document) const {
    return phrase_forms(document, lists_);
  }

  // By phrase, whether isPred holds: as the model defines it, or else as `standard` says.
  [[nodiscard]] std::vector<bool> predicates_of(const Document& document,
                                                const std::vector<PhraseForm>& forms,
                                                const ScoreSettings& standard = {},
                                                const Entities* coreference = nullptr) const;

  // Gives a world's scene the tables that its facts are copied or made from.
  [[nodiscard]] Derived define(Scene& scene) const;

 private:
  struct Rules;

  [[nodiscard]] std::unique_ptr<Rules> own_rules(const DefinedName& name, const World* globals);
  [[nodiscard]] std::unique_ptr<Definitions::Result> derive(const Rules& rules,
                                                            const Scene& scene) const;
  void read_lists(const World* globals);

  const Program& program_;
  const Lexicon& lexicon_;
  LabelSet labels_;
  Layers layers_;
  bool has_salience_;
  bool differs_by_world_ = false;  // Whether `shipped_` has more than lists.
  std::unique_ptr<Rules> shipped_;
  // Both are null unless the model defines that predicate.
  std::unique_ptr<Rules> own_points_;
  std::unique_ptr<Rules> own_predicates_;
  WordLists lists_;
  Fading fading_;
};

}  // namespace kumiko::japanese

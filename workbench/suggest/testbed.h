#pragma once

// Models with data that they have not learned from, on which formulas are tried at test time.

#include <deque>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "runtime/data/plain_atoms.h"
#include "workbench/balance/held_records.h"

namespace kumiko::suggestion {

// The hidden predicates that suggested formulas may speak of.
[[nodiscard]] std::vector<PredicateId> searched_predicates(const Program& program);

// By searched predicate, sorted. They are text, which all models spell alike.
using WorldAtoms = std::vector<std::vector<PlainAtom>>;

// The answers to one document or plain world.
struct Outcome {
  Status status = Status::optimal;  // The worst among its worlds.
  // The headline measure and the searched predicates' atoms. Each has one Tally, or in a graph one
  // for each node that is scored.
  std::vector<Tally> scores;
  std::vector<Tally> atom_scores;
  std::vector<WorldAtoms> atoms;  // By world.
};

// One of the formulas that the testbed has on offer, in use.
struct Setting {
  std::size_t formula = 0;
  double penalty = 0;  // For breaking it once. It is infinite for a hard formula.
};

class Testbed {
 public:
  struct Fold {
    std::string bytes;  // Of the model without any formulas on offer.
    Data data;
    LoadedModel model;
    std::unique_ptr<HeldRecords> held;
    Judge judge;
    std::vector<Factor> offered;  // For each formula, its weighted and then its hard form.
  };

  Testbed(std::vector<std::string> with, NamedValues scorer_options, InferenceOptions options)
      : with_(std::move(with)), scorer_options_(std::move(scorer_options)), options_(options) {}

  // The records of `data`, which is in memory, follow those of earlier folds.
  void add_fold(LoadedModel model, const Data& data);
  // Compiles each model again with a file that has two factors for each formula, named by
  // offered_name(). This takes the place of earlier offers.
  void offer(const std::string& text, std::size_t formulas);
  [[nodiscard]] static std::string offered_name(std::size_t formula, bool is_hard);

  // The outcomes of the records, whose numbers are in rising order.
  [[nodiscard]] std::vector<Outcome> solve(std::span<const Setting> settings, double shift,
                                           std::span<const std::size_t> records);
  [[nodiscard]] std::vector<Outcome> solve_all(std::span<const Setting> settings, double shift);
  // See ShiftedInference. It goes by the last answers.
  [[nodiscard]] double typical_score() const;

  [[nodiscard]] const std::deque<Fold>& folds() const { return folds_; }
  [[nodiscard]] std::size_t record_count() const { return places_.size(); }
  [[nodiscard]] std::size_t gold_atom_count() const { return gold_atom_count_; }
  // By record. These have only their atoms.
  [[nodiscard]] std::span<const Outcome> gold() const { return gold_; }
  [[nodiscard]] const Program& program_of(std::size_t record) const {
    return places_[record].fold->model.program();
  }
  [[nodiscard]] const Record& record(std::size_t record) const;

 private:
  struct Place {
    Fold* fold;
    std::size_t index;
  };

  void read_worlds(Fold& fold) const;
  void read_gold(const Fold& fold);
  [[nodiscard]] Outcome outcome_of(std::size_t number) const;

  std::vector<std::string> with_;
  NamedValues scorer_options_;
  InferenceOptions options_;
  std::vector<std::string> searched_;
  std::deque<Fold> folds_;
  std::vector<Place> places_;  // By record.
  std::vector<Outcome> gold_;
  std::size_t gold_atom_count_ = 0;
};

}  // namespace kumiko::suggestion

#include "workbench/suggest/testbed.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "engine/learn/parallel.h"
#include "runtime/formats/atoms_scorer.h"
#include "runtime/load_model.h"
#include "workbench/compare/graph_division.h"
#include "workbench/suggest/sample.h"

namespace kumiko::suggestion {
namespace {

std::vector<PlainAtom> sorted_atoms(const Predicate& predicate, const World& world,
                                    const Table& table) {
  std::vector<PlainAtom> atoms = plain_atoms(predicate, world, table);
  std::ranges::sort(atoms);
  return atoms;
}

Tally tally_sorted(const std::vector<PlainAtom>& gold, const std::vector<PlainAtom>& found) {
  const auto is_gold = [&](const PlainAtom& atom) {
    return std::ranges::binary_search(gold, atom);
  };
  return {std::ranges::count_if(found, is_gold), std::ssize(found), std::ssize(gold)};
}

// Intervals come from drawing a graph's nodes again, so each has a tally of its own. Atoms of nodes
// without a label are neither right nor wrong, and are dropped.
void score_nodes(const GraphPart& part, const WorldAtoms& gold, Outcome& outcome) {
  GraphPart known{.labelled = part.labelled};
  std::ranges::copy(part.given, std::back_inserter(known.labelled));
  outcome.scores.resize(part.labelled.size());
  for (std::size_t i = 0; i < gold.size(); ++i) {
    std::vector<PlainAtom>& atoms = outcome.atoms[0][i];
    const auto right = atoms_by_node(part, gold[i]);
    const auto found = atoms_by_node(known, std::exchange(atoms, {}));
    for (std::size_t node = 0; node < found.size(); ++node) {
      if (node < right.size()) outcome.scores[node] += tally_sorted(right[node], found[node]);
      std::ranges::copy(found[node], std::back_inserter(atoms));
    }
    std::ranges::sort(atoms);
  }
  outcome.atom_scores = outcome.scores;
}

// Adds formulas to a program for as long as it lives. No plan of the program may outlive it.
class AddedFactors {
 public:
  AddedFactors(Program& program, const std::vector<Factor>& offered,
               std::span<const Setting> settings)
      : factors_(program.factors), own_count_(factors_.size()) {
    for (const auto& [formula, penalty] : settings) {
      const bool is_hard = std::isinf(penalty);
      Factor& factor = factors_.emplace_back(offered[2 * formula + (is_hard ? 1 : 0)]);
      if (!is_hard) factor.scale = {.type = kDoubleType, .value = from_real(-penalty)};
    }
  }
  AddedFactors(const AddedFactors&) = delete;
  AddedFactors& operator=(const AddedFactors&) = delete;
  ~AddedFactors() { factors_.resize(own_count_); }

 private:
  std::vector<Factor>& factors_;
  std::size_t own_count_;
};

}  // namespace

std::vector<PredicateId> searched_predicates(const Program& program) {
  std::vector<PredicateId> ids;
  for (PredicateId id = 0; id < program.predicates.size(); ++id) {
    const Predicate& predicate = program.predicates[id];
    if (predicate.kind == PredicateKind::hidden && !predicate.auxiliary &&
        predicate.types.size() <= kMostHiddenArguments &&
        std::ranges::count(predicate.types, kDoubleType) == 0) {
      ids.push_back(id);
    }
  }
  return ids;
}

void Testbed::add_fold(LoadedModel model, const Data& data) {
  searched_.clear();
  for (const PredicateId id : searched_predicates(model.program())) {
    searched_.push_back(model.program().predicates[id].name);
  }
  Fold& fold = folds_.emplace_back(Fold{model_bytes(model), data, std::move(model)});
  read_worlds(fold);
  read_gold(fold);
  for (std::size_t i = 0; i < fold.held->records().size(); ++i) places_.push_back({&fold, i});
}

void Testbed::read_worlds(Fold& fold) const {
  fold.held = std::make_unique<HeldRecords>(fold.model, fold.data, with_);
  fold.judge = fold.held->codec().judge(scorer_options_);
}

// A task gives gold atoms only to worlds that are filled for training.
void Testbed::read_gold(const Fold& fold) {
  const std::span<const Record> records = fold.held->records();
  const Program& program = fold.model.program();
  gold_.resize(gold_.size() + records.size());
  const std::span<Outcome> gold = std::span(gold_).last(records.size());
  for_each_index(records.size(), [&](std::size_t i) {
    Record labelled;
    const bool has_task = fold.data.format->task() != nullptr;
    if (has_task) {
      labelled.in_memory = &records[i].document();
      Findings ignored;
      fold.held->codec().fill(labelled, LabelUse::training, fold.model.model->vocabulary, ignored);
    }
    for (const World& world : (has_task ? labelled : records[i]).worlds()) {
      WorldAtoms& atoms = gold[i].atoms.emplace_back();
      for (const PredicateId id : searched_predicates(program)) {
        atoms.push_back(sorted_atoms(program.predicates[id], world, world[id].atoms));
      }
    }
  });
  for (const Outcome& record : gold) {
    for (const WorldAtoms& world : record.atoms) {
      for (const std::vector<PlainAtom>& atoms : world) gold_atom_count_ += atoms.size();
    }
  }
}

std::string Testbed::offered_name(std::size_t formula, bool is_hard) {
  return fmt::format("kumikoOffers{}{}", formula, is_hard ? "Hard" : "Weighted");
}

void Testbed::offer(const std::string& text, std::size_t formulas) {
  for_each_job(folds_.size(), [&](std::size_t i) {
    Fold& fold = folds_[i];
    ModelRequest request{.files = {"<trained>", "<suggested>"}, .settings = fold.model.settings};
    request.contents["<trained>"] = fold.bytes;
    request.contents["<suggested>"] = text;
    fold.held.reset();
    fold.model = load_model(request, fold.model.format);
    read_worlds(fold);
    std::vector<Factor>& factors = fold.model.model->program.factors;
    fold.offered.clear();
    for (std::size_t form = 0; form < 2 * formulas; ++form) {
      const auto factor =
          std::ranges::find(factors, offered_name(form / 2, form % 2 == 1), &Factor::name);
      fold.offered.push_back(std::move(*factor));
      factors.erase(factor);
    }
  });
}

std::vector<Outcome> Testbed::solve(std::span<const Setting> settings, double shift,
                                    std::span<const std::size_t> records) {
  std::vector<Outcome> outcomes(records.size());
  for (std::size_t begin = 0, end = 0; begin < records.size(); begin = end) {
    Fold& fold = *places_[records[begin]].fold;
    while (end < records.size() && places_[records[end]].fold == &fold) ++end;
    const AddedFactors added(fold.model.model->program, fold.offered, settings);
    const ShiftedInference inference(*fold.model.model, options_);
    for_each_index(end - begin, [&](std::size_t i) {
      fold.held->solve(inference, shift, places_[records[begin + i]].index);
      outcomes[begin + i] = outcome_of(records[begin + i]);
    });
  }
  return outcomes;
}

std::vector<Outcome> Testbed::solve_all(std::span<const Setting> settings, double shift) {
  std::vector<std::size_t> records(record_count());
  std::iota(records.begin(), records.end(), 0);
  return solve(settings, shift, records);
}

Outcome Testbed::outcome_of(std::size_t number) const {
  const Fold& fold = *places_[number].fold;
  const Record& record = this->record(number);
  const Program& program = fold.model.program();
  const std::vector<WorldAtoms>& gold = gold_[number].atoms;
  Outcome outcome;
  Tally of_atoms;
  for (std::size_t at = 0; at < record.worlds().size(); ++at) {
    const Answer& answer = record.answers()[at];
    outcome.status = std::max(outcome.status, answer.status);
    auto& atoms = outcome.atoms.emplace_back();
    for (const std::string& name : searched_) {
      const PredicateId id = program.find_predicate(name).value();
      atoms.push_back(sorted_atoms(program.predicates[id], record.worlds()[at], answer.atoms[id]));
      of_atoms += tally_sorted(gold[at][atoms.size() - 1], atoms.back());
    }
  }
  if (fold.data.part != nullptr) {
    score_nodes(*fold.data.part, gold[0], outcome);
  } else {
    outcome.scores = {fold.judge.score(record)[fold.judge.blank.headline]};
    outcome.atom_scores = {of_atoms};
  }
  return outcome;
}

double Testbed::typical_score() const {
  const Fold& fold = folds_.front();
  return ShiftedInference(*fold.model.model, options_).typical_score(fold.held->records());
}

const Record& Testbed::record(std::size_t record) const {
  return places_[record].fold->held->records()[places_[record].index];
}

}  // namespace kumiko::suggestion

#include "workbench/compare/gathering.h"

#include <algorithm>

namespace kumiko {
namespace {

void add_seconds(std::optional<double>& total, std::optional<double> more) {
  if (more) total = total.value_or(0) + *more;
}

// Adds a fold's marks to those of all documents, among which its own start at `first`.
void add_marks(const Marks& marks, std::size_t first, ScoreSheet& scores,
               std::vector<AtomTallies>& atoms) {
  if (scores.measures.empty()) {
    scores = {marks.scores.settings, marks.scores.measures, marks.scores.headline};
    scores.by_document.resize(atoms.size());
  }
  add_tallies(scores.total, marks.scores.total);
  for (std::size_t i = 0; i < marks.scores.by_document.size(); ++i) {
    add_tallies(scores.by_document[first + i], marks.scores.by_document[i]);
    for (const auto& [key, tally] : marks.atoms[i]) atoms[first + i][key] += tally;
  }
}

class Gatherer {
 public:
  Gatherer(std::span<Trial> trials, std::span<const Contender> contenders, std::size_t tested,
           Comparison& result)
      : trials_(trials), contenders_(contenders), tested_(tested), result_(result) {}

  void gather_test() {
    std::vector atoms(contenders_.size(), std::vector<AtomTallies>(tested_));
    std::vector<std::vector<Tally>> by_seed(contenders_.size());
    for (Trial& trial : trials_) {
      if (trial.system == result_.systems.size()) start_system(trial);
      add_trial(trial, result_.systems.back(), atoms[trial.system]);
      by_seed[trial.system].resize(trial.seed + 1);
      by_seed[trial.system].back() += trial.test.scores.total[trial.test.scores.headline];
    }
    std::vector<ScoreSheet> sheets = atom_sheets(atoms);
    for (std::size_t i = 0; i < sheets.size(); ++i) {
      result_.systems[i].atom_scores = std::move(sheets[i]);
      for (const Tally& tally : by_seed[i]) result_.systems[i].f_by_seed.push_back(tally.f());
    }
  }

  // No interval is drawn from the dev scores, so the totals over seeds and folds are enough.
  void gather_dev() {
    std::vector<std::vector<AtomTallies>> atoms(contenders_.size());
    for (Trial& trial : trials_) {
      ScoreSheet& scores = result_.systems[trial.system].dev_scores;
      scores.measures = trial.dev.scores.measures;
      add_tallies(scores.total, trial.dev.scores.total);
      std::ranges::move(trial.dev.atoms, std::back_inserter(atoms[trial.system]));
    }
    std::vector<ScoreSheet> sheets = atom_sheets(atoms);
    for (std::size_t i = 0; i < sheets.size(); ++i) {
      result_.systems[i].dev_atom_scores = std::move(sheets[i]);
    }
  }

  // A system has balanced scores only if all of its trials do.
  void gather_balanced() {
    std::vector atoms(contenders_.size(), std::vector<AtomTallies>(tested_));
    std::vector<bool> is_balanced(contenders_.size(), true);
    for (const Trial& trial : trials_) {
      if (!trial.balanced) is_balanced[trial.system] = false;
    }
    for (const Trial& trial : trials_) {
      if (!trial.balanced || !is_balanced[trial.system]) continue;
      add_marks(*trial.balanced, trial.fold->first, result_.systems[trial.system].balanced_scores,
                atoms[trial.system]);
    }
    std::vector<ScoreSheet> sheets = atom_sheets(atoms);
    for (std::size_t i = 0; i < sheets.size(); ++i) {
      if (is_balanced[i]) result_.systems[i].balanced_atom_scores = std::move(sheets[i]);
    }
  }

 private:
  void start_system(const Trial& first) {
    const Contender& contender = contenders_[first.system];
    result_.systems.push_back({contender.name, contender.against});
    result_.systems.back().idle_formulas = first.idle_formulas;
    result_.page.systems.push_back({contender.name, contender.against, first.curve});
  }

  void add_trial(Trial& trial, ComparedSystem& system, std::vector<AtomTallies>& atoms) {
    add_marks(trial.test, trial.fold->first, system.scores, atoms);
    for (std::size_t i = 0; i < trial.rows.size(); ++i) {
      result_.page.documents[trial.fold->first + i].rows.push_back(std::move(trial.rows[i]));
    }
    add_seconds(system.training_seconds, trial.training_seconds);
    add_seconds(system.testing_seconds, trial.testing_seconds);
    system.facts = std::move(trial.facts);
    system.confidences.add(trial.confidences);
    system.unproven += trial.unproven;
    system.without_answer += trial.without_answer;
    std::erase_if(system.idle_formulas, [&](const std::string& name) {
      return std::ranges::count(trial.idle_formulas, name) == 0;
    });
  }

  std::span<Trial> trials_;
  std::span<const Contender> contenders_;
  std::size_t tested_;
  Comparison& result_;
};

}  // namespace

void gather_trials(std::span<Trial> trials, std::span<const Contender> contenders,
                   std::size_t tested, bool scores_dev, Comparison& result) {
  Gatherer gatherer(trials, contenders, tested, result);
  gatherer.gather_test();
  if (scores_dev) gatherer.gather_dev();
  gatherer.gather_balanced();
}

}  // namespace kumiko

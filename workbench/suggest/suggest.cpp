#include "workbench/suggest/suggest.h"

#include <cmath>
#include <set>

#include "base/output_file.h"
#include "engine/learn/parallel.h"
#include "formulas/lint.h"
#include "runtime/data/seen_data.h"
#include "runtime/formats/registry.h"
#include "runtime/load_model.h"
#include "runtime/task_choice.h"
#include "workbench/balance/shifts.h"
#include "workbench/compare/systems.h"
#include "workbench/infer.h"
#include "workbench/suggest/confirmation.h"
#include "workbench/suggest/quarters.h"
#include "workbench/suggest/sample_reader.h"
#include "workbench/suggest/selection.h"
#include "workbench/suggest/wording.h"
#include "workbench/train.h"

namespace kumiko {
namespace suggestion {
namespace {

// With so many held-out gold atoms, further quarters would cost more time than they are worth.
constexpr std::size_t kEnoughGoldAtoms = 12'000;
// A formula that needs more work than this in many worlds would make training too slow.
constexpr double kWorkOnEachWorld = 1e7;
constexpr double kWorkPerSize = 2000;

Data find_whole_data(const SuggestRequest& request) {
  if (request.model.is_mln()) {
    throw UsageError("suggested formulas are in the .pml language, so they need a .pml model");
  }
  DataRequest files = request.data;
  if (!request.split.empty()) files.ids.clear();  // They name nodes.
  return find_data(files, request.model);
}

void check_formula_output(const std::string& path) {
  check_output(path);
  if (path.ends_with(".kumiko") || data_format_of_path(path) != nullptr) {
    throw UsageError("'" + path + "' is no name for a formula file; use NAME.pml");
  }
}

class Suggester {
 public:
  Suggester(const SuggestRequest& request, const Data& data, const Listener& listener)
      : request_(request),
        listener_(listener),
        model_(load_model(request.model, data.format, listener)),
        needs_training_(needs_training(request.model, model_)),
        quarters_(request, data, model_, listener) {}

  Suggestions run() && {
    if (!request_.output.empty()) check_formula_output(request_.output);
    warn_about_model();
    if (!needs_training_) check_ready_model();
    result_.noun = request_.split.empty() ? model_.format->noun() : "node";
    result_.set_aside = quarters_.size_of(Quarters::kLast);
    std::optional<Testbed> testbed = new_testbed();
    add_folds(*testbed);
    std::vector<Outcome> outcomes = answer_in_balance(*testbed);
    const Sample sample = read_sample(*testbed);
    Screen screen(sample, request_.options.inference.solver.interruption);
    const Selection selection = select(sample, screen, *testbed, std::move(outcomes),
                                       {shift_, unit_, needs_training_}, listener_);
    testbed.reset();
    result_.counted_formulas = screen.tried();
    result_.solved_formulas = selection.solved_for;
    for (const Choice& choice : selection.choices) add_formula(sample, choice);
    if (!selection.choices.empty()) confirm(sample, selection.choices);
    return std::move(result_);
  }

 private:
  [[nodiscard]] Testbed new_testbed() const {
    InferenceOptions options = request_.options.inference;
    options.solver.work_limit = kWorkOnEachWorld;
    options.solver.work_per_size = kWorkPerSize;
    return {request_.with, request_.scorer_options, options};
  }

  // A fact that no formula reads may be there for a suggested one, so it is no mistake.
  void warn_about_model() const {
    CompileOptions options = compile_options(model_, model_.task);
    for (const Predicate& one : model_.program().predicates)
      options.read_by_task.push_back(one.name);
    for (const Diagnostic& warning : lint(model_.program(), options)) listener_.message(warning);
  }

  // Training would have said what is wrong with the data.
  void check_ready_model() {
    const Data data = quarters_.held_out(0);
    if (request_.split.empty()) refuse_seen(model_, quarters_.all(), "held-out", listener_);
    (void)test_model(model_, {data, request_.with, request_.options.inference},
                     request_.scorer_options, listener_);
  }

  // A model that has not seen the quarter, with any further formulas.
  struct Job {
    std::size_t quarter;
    std::string formulas;
  };

  std::vector<LoadedModel> models_for(const std::vector<Job>& jobs) {
    std::vector<LoadedModel> models;
    std::vector<TrainRequest> trainings;
    for (const Job& job : jobs) {
      ModelRequest named = request_.model;
      if (!job.formulas.empty()) {
        named.contents[named.files.emplace_back("<suggested>")] = job.formulas;
      }
      models.push_back(load_model(named, model_.format));
      TrainRequest& training = trainings.emplace_back();
      training.data = quarters_.training_for(job.quarter);
      training.test = quarters_.held_out(job.quarter);
      training.with = request_.with;
      training.options = request_.options;
      training.chosen = request_.chosen;
    }
    // The later trainings would only repeat the messages of the first.
    for_each_job(needs_training_ ? jobs.size() : 0, [&](std::size_t i) {
      TrainListener own;
      if (i == 0) own.progress = listener_.progress;
      if (jobs[i].quarter == 0) own.message = listener_.message;
      train_model(models[i], trainings[i], own);
    });
    return models;
  }

  void add_folds(Testbed& testbed) {
    const auto add = [&](const std::vector<Job>& jobs) {
      std::vector<LoadedModel> models = models_for(jobs);
      for (std::size_t i = 0; i < jobs.size(); ++i) {
        testbed.add_fold(std::move(models[i]), quarters_.held_out(jobs[i].quarter));
        result_.chosen_on += quarters_.size_of(jobs[i].quarter);
      }
    };
    add({{0}});
    std::vector<Job> more;
    for (std::size_t quarter = 1;
         quarter < Quarters::kLast && quarter * testbed.gold_atom_count() < kEnoughGoldAtoms;
         ++quarter) {
      more.push_back({quarter});
    }
    add(more);
  }

  // Formulas are tried at the model's best balance of precision and recall. Otherwise any formula
  // that merely moved the balance would seem to gain.
  std::vector<Outcome> answer_in_balance(Testbed& testbed) {
    std::map<double, Tally> by_shift{{0, sheet_of(testbed.solve_all({}, 0)).total[0]}};
    unit_ = testbed.typical_score();
    walk_shifts(unit_, kPastHeadlinePeak, [&](double shift) {
      if (shift != 0) by_shift[shift] = sheet_of(testbed.solve_all({}, shift)).total[0];
      return by_shift[shift];
    });
    return testbed.solve_all({}, shift_ = best_shift(by_shift));
  }

  [[nodiscard]] std::string unused_name(const std::string& stem) const {
    const Program& program = model_.program();
    std::string name = stem;
    for (int number = 2;
         std::ranges::count(result_.formulas, name, &SuggestedFormula::name) > 0 ||
         std::ranges::count(program.factors, name, &Factor::name) > 0 ||
         std::ranges::count(model_.without, name) > 0 || program.find_predicate(name + "Pair");
         ++number) {
      name = stem + std::to_string(number);
    }
    return name;
  }

  void add_formula(const Sample& sample, const Choice& choice) {
    const Candidate& candidate = choice.candidate;
    SuggestedFormula formula{unused_name(name_of(sample, candidate))};
    formula.statements = statements_of(sample, candidate, formula.name, choice.penalty);
    if (!std::isinf(choice.penalty)) formula.penalty = choice.penalty;
    formula.gold_cases = candidate.gold.cases;
    formula.gold_broken = candidate.gold.broken;
    formula.answer_cases = candidate.answers.cases;
    formula.answer_broken = candidate.answers.broken;
    formula.example = choice.example;
    result_.formulas.push_back(std::move(formula));
  }

  void confirm(const Sample& sample, const std::vector<Choice>& choices) {
    std::vector<Job> jobs{{Quarters::kLast}};
    if (needs_training_) {
      std::string& text = jobs.emplace_back(Job{Quarters::kLast}).formulas;
      for (const SuggestedFormula& formula : result_.formulas) text += formula.statements;
    }
    std::vector<LoadedModel> models = models_for(jobs);
    std::vector<Candidate> candidates;
    std::vector<Setting> settings;
    for (const Choice& choice : choices) {
      settings.push_back({candidates.size(), choice.penalty});
      candidates.push_back(choice.candidate);
    }
    Confirmation confirmation;
    Testbed testbed = new_testbed();
    testbed.add_fold(std::move(models[0]), quarters_.held_out(Quarters::kLast));
    confirmation.add("the model", testbed, {});
    offer(sample, candidates, testbed);
    confirmation.add("with the formulas at test time", testbed, settings);
    const std::vector<FDifference> gains = own_gains(testbed, settings, shift_);
    for (std::size_t i = 0; i < gains.size(); ++i) result_.formulas[i].gain = gains[i];
    if (needs_training_) {
      Testbed retrained = new_testbed();
      retrained.add_fold(std::move(models[1]), quarters_.held_out(Quarters::kLast));
      confirmation.add("trained with the formulas", retrained, {});
    }
    result_.systems = std::move(confirmation.systems);
  }

  const SuggestRequest& request_;
  const Listener& listener_;
  LoadedModel model_;
  bool needs_training_;
  Quarters quarters_;
  double unit_ = 1;
  double shift_ = 0;
  Suggestions result_;
};

}  // namespace
}  // namespace suggestion

Suggestions suggest(const SuggestRequest& request, const Listener& listener) {
  return suggestion::Suggester(request, suggestion::find_whole_data(request), listener).run();
}

}  // namespace kumiko

#include "workbench/compare/compare.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <mutex>
#include <set>

#include "base/output_file.h"
#include "engine/learn/parallel.h"
#include "formulas/spelling.h"
#include "runtime/formats/atoms_scorer.h"
#include "runtime/formats/registry.h"
#include "runtime/model/names.h"
#include "workbench/compare/gathering.h"
#include "workbench/compare/trial.h"
#include "workbench/evaluate.h"

namespace kumiko {
namespace {

std::string file_name_for(std::string_view system) {
  constexpr std::size_t kLongest = 100;
  std::string name;
  for (const char byte : system.substr(system.size() - std::min(system.size(), kLongest))) {
    if (std::isalnum(static_cast<unsigned char>(byte)) != 0 || byte == '+') {
      name += byte;
    } else if (!name.empty() && !name.ends_with('-')) {
      name += '-';
    }
  }
  return name;
}

class Comparer {
 public:
  Comparer(const CompareRequest& request, const Listener& listener)
      : request_(request),
        listener_(listener),
        plan_(plan_data(request)),
        format_(plan_.test.format),
        contenders_(find_contenders(request, plan_.has_dev(), format_, listener)),
        setting_{request, request.scorer_options} {
    if (format_ == nullptr) format_ = &atoms_format();
    result_.balanced_on_dev = setting_.balances_on_dev = plan_.has_dev() && !plan_.dev_is_test;
  }

  Comparison run() && {
    settle_training();
    pair_outputs();
    division_.emplace(request_, plan_, *format_, first_program(), listener_);
    refuse_uneven_outputs();
    choose_common_task();
    if (setting_.task == nullptr) choose_predicates();
    check_measures();
    plan_trials();
    link_origins();
    check_outputs();
    if (!request_.page_path.empty() || request_.study) start_page();
    run_trials();
    gather_trials(trials_, contenders_, division_->tested().size(), request_.scores_dev, result_);
    describe_data();
    if (request_.study) request_.study({result_.page, contenders_, *format_, *division_, setting_});
    return std::move(result_);
  }

 private:
  [[nodiscard]] const Program* first_program() const {
    const auto model = std::ranges::find_if(contenders_, [](auto& one) { return !one.output; });
    return model == contenders_.end() ? nullptr : model->program.get();
  }

  void settle_training() {
    const auto untrained = std::ranges::find_if(contenders_, &Contender::needs_training);
    if (untrained == contenders_.end()) {
      const bool balances = request_.balance != Balance::no &&
                            std::ranges::any_of(contenders_, [](auto& one) { return !one.output; });
      const bool has_dev = !request_.dev_ids.empty() || !request_.dev_paths.empty();
      if (request_.folds > 0 || request_.seeds > 1 || (has_dev && !balances)) {
        throw UsageError(option("folds") + ", " + option("seeds") + " and " + option("dev-ids") +
                         " are for training, and nothing needs it");
      }
      plan_.train.reset();
    } else if (!plan_.train && request_.folds == 0) {
      throw UsageError(untrained->name + " needs training; say what to test on with " +
                       option("test-ids") + ", " + option("test") + " or " + option("folds"));
    }
    const auto is_ready_model = [](const Contender& one) {
      return !one.needs_training && !one.output && !one.model.erased.empty();
    };
    if (std::ranges::any_of(contenders_, is_ready_model)) {
      listener_.note(Code::remark,
                     "the model is not trained again without the formulas; name its formula files "
                     "for that");
    }
  }

  // Without a list of ids, what the answers cover is the test data, as in eval.
  void pair_outputs() {
    pairs_.resize(contenders_.size());
    std::optional<IdList> covered;
    for (std::size_t i = 0; i < contenders_.size(); ++i) {
      if (!contenders_[i].output) continue;
      refuse_pipes(plan_.test, "comparing output files");
      if (!request_.split.empty()) {
        throw UsageError(option("split") + " needs models, since answers may have used any label");
      }
      pairs_[i] = pair_entries(plan_.test, *contenders_[i].output, listener_);
      for (std::size_t at = 0; first_program() != nullptr && at < pairs_[i].size(); ++at) {
        name_tables(*first_program(), pairs_[i][at].gold);
        name_tables(*first_program(), pairs_[i][at].system);
      }
      if (covered) continue;
      covered.emplace();
      for (const EntryPair& pair : pairs_[i]) covered->lines.emplace(pair.gold.piece.id, 0);
    }
    if (!plan_.test.ids) plan_.test.ids = covered;
  }

  void refuse_uneven_outputs() const {
    const auto gold_id = [](const EntryPair& pair) { return pair.gold.piece.id; };
    const auto id = [](const Entry& entry) { return entry.piece.id; };
    for (std::size_t i = 0; i < contenders_.size(); ++i) {
      if (!contenders_[i].output) continue;
      if (std::ranges::equal(pairs_[i], division_->tested(), {}, gold_id, id)) continue;
      throw InputError(
          {contenders_[i].name},
          "this does not hold the same ids as the other answers; list those to score with " +
              option("test-ids"));
    }
  }

  // Several tasks read KNP files, and each has measures of its own.
  void choose_common_task() {
    const auto model = std::ranges::find_if(contenders_, [](auto& one) { return !one.output; });
    setting_.task = model != contenders_.end() ? model->task : task_of_answers(*format_, pairs_);
    for (const Contender& other : contenders_) {
      if (other.output || other.task == setting_.task) continue;
      throw UsageError(fmt::format("{} is for the task '{}', and {} for '{}'; compare each apart",
                                   model->name, model->task->name(), other.name,
                                   other.task->name()));
    }
  }

  // Plain atoms do not say what is hidden, and all systems must be scored on the same predicates:
  // those that all the models find, or with no model, those that some output gets wrong.
  [[nodiscard]] std::vector<std::string> common_predicates() const {
    const auto model = std::ranges::find_if(contenders_, [](auto& one) { return !one.output; });
    if (model == contenders_.end()) return differing_predicates(*format_, pairs_);
    std::vector<std::string> hidden = model->hidden;
    for (const Contender& other : contenders_) {
      std::erase_if(hidden, [&](const std::string& name) {
        return !other.output && std::ranges::count(other.hidden, name) == 0;
      });
    }
    return hidden;
  }

  void choose_predicates() {
    std::vector<std::string>& hidden = setting_.hidden = chosen_predicates(request_.scorer_options);
    if (hidden.empty()) hidden = request_.split.empty() ? common_predicates() : request_.split;
    if (hidden.empty()) throw UsageError("the systems have no hidden predicate in common");
    if (format_ != &db_format() && request_.split.empty()) {
      std::vector<const DocumentPiece*> gold;
      for (const Entry& entry : division_->tested()) gold.push_back(&entry.piece);
      setting_.by_span = span_predicates(request_.scorer_options, hidden, gold);
    }
    setting_.scorer_options = scoring_only(hidden, setting_.by_span);
  }

  // The roles of plain atoms are known only from the answers, so any may follow a predicate.
  void check_measures() const try {
    if (request_.systems.empty()) return;
    std::vector<std::string> names = setting_.hidden;
    if (const Task* task = setting_.task) {
      const std::unique_ptr<Scorer> scorer = task->scorer(setting_.scorer_options);
      for (const Measure& measure : scorer->measures()) names.push_back(name_of(measure));
    }
    for (const Contender& one : contenders_) {
      std::ranges::copy(one.hidden, std::back_inserter(names));
      for (const std::string& name : setting_.hidden) {
        if (one.output || std::ranges::count(one.hidden, name) > 0) continue;
        throw UsageError(fmt::format("{} does not find '{}'", one.name, name));
      }
    }
    names.emplace_back("all");
    for (const auto& [name, place] : request_.measures) {
      const std::string sought = format_->task() != nullptr ? name : name.substr(0, name.find(' '));
      if (std::ranges::count(names, sought) > 0) continue;
      const std::vector<std::string_view> known(names.begin(), names.end());
      throw InputError(place,
                       fmt::format("there is no measure '{}'{}", name, did_you_mean(sought, known)),
                       Code::unknown_name);
    }
  } catch (const UsageError& error) {
    rethrow_at(request_.scorer_place, error);
  }

  void link_origins() {
    for (Trial& trial : trials_) {
      for (Trial& other : trials_) {
        if (contenders_[trial.system].treatment.from != other.system) continue;
        if (other.fold != trial.fold || other.seed != trial.seed) continue;
        trial.origin = &other;
        other.is_origin = true;
      }
    }
  }

  void plan_trials() {
    std::set<std::string> names;
    for (std::size_t system = 0; system < contenders_.size(); ++system) {
      const Contender& contender = contenders_[system];
      const bool saves = !request_.save_folder.empty() &&
                         (contender.needs_training || !contender.model.erased.empty());
      std::string name = file_name_for(contender.name);
      while (name.empty() || !names.insert(name).second) name += std::to_string(system + 1);
      for (int seed = 0; seed < (contender.needs_training ? request_.seeds : 1); ++seed) {
        int number = 0;
        for (const Division::Fold& fold : division_->folds()) {
          Trial& trial = trials_.emplace_back(Trial{system, &fold, seed});
          if (contender.output) break;
          if (!saves || seed > 0) continue;
          trial.save_path = std::filesystem::path(request_.save_folder) / name;
          if (request_.folds > 0) trial.save_path += fmt::format(".fold{}", ++number);
          trial.save_path += contender.model.is_mln() ? ".mln" : ".kumiko";
        }
      }
    }
  }

  // Finds out before the work whether its results can be written.
  void check_outputs() const {
    if (!request_.page_path.empty()) check_page_path(request_.page_path);
    for (const Trial& trial : trials_) {
      if (trial.save_path.empty()) continue;
      refuse_to_leave(request_.save_folder, trial.save_path);
      std::error_code shown_below;
      std::filesystem::create_directories(request_.save_folder, shown_below);
      check_output(trial.save_path);
    }
  }

  void start_page() {
    setting_.sketcher = &sketcher_.emplace(*format_, setting_.task, setting_.scorer_options, true);
    const std::vector<Entry>& entries = division_->tested();
    std::vector<PageDocument>& documents = result_.page.documents;
    documents.resize(entries.size());
    for_each_index(entries.size(),
                   [&](std::size_t i) { documents[i] = sketcher_->document(entries[i]); });
    setting_.documents = documents;
    result_.page.has_gold = true;
  }

  // Messages wait until the end, so that their order does not depend on the threads.
  void run_trials() {
    std::vector<std::vector<Diagnostic>> messages(trials_.size());
    std::mutex mutex;
    std::size_t finished = 0;
    const auto run_trial = [&](std::size_t i) {
      Trial& trial = trials_[i];
      const Contender& contender = contenders_[trial.system];
      const Listener own{[&](const Diagnostic& message) { messages[i].push_back(message); },
                         [&](std::string_view verb, std::size_t count) {
                           const std::scoped_lock lock(mutex);
                           listener_.progress(fmt::format("{}/{} done; {:.40}: {}", finished,
                                                          trials_.size(), contender.name, verb),
                                              count);
                         }};
      if (contender.output) {
        try_output(setting_, *format_, pairs_[trial.system], trial);
      } else {
        try_model(setting_, contender, trial, own);
      }
      const std::scoped_lock lock(mutex);
      ++finished;
    };
    for (const bool has_origin : {false, true}) {
      for_each_job(trials_.size(), [&](std::size_t i) {
        if ((trials_[i].origin != nullptr) == has_origin) run_trial(i);
      });
    }
    report(messages);
  }

  // Each message once, and with the first system that has it unless all models do.
  void report(const std::vector<std::vector<Diagnostic>>& messages) const {
    std::vector<const Diagnostic*> in_order;
    std::map<std::string, std::set<std::size_t>> speakers;
    for (std::size_t i = 0; i < trials_.size(); ++i) {
      for (const Diagnostic& message : messages[i]) {
        // Notes on the gold data differ a little from fold to fold.
        if (trials_[i].fold->first > 0 && message.code == Code::gold_out_of_reach) continue;
        std::set<std::size_t>& systems = speakers[to_text(message)];
        if (systems.empty()) in_order.push_back(&message);
        systems.insert(trials_[i].system);
      }
    }
    const auto models = std::ranges::count_if(contenders_, [](auto& one) { return !one.output; });
    for (const Diagnostic* first : in_order) {
      Diagnostic message = *first;
      const std::set<std::size_t>& systems = speakers[to_text(message)];
      if (std::ssize(systems) < models) {
        message.message += fmt::format(" [{}]", contenders_[*systems.begin()].name);
      }
      listener_.message(message);
    }
  }

  void describe_data() {
    result_.noun = request_.split.empty() ? format_->noun() : "node";
    result_.training_entries = division_->folds().front().training_entries;
    if (const std::optional<Data>& train = division_->folds().front().train;
        request_.folds == 0 && train) {
      for (const Document& one : train->documents)
        result_.training_sentences += one.sentences.size();
    }
    result_.folds = request_.folds;
    result_.seeds = request_.seeds;
  }

  const CompareRequest& request_;
  const Listener& listener_;
  DataPlan plan_;
  const DataFormat* format_;
  std::vector<Contender> contenders_;
  std::vector<std::vector<EntryPair>> pairs_;  // By contender; empty for a model.
  std::optional<Division> division_;
  std::optional<Sketcher> sketcher_;
  TrialSetting setting_;
  std::vector<Trial> trials_;  // By system, then seed, then fold.
  Comparison result_;
};

}  // namespace

void Confidences::add(const Confidences& more) {
  arguments.insert(arguments.end(), more.arguments.begin(), more.arguments.end());
  by_step.resize(more.by_step.size());
  for (std::size_t step = 0; step < by_step.size(); ++step) {
    add_tallies(by_step[step], more.by_step[step]);
  }
}

std::string name_of(const Measure& measure) {
  if (measure.label == "all") return measure.category;
  return measure.category == "all" ? measure.label : measure.label + ' ' + measure.category;
}

Comparison compare(const CompareRequest& request, const Listener& listener) {
  Comparison result;
  const double seconds = seconds_of([&] { result = Comparer(request, listener).run(); });
  result.seconds = seconds;
  return result;
}

}  // namespace kumiko

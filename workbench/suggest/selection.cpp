#include "workbench/suggest/selection.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <set>

#include "workbench/suggest/evidence.h"
#include "workbench/suggest/mending.h"
#include "workbench/suggest/sample_reader.h"
#include "workbench/suggest/wording.h"

namespace kumiko::suggestion {
namespace {

constexpr int kMostRounds = 3;
constexpr std::size_t kMostChoices = 12;
constexpr std::size_t kShortlist = 32;
constexpr std::size_t kMostOfOneConclusion = 3;
constexpr std::size_t kRecordsForFirstLook = 60;

// Until one formula has passed the first of these bars, the labels may be independent, and nothing
// is chosen. After that the gain in solving does most of the sifting.
constexpr double kMostFalseAlarmsOfFirst = 0.01;
constexpr double kMostFalseAlarms = 5;
constexpr double kFalseAlarmsBeyondDoubt = 0.001;

constexpr std::size_t kLeastCasesIfHard = 30;
constexpr std::size_t kSeveralBreaches = 10;

// A change in F, and how many standard errors that is.
struct Gain {
  double value = 0;
  double standard_score = 0;
};

// What solving some records again came to.
struct Attempt {
  double penalty = 0;
  std::vector<std::size_t> records;
  std::vector<Outcome> outcomes;
  Gain score;
  Gain atoms;
  bool is_solvable = true;  // Every answer was found, and nearly all were proven best in good time.
};

// So that the file does not pretend to know more digits than it does.
double rounded(double penalty) { return std::stod(fmt::format("{:.2g}", penalty)); }

// The gold hardly ever breaks it, so it is a rule even if it gains little here. Such a formula
// often gains more in training than at test time.
bool is_firm(const Candidate& candidate) {
  constexpr double kHighestRate = 0.03;
  constexpr double kHighestRatio = 0.25;
  return candidate.gold.rate() <= std::min(kHighestRate, kHighestRatio * candidate.answers.rate());
}

bool may_be_hard(const Candidate& candidate) {
  return candidate.gold.broken == 0 && candidate.gold.cases >= kLeastCasesIfHard;
}

std::size_t facts_read(const Candidate& candidate) {
  return candidate.conditions.size() + (candidate.family->premise.follows_fact ? 1 : 0) +
         (candidate.conclusion->is_filtered ? 1 : 0);
}

// The gold never breaks it, the answers often do, and luck cannot explain that. It is worth knowing
// even if this data is too small to show its gain.
bool is_certain(const Candidate& candidate) {
  constexpr std::size_t kLeastBreaches = 15;
  const bool is_contrived = facts_read(candidate) > 0 && candidate.labels.size() > 1;
  return may_be_hard(candidate) && candidate.false_alarms <= kFalseAlarmsBeyondDoubt &&
         candidate.answers.broken >= kLeastBreaches && !is_contrived;
}

bool is_worth_choosing(const Candidate& candidate, const Attempt& attempt, bool is_learned) {
  constexpr double kClear = 2.5;
  const double score = attempt.score.standard_score;
  if (!attempt.is_solvable) return false;
  // Weights that were learned without a true rule may mend its breaches badly. Training cures that.
  const bool reads_facts = facts_read(candidate) > 0;
  if (is_certain(candidate) && (reads_facts ? score > 0 : is_learned || score > -1)) return true;
  // Among the many formulas that read facts or list labels, some are firm by luck.
  const bool is_doubtful = (reads_facts || candidate.labels.size() > 1) &&
                           (candidate.false_alarms > kFalseAlarmsBeyondDoubt ||
                            candidate.answers.broken < kSeveralBreaches);
  constexpr double kMoreForEachFact = 0.5;
  if (!is_firm(candidate) || is_doubtful) {
    return score >= kClear + kMoreForEachFact * static_cast<double>(facts_read(candidate));
  }
  const double bar = (may_be_hard(candidate) ? 0.5 : 1) + (reads_facts ? 1 : 0);
  return score >= bar || (score > -1 && attempt.atoms.standard_score >= kClear);
}

// Of formulas that gain alike, the simpler and the truer one is better to read and likelier to
// last.
double appeal(const Candidate& candidate, const Attempt& attempt) {
  constexpr double kShareOfAtoms = 0.1;
  constexpr double kLeastIfCertain = 1e-5;
  constexpr double kForEachFact = 0.75;
  constexpr double kForLabels = 0.9;
  constexpr double kForExists = 0.7;
  constexpr double kForFirm = 1.3;
  double gain = attempt.score.value + kShareOfAtoms * attempt.atoms.value;
  if (is_certain(candidate)) gain = std::max(gain, kLeastIfCertain);
  const Labels& labels = candidate.labels[0];
  const Conclusion& conclusion = *candidate.conclusion;
  const std::size_t named = labels.of_conclusion == Labels::kAny ? 0 : 1;
  if (labels.of_premise != Labels::kAny || named > 0) gain *= kForLabels;
  if (candidate.labels.size() > 1) gain *= kForLabels;
  if (!conclusion.is_count && conclusion.variables.size() > named) gain *= kForExists;
  return gain * std::pow(kForEachFact, facts_read(candidate)) * (is_firm(candidate) ? kForFirm : 1);
}

class Selector {
 public:
  Selector(const Sample& sample, Testbed& testbed, std::vector<Outcome> outcomes, Trying trying,
           const Listener& listener)
      : sample_(sample),
        testbed_(testbed),
        listener_(listener),
        trying_(trying),
        outcomes_(std::move(outcomes)),
        first_answers_(true_atoms_of(sample, outcomes_)),
        answers_(true_atoms_of(sample, outcomes_)) {}

  Selection run(Screen& screen) && {
    for (int round = 0; round < kMostRounds; ++round) {
      const std::size_t before = result_.choices.size();
      shortlist(screen.candidates(answers_));
      if (offered_.empty()) break;
      // Even without new candidates, since the choices have new numbers.
      offer(sample_, offered_, testbed_);
      choose_among_offered();
      if (result_.choices.size() == before || result_.choices.size() == kMostChoices) break;
    }
    drop_needless();
    for (Choice& choice : result_.choices) {
      choice.candidate.answers = violations_of(sample_, first_answers_, choice.candidate).counts;
    }
    return std::move(result_);
  }

 private:
  // A candidate on offer that has been neither chosen nor turned down.
  struct Contestant {
    std::size_t formula;
    double appeal = HUGE_VAL;
    std::size_t judged_after = SIZE_MAX;  // So many choices.
  };

  [[nodiscard]] std::string key_of(const Candidate& candidate) const {
    return statements_of(sample_, candidate, "", 1);
  }

  // The choices so far come first, so their numbers stay the same.
  void shortlist(const std::vector<Candidate>& candidates) {
    offered_.clear();
    for (const Choice& choice : result_.choices) {
      settings_[offered_.size()].formula = offered_.size();
      offered_.push_back(choice.candidate);
      settled_.insert(key_of(choice.candidate));
    }
    std::map<std::pair<const Family*, const Conclusion*>, std::size_t> by_conclusion;
    std::set<std::string> keys = settled_;
    const auto fill = [&](std::size_t places, const auto& is_wanted) {
      for (const Candidate& candidate : candidates) {
        if (offered_.size() >= settings_.size() + places) break;
        if (candidate.false_alarms > kMostFalseAlarms || !is_wanted(candidate)) continue;
        // The filtered forms of a count are much alike, so they share one allowance.
        const bool is_filtered = candidate.conclusion->is_filtered;
        std::size_t& alike =
            by_conclusion[{candidate.family, is_filtered ? nullptr : candidate.conclusion}];
        if (alike == kMostOfOneConclusion || !keys.insert(key_of(candidate)).second) continue;
        ++alike;
        offered_.push_back(candidate);
      }
    };
    // One rule shows in many longer formulas, which must not crowd out the other rules.
    fill(kShortlist * 3 / 8,
         [](const Candidate& one) { return facts_read(one) == 0 && is_firm(one); });
    fill(kShortlist / 2, [](const Candidate& one) { return facts_read(one) == 0; });
    fill(kShortlist * 3 / 4, is_firm);
    fill(kShortlist, [](const Candidate&) { return true; });
    const auto can_be_first = [](const Candidate& one) {
      return one.false_alarms <= kMostFalseAlarmsOfFirst;
    };
    if (settings_.empty() && std::ranges::none_of(offered_, can_be_first)) offered_.clear();
  }

  // A choice seldom makes another formula gain more. So an appeal that was found before the last
  // choice is taken as a bound, and is found again only when it leads (Minoux's lazy greedy
  // search).
  void choose_among_offered() {
    std::vector<Contestant> open;
    for (std::size_t i = settings_.size(); i < offered_.size(); ++i) open.push_back({i});
    const auto rank = [&](const Contestant& one) {
      const bool may_come =
          !settings_.empty() || offered_[one.formula].false_alarms <= kMostFalseAlarmsOfFirst;
      return std::pair(may_come, one.appeal);
    };
    while (!open.empty() && settings_.size() < kMostChoices) {
      const auto leader = std::ranges::max_element(open, {}, rank);
      if (!rank(*leader).first) return;
      Candidate& candidate = offered_[leader->formula];
      const Violations violations = violations_of(sample_, answers_, candidate);
      candidate.answers = violations.counts;
      if (!looks_like_rule(candidate.gold, candidate.answers)) {
        open.erase(leader);  // The choices so far imply it, or nearly.
      } else if (leader->judged_after != settings_.size()) {
        result_.solved_for += leader->judged_after == SIZE_MAX ? 1 : 0;
        leader->appeal = first_look(leader->formula, violations.records);
        leader->judged_after = settings_.size();
        if (leader->appeal > 0) continue;
        settle(candidate);
        open.erase(leader);
      } else {
        try_to_choose(leader->formula, violations.records);
        settle(candidate);
        open.erase(leader);
      }
    }
  }

  // A plain rule may gain only beside another, as "at most one" may beside "at least one". So it is
  // tried again in the next round.
  void settle(const Candidate& candidate) {
    if (facts_read(candidate) > 0 || !is_firm(candidate)) settled_.insert(key_of(candidate));
  }

  [[nodiscard]] double usual_penalty(const Candidate& candidate) const {
    return rounded(is_firm(candidate) ? trying_.unit : trying_.unit / 4);
  }

  double first_look(std::size_t formula, const std::vector<std::size_t>& records) {
    std::vector<std::size_t> some(std::min(records.size(), kRecordsForFirstLook));
    for (std::size_t i = 0; i < some.size(); ++i)
      some[i] = records[i * records.size() / some.size()];
    const Candidate& candidate = offered_[formula];
    const Attempt attempt = attempt_with(formula, usual_penalty(candidate), some);
    const double scale = static_cast<double>(records.size()) / static_cast<double>(some.size());
    return attempt.is_solvable ? scale * appeal(candidate, attempt) : 0;
  }

  // Doubles the penalty while that gains, or else halves it.
  Attempt best_attempt(std::size_t formula, const std::vector<std::size_t>& records) {
    constexpr int kMostSteps = 3;
    // A firm formula should be as strong as it can be without a clear loss.
    constexpr double kShareToKeep = 0.85;
    const Candidate& candidate = offered_[formula];
    if (may_be_hard(candidate)) {
      Attempt hard = attempt_with(formula, HUGE_VAL, records);
      if (is_worth_choosing(candidate, hard, trying_.is_learned)) return hard;
    }
    Attempt best = attempt_with(formula, usual_penalty(candidate), records);
    const double start = best.penalty;
    double most = appeal(candidate, best);
    for (const double factor : {2.0, 0.5}) {
      for (int step = 0; step < kMostSteps; ++step) {
        Attempt next = attempt_with(formula, rounded(best.penalty * factor), records);
        const double bar = factor > 1 && is_firm(candidate) ? kShareToKeep * most : most;
        if (!next.is_solvable || appeal(candidate, next) <= bar) break;
        most = std::max(most, appeal(candidate, next));
        best = std::move(next);
      }
      if (best.penalty != start) break;
    }
    return best;
  }

  void try_to_choose(std::size_t formula, const std::vector<std::size_t>& records) {
    Attempt attempt = best_attempt(formula, records);
    const Candidate& candidate = offered_[formula];
    if (!is_worth_choosing(candidate, attempt, trying_.is_learned)) return;
    settings_.push_back({formula, attempt.penalty});
    result_.choices.push_back(
        {candidate, attempt.penalty,
         clearest_mending(testbed_, outcomes_, attempt.records, attempt.outcomes)});
    for (std::size_t i = 0; i < records.size(); ++i) {
      outcomes_[records[i]] = std::move(attempt.outcomes[i]);
    }
    answers_ = true_atoms_of(sample_, outcomes_);
  }

  // Later choices may imply an earlier one, or do its work better.
  void drop_needless() {
    std::vector<std::size_t> all(outcomes_.size());
    std::iota(all.begin(), all.end(), 0);
    for (std::size_t i = 0; i + 1 < settings_.size();) {
      std::vector<Setting> others = settings_;
      others.erase(others.begin() + static_cast<std::ptrdiff_t>(i));
      Attempt without = attempt(others, all);
      constexpr double kNoticeable = -1.5;
      Candidate left_out = result_.choices[i].candidate;
      left_out.answers =
          violations_of(sample_, true_atoms_of(sample_, without.outcomes), left_out).counts;
      const bool is_missed =
          std::min(without.score.standard_score, without.atoms.standard_score) < kNoticeable ||
          (is_firm(left_out) && without.score.value < 0 &&
           left_out.answers.broken >= kSeveralBreaches);
      // If no answer breaks it, any change comes from how ties were broken.
      if (left_out.answers.broken > 0 && (is_missed || is_certain(left_out))) {
        ++i;
        continue;
      }
      settings_ = std::move(others);
      outcomes_ = std::move(without.outcomes);
      result_.choices.erase(result_.choices.begin() + static_cast<std::ptrdiff_t>(i));
    }
  }

  // A formula only takes from the score of an answer that breaks it, so no other answer can change.
  Attempt attempt_with(std::size_t formula, double penalty, std::vector<std::size_t> records) {
    std::vector<Setting> settings = settings_;
    settings.push_back({formula, penalty});
    Attempt result = attempt(settings, std::move(records));
    result.penalty = penalty;
    return result;
  }

  Attempt attempt(const std::vector<Setting>& settings, std::vector<std::size_t> records) {
    constexpr std::size_t kRecordsForEachUnproven = 10;
    Attempt result{.records = std::move(records)};
    listener_.progress("solved again", solved_ += result.records.size());
    try {
      result.outcomes = testbed_.solve(settings, trying_.shift, result.records);
    } catch (const InputError& error) {
      if (error.code() != Code::past_limit) throw;
      result.is_solvable = false;
      return result;
    }
    std::size_t unproven = 0;
    for (std::size_t i = 0; i < result.records.size(); ++i) {
      const Status status = result.outcomes[i].status;
      if (status <= std::max(outcomes_[result.records[i]].status, Status::optimal_by_stage))
        continue;
      ++unproven;
      result.is_solvable &= has_answer(status);
    }
    // A large graph is seldom solved to the end, whatever its formulas.
    result.is_solvable &=
        sample_.is_graph || unproven * kRecordsForEachUnproven <= result.records.size();
    result.score = gain_of(result, &Outcome::scores);
    result.atoms = gain_of(result, &Outcome::atom_scores);
    return result;
  }

  // To first order, each document adds its own share to the change in F.
  [[nodiscard]] Gain gain_of(const Attempt& attempt, std::vector<Tally> Outcome::*tallies) const {
    Tally total;
    for (const Outcome& outcome : outcomes_) {
      for (const Tally& tally : outcome.*tallies) total += tally;
    }
    double sum = 0;
    double squares = 0;
    for (std::size_t i = 0; i < attempt.records.size(); ++i) {
      const std::vector<Tally>& before = outcomes_[attempt.records[i]].*tallies;
      const std::vector<Tally>& after = attempt.outcomes[i].*tallies;
      for (std::size_t unit = 0; unit < before.size(); ++unit) {
        const auto more =
            after[unit].system + after[unit].gold - before[unit].system - before[unit].gold;
        const double share = 2 * static_cast<double>(after[unit].correct - before[unit].correct) -
                             total.f() * static_cast<double>(more);
        sum += share;
        squares += share * share;
      }
    }
    if (squares == 0) return {};
    return {sum / static_cast<double>(total.system + total.gold), sum / std::sqrt(squares)};
  }

  const Sample& sample_;
  Testbed& testbed_;
  const Listener& listener_;
  Trying trying_;
  std::vector<Outcome> outcomes_;  // With the choices so far.
  TrueAtoms first_answers_;
  TrueAtoms answers_;  // Those of `outcomes_`.
  std::vector<Candidate> offered_;
  std::vector<Setting> settings_;  // Of the choices.
  std::set<std::string> settled_;  // The candidates that are not to be tried again.
  std::size_t solved_ = 0;
  Selection result_;
};

}  // namespace

void offer(const Sample& sample, const std::vector<Candidate>& candidates, Testbed& testbed) {
  std::string text;
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    text += statements_of(sample, candidates[i], Testbed::offered_name(i, false), 1);
    text += statements_of(sample, candidates[i], Testbed::offered_name(i, true), HUGE_VAL);
  }
  testbed.offer(text, candidates.size());
}

Selection select(const Sample& sample, Screen& screen, Testbed& testbed,
                 std::vector<Outcome> outcomes, Trying trying, const Listener& listener) {
  return Selector(sample, testbed, std::move(outcomes), trying, listener).run(screen);
}

}  // namespace kumiko::suggestion

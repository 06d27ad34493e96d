#include "workbench/compare/balanced_marks.h"

#include <map>
#include <set>

#include "engine/learn/parallel.h"
#include "runtime/data/fitted_model.h"
#include "workbench/balance/held_records.h"
#include "workbench/balance/shifts.h"
#include "workbench/compare/marker.h"

namespace kumiko {
namespace {

// A model's marks on some data, at whatever shifts are asked for.
class ShiftCurve {
 public:
  ShiftCurve(const TrialSetting& setting, const LoadedModel& model, const Data& data,
             const Listener& listener)
      : listener_(listener),
        fitted_(model, data, {Aim::scoring}, {}),
        held_(fitted_.model(), fitted_.data(), setting.request.with),
        inference_(*fitted_.model().model, setting.request.options.inference),
        marker_(setting, fitted_.model(), fitted_.data()) {}

  const Marks& at(double shift) {
    if (const auto known = marks_.find(shift); known != marks_.end()) return known->second;
    for_each_index(held_.records().size(), [&](std::size_t record) {
      held_.solve(inference_, shift, record);
      marker_.add(held_.records()[record]);
    });
    listener_.progress("solved for the balance", (marks_.size() + 1) * held_.records().size());
    return marks_[shift] = marker_.marks();
  }

  // The records must hold the answers at the shift 0, if any.
  void walk() {
    at(0);
    walk_shifts(inference_.typical_score(held_.records()), kPastAllPeaks, [&](double shift) {
      const ScoreSheet& scores = at(shift).scores;
      return scores.total[scores.headline];
    });
  }

  [[nodiscard]] const std::map<double, Marks>& known() const { return marks_; }

 private:
  const Listener& listener_;
  FittedModel fitted_;
  HeldRecords held_;
  ShiftedInference inference_;
  Marker marker_;
  std::map<double, Marks> marks_;
};

// Every `step`th document, from `first` on.
struct EveryNth {
  std::size_t first = 0;
  std::size_t step = 1;
};

// For one measure, which tally(marks, document) reads: calls put(document, its tally) for each of
// the `scored` documents, at the shift that the `choosing` ones favour.
void balance_measure(const ShiftCurve& held_out, EveryNth choosing, ShiftCurve& test,
                     EveryNth scored, const auto& tally, const auto& put) {
  std::map<double, Tally> totals;
  for (const auto& [shift, marks] : held_out.known()) {
    Tally& total = totals[shift];
    for (std::size_t i = choosing.first; i < marks.atoms.size(); i += choosing.step) {
      total += tally(marks, i);
    }
  }
  const Marks& chosen = test.at(best_shift(totals));
  for (std::size_t i = scored.first; i < chosen.atoms.size(); i += scored.step) {
    put(i, tally(chosen, i));
  }
}

void balance_all(const ShiftCurve& held_out, EveryNth choosing, ShiftCurve& test, EveryNth scored,
                 Marks& result) {
  for (std::size_t measure = 0; measure < result.scores.measures.size(); ++measure) {
    balance_measure(
        held_out, choosing, test, scored,
        [&](const Marks& marks, std::size_t i) { return marks.scores.by_document[i][measure]; },
        [&](std::size_t i, const Tally& tally) { result.scores.by_document[i][measure] = tally; });
  }
  std::set<AtomTallies::key_type> keys;
  for (const AtomTallies& document : test.at(0).atoms) {
    for (const auto& [key, tally] : document) keys.insert(key);
  }
  // So many roles are words, for which no table has rows.
  constexpr std::size_t kMostAtomMeasures = 1000;
  if (keys.size() > kMostAtomMeasures) return;
  for (const auto& key : keys) {
    balance_measure(
        held_out, choosing, test, scored,
        [&](const Marks& marks, std::size_t i) {
          const auto found = marks.atoms[i].find(key);
          return found == marks.atoms[i].end() ? Tally{} : found->second;
        },
        [&](std::size_t i, const Tally& tally) {
          if (tally != Tally{}) result.atoms[i][key] = tally;
        });
  }
}

}  // namespace

Marks balanced_marks(const TrialSetting& setting, const LoadedModel& model, const Data& test,
                     const Data* dev, const Listener& listener) {
  ShiftCurve on_test(setting, model, test, listener);
  Marks result = on_test.at(0);
  for (AtomTallies& document : result.atoms) document.clear();
  if (dev != nullptr) {
    ShiftCurve on_dev(setting, model, *dev, listener);
    on_dev.walk();
    balance_all(on_dev, {}, on_test, {}, result);
  } else {
    on_test.walk();
    balance_all(on_test, {0, 2}, on_test, {1, 2}, result);
    balance_all(on_test, {1, 2}, on_test, {0, 2}, result);
  }
  result.scores.total.assign(result.scores.measures.size(), {});
  for (const auto& document : result.scores.by_document) add_tallies(result.scores.total, document);
  return result;
}

}  // namespace kumiko

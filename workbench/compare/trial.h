#pragma once

// One system on one fold with one seed.

#include <functional>
#include <string>
#include <vector>

#include "workbench/compare/atom_scores.h"
#include "workbench/compare/division.h"
#include "workbench/compare/systems.h"
#include "workbench/page/sketcher.h"

namespace kumiko {

// What the trials of a comparison share.
struct TrialSetting {
  const CompareRequest& request;
  NamedValues scorer_options;
  const Task* task = nullptr;        // By whose measures all are scored. Null for plain atoms.
  std::vector<std::string> hidden;   // For plain atoms: the predicates that are scored.
  std::vector<std::string> by_span;  // Those of them whose tags mark spans.
  bool balances_on_dev = false;      // Otherwise on halves of the test data, if at all.
  // Both are there only if a page is wanted.
  const Sketcher* sketcher = nullptr;
  std::span<const PageDocument> documents;
};

// For CompareRequest::study.
struct TestedSystems {
  const Page& page;
  std::span<const Contender> contenders;
  const DataFormat& format;
  const Division& division;
  const TrialSetting& setting;
};

// How a system did on the test or dev data of a fold.
struct Marks {
  ScoreSheet scores;
  std::vector<AtomTallies> atoms;
};

struct Trial {
  std::size_t system = 0;
  const Division::Fold* fold = nullptr;
  int seed = 0;                   // From 0.
  std::string save_path;          // May be empty.
  const Trial* origin = nullptr;  // The one that it starts from, which must have run.
  bool is_origin = false;

  std::string trained_model;  // If it is an origin: the bytes of its .kumiko file.
  Marks test;
  Marks dev;
  std::optional<Marks> balanced;  // On the test data.
  TrainedFacts facts;
  Confidences confidences;
  std::vector<PageRow> rows;
  LearningCurve curve;
  std::optional<double> training_seconds;
  std::optional<double> testing_seconds;
  std::size_t unproven = 0;
  std::size_t without_answer = 0;
  std::vector<std::string> idle_formulas;
};

// Both fill in the second half of `trial`.
void try_model(const TrialSetting& setting, const Contender& contender, Trial& trial,
               const Listener& listener);
void try_output(const TrialSetting& setting, const DataFormat& format,
                std::span<const EntryPair> pairs, Trial& trial);

// By the clock.
[[nodiscard]] double seconds_of(const std::function<void()>& work);

}  // namespace kumiko

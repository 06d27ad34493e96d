#pragma once

#include <memory>
#include <vector>

#include "workbench/compare/trial.h"

namespace kumiko {

// How many documents, plain worlds or nodes of the data are scored.
[[nodiscard]] std::size_t scored_count(const Data& data);

// Of one plain world, with the tags that mark spans joined into those.
[[nodiscard]] AtomTallies tally_labels(const TrialSetting& setting, std::vector<PlainAtom> gold,
                                       std::vector<PlainAtom> system);

// Scores a model's answers to some data. Its arguments must outlive it.
class Marker {
 public:
  Marker(const TrialSetting& setting, const LoadedModel& model, const Data& data);

  // Threads may each add another solved record at once.
  void add(const Record& record);
  // Once each record has been added. It may then be added again, with other answers.
  [[nodiscard]] Marks marks() const;

 private:
  const TrialSetting& setting_;
  const LoadedModel& model_;
  const Data& data_;
  std::unique_ptr<Codec> codec_;
  Judge judge_;
  std::vector<std::vector<Tally>> tallies_;
  std::vector<AtomTallies> atoms_;
};

}  // namespace kumiko

#pragma once

#include <span>

#include "engine/solve/inference.h"
#include "runtime/data/record.h"

namespace kumiko {

// Finds best answers with one number, the shift, added to the score of every hidden atom. A shift
// above 0 trades precision for recall, and one below 0 the other way round. Atoms with the tag O
// stand for finding nothing, so they are left as they are.
//
// The model must not change while this lives. Threads may share it. It throws as Inference does.
class ShiftedInference {
 public:
  ShiftedInference(const Model& model, const InferenceOptions& options);

  // Gives only the answer's status and atoms.
  void solve(const World& world, double shift, Answer& answer) const;

  // The median size of the scores of the atoms that are true in the records' answers. Learners
  // differ widely in their scale, so shifts and penalties are sought in multiples of this.
  [[nodiscard]] double typical_score(std::span<const Record> solved) const;

 private:
  const Model& model_;
  Inference inference_;
};

}  // namespace kumiko

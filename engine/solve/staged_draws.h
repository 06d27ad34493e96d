#pragma once

// Draws whole answers of a model with stages: each stage from its own distribution, given what was
// drawn for the earlier ones.

#include <deque>
#include <functional>

#include "engine/solve/distribution.h"
#include "engine/solve/slices.h"
#include "engine/solve/solver.h"

namespace kumiko {

class StagedDraws {
 public:
  using Take = std::function<void(const Assignment&)>;

  StagedDraws(const Grounding& grounding, Solver& solver, const MarginalsRequest& request);

  // A draw that leaves a later stage no answer is made again. Throws InputError if nearly all do.
  void draw(std::size_t count, const Take& take);

 private:
  struct Stage {
    Slice slice;
    Distribution distribution;
  };

  void draw_from(std::uint32_t stage, std::size_t count, const Take& take);

  Solver& solver_;
  MarginalsRequest request_;
  Slices slices_;
  std::deque<Stage> stages_;
  Assignment values_;
};

}  // namespace kumiko

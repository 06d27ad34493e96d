#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "engine/ground/profile.h"
#include "engine/solve/sampling_options.h"
#include "engine/solve/solver_options.h"
#include "engine/world/answer.h"
#include "engine/world/model.h"

namespace kumiko {

class AtomSpace;
struct Scores;

// Changes a world's scores between grounding and solving.
using Rescoring = std::function<void(const AtomSpace&, Scores&)>;

enum class InferenceMode : std::uint8_t {
  cutting_planes,
  ground_all,  // Ground everything but `acyclic` before solving.
};

struct InferenceOptions {
  InferenceMode mode = InferenceMode::cutting_planes;
  SolverOptions solver;
  // Without this, scores and bounds may lack a constant that is the same for every answer of a
  // world, and that can take longer to add up than the world takes to solve.
  bool absolute_scores = true;
  // Whether observed Doubles may be minus infinity. Such a fact forbids the formulas that it
  // scores, and is absent wherever its value does not become a score.
  bool infinite_scores = false;
  bool profile = false;

  // What the Answer holds besides the best atoms. With stages, marginals and margins are those of
  // the atom's stage, given the answer's earlier stages.
  bool marginals = false;
  bool margins = false;
  int best = 1;  // This many distinct answers, or as many as there are.
  int samples = 0;
  SamplingOptions sampling;
  // Whether anybody reads the best answer beside marginals or samples. If not, it is only where
  // sampling starts, and gets little work.
  bool shows_best = true;

  [[nodiscard]] bool needs_distribution() const { return marginals || samples > 0; }
};

// A model compiled for inference. Neither its program, vocabulary, global atoms nor weights may
// change while this lives.
class Inference {
 public:
  explicit Inference(const Model& model, const InferenceOptions& options = {});
  ~Inference();

  // Solves a finished world into `answer`, reusing that one's memory. Any number of threads may
  // call this at once. Throws InputError for a value that is not finite, or a grounding past
  // the size limit. The time limit covers all of it. `rescore` is for the best answer alone.
  void solve(const World& world, Answer& answer, const Rescoring& rescore = {}) const;

  // Needs InferenceOptions::profile, and no solve() under way.
  [[nodiscard]] Profile profile() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace kumiko

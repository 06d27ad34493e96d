#pragma once

// Grounds a world whose Doubles are marks (see tape.h). Each score of the network then comes out as
// a sum of the tape's numbers, so the network serves every world that has the same facts but for
// those numbers.

#include <optional>
#include <span>
#include <vector>

#include "engine/ground/derivation.h"
#include "engine/ground/grounding.h"
#include "engine/ground/network_writer.h"
#include "engine/ground/tape.h"

namespace kumiko {

// One term of a score: a number of the tape times a factor, or with kNoId the factor alone.
struct Summand {
  std::uint32_t number;
  double factor;
  bool operator==(const Summand&) const = default;
};

// Weights that are inputs of the tape, in a box with an axis for each argument.
struct WeightBox {
  WeightId weight = 0;
  std::vector<Value> firsts;  // By axis: the argument at index 0.
  std::vector<std::size_t> lengths;
};

struct TraceRequest {
  // The facts' marks stand for the first of these. The boxes' weights are the last, box by box.
  std::span<const double> inputs;
  std::span<const WeightBox> boxes;    // All other weights are constants, from the model.
  std::span<const FactorId> left_out;  // Hard formulas.
  // Gives up on a formula that cutting planes would hold back, if it has very many groundings.
  bool is_thrifty = false;
};

// Keep one for each thread. Throws as a Grounder does.
class Tracer {
 public:
  struct Contribution {
    Part part;
    std::uint32_t index;
    Summand summand;
  };

  explicit Tracer(const CompiledModel& compiled);
  Tracer(const Tracer&) = delete;
  Tracer& operator=(const Tracer&) = delete;

  // False if it gave up. The calls below speak of this world. Stages are not looked at.
  bool trace(const World& world, const TraceRequest& request);

  [[nodiscard]] const Grounding& grounding() const { return grounding_; }  // It has no scores.
  [[nodiscard]] const std::vector<Contribution>& contributions() const { return contributions_; }
  [[nodiscard]] const Tape& tape() const { return tape_; }
  [[nodiscard]] const AtomSpace& atoms() const { return context_.atoms; }
  [[nodiscard]] bool could_hold_back() const { return could_hold_back_; }

 private:
  bool trace_factor(FactorId id);
  template <class Take>
  void for_each_score(FactorId id, const Walk& walk, Take&& take);
  [[nodiscard]] Summand product(Value scale, Value weight);
  void contribute(Target target, Summand summand);

  const CompiledModel& compiled_;
  Grounding grounding_;
  Tape tape_;
  GroundingContext context_;
  Evaluator evaluator_;
  Derivation derivation_;
  NetworkWriter writer_;
  TraceRequest request_;
  std::vector<Contribution> contributions_;
  bool could_hold_back_ = false;
};

}  // namespace kumiko

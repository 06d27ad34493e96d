#pragma once

// The distribution over a network's answers, in which each has the weight exp(score). Components
// are summed exactly where that is quick, and sampled otherwise. It is prepared once for a network,
// and then serves for any scores. Spans of numbers follow the network's ScoreLayout.

#include <deque>
#include <functional>
#include <span>
#include <vector>

#include "engine/solve/counting/circuit_compiler.h"
#include "engine/solve/sampling/sampler.h"
#include "engine/solve/sampling_options.h"
#include "engine/world/interruption.h"

namespace kumiko {

// What a network lacks of its model.
struct Omissions {
  // Relations that must be equivalences, with one edge for each pair of nodes that can be related.
  std::vector<AcyclicGraph> equivalences;
  // If set: what all other missing formulas take from the score of an answer's atoms, which is
  // minus infinity if it breaks a hard one. Nothing is then exact, and sampling is slow.
  std::function<double(const Assignment&)> held_back;
};

struct MarginalsRequest {
  SamplingOptions sampling;
  Interruption interruption;
  double share_of_time = 1;  // Of what is left of the thread's time limit.
  // For a teacher: a fixed number of short runs, each of which starts by the choices' own scores
  // and settles in the nearest mode. The errors then mean little.
  bool stays_near = false;
  std::span<const AcyclicGraph> relations;  // Any that might be total orders.
};

// Keep one for each thread, or for each network. Its calls throw OutOfTime and Interrupted.
class Distribution {
 public:
  // Scores that hold zero in `matters` must be zero later, and get no probability unless they are
  // those of sampled variables. False if there is plainly no answer.
  bool prepare(const Network& network, std::span<const double> matters, Omissions omissions = {},
               const SamplingOptions& options = {});

  [[nodiscard]] bool is_exact() const { return sampled_.empty(); }

  // Adds the probability of earning each score to its place in `marginals`, but in a sampled
  // component only for variables. Unless `errors` is empty, their standard errors are written
  // there. `start` is any lawful answer, with its gates; the best one is of most help. The result
  // depends on the seed, and not on the threads.
  Summation add_marginals(std::span<const double> scores, const Assignment& start,
                          const MarginalsRequest& request, std::span<double> marginals,
                          std::span<double> errors = {});

  // After that, with the same scores: calls `take` with so many answers. Those of their variables
  // that matter are set.
  void draw(std::span<const double> scores, std::size_t count, const MarginalsRequest& request,
            const std::function<void(const Assignment&)>& take);

 private:
  void start_samplers(std::span<const double> scores, const Assignment& start,
                      const MarginalsRequest& request);
  void run_samplers(const MarginalsRequest& request);
  template <class Job>
  void for_each_chain(std::span<const std::uint32_t> samplers, Interruption interruption,
                      Job&& job);
  [[nodiscard]] double work_for(std::uint32_t sampler, const SamplingOptions& options) const;

  CircuitCompiler compiler_;
  CircuitPass pass_;
  SumCircuit circuit_;
  std::vector<counting::Component> sampled_;
  double sampled_size_ = 0;
  std::function<double(const Assignment&)> held_back_;
  std::size_t variable_count_ = 0;
  std::deque<sampling::Sampler> samplers_;  // By sampled component.
};

}  // namespace kumiko

#include "tests/engine/reference/judge.h"

#include <cmath>

namespace kumiko::reference {
namespace {

// Empty if the two are the same.
std::string mismatch(const std::string& what, double found, double expected) {
  if (std::abs(found - expected) <= kScoreTolerance) return "";
  return what + " is " + std::to_string(found) + ", not " + std::to_string(expected);
}

}  // namespace

std::vector<Setting> all_settings() {
  const SolverOptions glpk{.choice = SolverChoice::glpk};
  const SolverOptions passes{
      .dominance = false, .search_effort = 0, .elimination_effort = 0, .uses_glpk = false};
  SolverOptions no_cores = passes;
  no_cores.cores = no_cores.partitions = no_cores.grounds_rest = no_cores.subtrees = false;
  return {
      {"the defaults", {}},
      {"relative scores", {.absolute_scores = false}},
      {"a profile", {.profile = true}},
      {"no substitution", {.solver = {.substitution = false}}},
      {"no dominance", {.solver = {.dominance = false}}},
      {"no reuse", {.solver = {.reuse = false}}},
      {"no cliques", {.solver = {.cliques = false}}},
      {"no search", {.solver = {.search_effort = 0}}},
      {"no elimination", {.solver = {.elimination_effort = 0}}},
      {"search alone",
       {.solver = {.substitution = false, .dominance = false, .elimination_effort = 0}}},
      {"a search that gives up", {.solver = {.search_effort = 1, .elimination_effort = 0}}},
      {"message passing and branching", {.solver = passes}},
      {"branching without cores", {.solver = no_cores}},
      {"matchings of any size", {.solver = {.dominance = false, .least_matching = 0}}},
      {"GLPK", {.solver = glpk}},
      {"GLPK and no reuse", {.solver = {.choice = SolverChoice::glpk, .reuse = false}}},
      {"ground-all", {.mode = InferenceMode::ground_all}},
      {"ground-all and GLPK", {.mode = InferenceMode::ground_all, .solver = glpk}},
  };
}

Judge::Judge(const Checker& checker, const Program& program)
    : checker_(checker),
      is_staged_(!program.stages.empty()),
      best_(is_staged_ ? std::nullopt : checker.best_score()) {}

Judge::Judge(const Checker& checker, const Answer& peer) : checker_(checker) {
  if (has_answer(peer.status)) best_ = peer.score;
}

std::string Judge::fault(const Answer& answer, const InferenceOptions& options,
                         bool may_stop) const {
  if (answer.status == Status::infeasible) {
    const bool is_right = is_staged_ ? checker_.can_be_infeasible_by_stage() : !best_;
    return is_right ? "" : "a feasible world is called infeasible";
  }
  const bool has_stopped = may_stop && is_limited(answer.status);
  if (has_stopped && !has_answer(answer.status)) return "";
  if (answer.status != Status::optimal && !has_stopped &&
      (!is_staged_ || answer.status != Status::optimal_by_stage)) {
    return "the status is number " + std::to_string(static_cast<int>(answer.status));
  }
  const std::optional<Assignment> assignment = checker_.assignment_of(answer.atoms);
  if (!assignment) return "an atom of the answer does not exist";
  if (!checker_.is_feasible(*assignment)) return "the answer breaks a hard formula or a fixed atom";
  if (is_staged_ && !has_stopped && !checker_.is_best_by_stage(*assignment))
    return "a stage has a better answer";
  return fault_in_score(answer, *assignment, options);
}

std::string Judge::fault_in_score(const Answer& answer, const Assignment& assignment,
                                  const InferenceOptions& options) const {
  const double score = checker_.score(assignment);
  std::string fault;
  if (!is_staged_ && !best_) return "an infeasible world has an answer";
  if (!is_staged_ && answer.status == Status::limit_reached) {
    const double bound = score + (answer.bound - answer.score);
    if (bound + kScoreTolerance < *best_ || score > *best_ + kScoreTolerance) {
      fault = "the best score is not between the answer's and its bound";
    }
  } else if (!is_staged_) {
    fault = mismatch("the atoms' score", score, *best_);
  }
  if (fault.empty() && options.absolute_scores) {
    fault = mismatch("the reported score", answer.score, score);
  }
  if (fault.empty() && answer.status == Status::optimal) {
    fault = mismatch("the bound", answer.bound, answer.score);
  }
  return fault;
}

}  // namespace kumiko::reference

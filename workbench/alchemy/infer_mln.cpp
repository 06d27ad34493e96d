#include "base/output_file.h"
#include "workbench/alchemy/commands.h"
#include "workbench/report/summaries.h"

namespace kumiko {
namespace {

// Tries the hard formulas one at a time, for the usual case that the evidence breaks one.
[[noreturn]] void refuse_infeasible(const MlnProblem& problem, const World& world) {
  constexpr std::size_t kMostTries = 200;
  constexpr double kWorkForOne = 1e7;
  Program& program = problem.model().program;
  std::vector<Factor> hard = std::move(program.factors);
  std::erase_if(hard, [](const Factor& factor) { return factor.kind != Factor::Kind::hard; });
  if (hard.size() > kMostTries) hard.resize(kMostTries);
  for (const Factor& factor : hard) {
    program.factors = {factor};
    Answer answer;
    Inference(problem.model(), {.solver = {.work_limit = kWorkForOne}}).solve(world, answer);
    if (answer.status != Status::infeasible) continue;
    throw InputError(program.sources.report(
        factor.location, "error", "infeasible: this hard formula cannot hold with the evidence"));
  }
  throw InputError("error: infeasible: the hard formulas and the evidence cannot all hold");
}

class AnswerLines {
 public:
  explicit AnswerLines(const MlnProblem& problem) : problem_(problem) {}

  void add(PredicateId id, Tuple atom, const std::string& suffix = "") {
    const db::Listings& listings = problem_.evidence()[0].predicates[id];
    const std::uint32_t row = listings.arguments.find(atom);
    const bool is_given = row != kNoId && listings.rows[row].truth <= db::Truth::yes;
    if (is_given || !problem_.query().contains(id, atom)) return;
    lines_.push_back(problem_.source().spell(id, atom) + suffix);
  }

  std::size_t write(OutputFile& file) {
    std::ranges::sort(lines_);
    std::string text;
    for (const std::string& line : lines_) text.append(line) += '\n';
    file.write(text);
    file.commit();
    return lines_.size();
  }

 private:
  const MlnProblem& problem_;
  std::vector<std::string> lines_;
};

std::size_t write_answer(const MlnProblem& problem, const Answer& answer, OutputFile& file) {
  AnswerLines lines(problem);
  for (PredicateId id = 0; id < problem.source().declarations.size(); ++id) {
    if (answer.marginals.empty()) {
      for (std::size_t row = 0; row < answer.atoms[id].size(); ++row) {
        lines.add(id, answer.atoms[id][row]);
      }
      continue;
    }
    const Marginals& marginals = answer.marginals[id];
    for (std::size_t row = 0; row < marginals.atoms.size(); ++row) {
      lines.add(id, marginals.atoms[row], fmt::format(" {:.6g}", marginals.probabilities[row]));
    }
  }
  return lines.write(file);
}

}  // namespace

MlnAnswer infer_mln(const MlnRequest& request, const InferenceOptions& options,
                    const std::string& output, const Listener& listener) {
  const MlnProblem problem(request, mln::Goal::inference, listener);
  problem.refuse_as_output(output);
  OutputFile file(output);
  const World world = problem.make_world(problem.evidence()[0]);
  Answer answer;
  MlnAnswer result;
  try {
    const Inference inference(problem.model(), options);
    inference.solve(world, answer);
    if (options.profile) {
      result.profile = profile_table(problem.model().program, inference.profile());
    }
  } catch (const InputError& error) {
    if (!options.marginals) throw;
    throw InputError(fmt::format(
        "{}\nnote: kumiko's marginals are exact, and it has no sampler such as MC-SAT for large "
        "worlds; leave out --marginals to get the most likely world",
        error.what()));
  }
  if (answer.status == Status::infeasible) refuse_infeasible(problem, world);
  if (!has_answer(answer.status)) {
    throw InputError(
        "error: unsolved: no world that obeys the hard formulas was found within the limit; give a "
        "longer --time-limit");
  }
  result.status = answer.status;
  result.cost = std::max(0.0, -answer.score);
  result.bound = std::max(0.0, -answer.bound);
  result.atoms = write_answer(problem, answer, file);
  return result;
}

std::string describe(const MlnAnswer& answer) {
  return fmt::format("cost {:.2f}, bound {:.2f}, status {}", answer.cost, answer.bound,
                     answer.status == Status::limit_reached ? "limit reached" : "optimal");
}

}  // namespace kumiko

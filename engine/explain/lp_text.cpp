#include "engine/explain/lp_text.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>

#include "engine/ground/grounder.h"

namespace kumiko {
namespace {

// Variables are x1, x2, ...: the network's, then one for each weighted factor. `one` is the
// constant.
class LpWriter {
 public:
  explicit LpWriter(const Grounding& grounding)
      : network_(grounding.network), scores_(grounding.scores.variables) {
    add_hard_factors();
    for (std::size_t i = 0; i < network_.pairs.size(); ++i) {
      add_weighted(std::array{network_.pairs[i].first, network_.pairs[i].second}, 2,
                   grounding.scores.pairs[i]);
    }
    for (std::size_t i = 0; i < network_.counts.size(); ++i) {
      add_weighted(network_.counts[i], network_.counts.need(i), grounding.scores.counts[i]);
    }
  }

  [[nodiscard]] std::string text(double constant) const {
    std::string objective = fmt::format(" score: {:+} one\n", constant);
    std::string binaries;
    for (std::size_t variable = 1; variable < scores_.size(); ++variable) {
      objective += fmt::format("  {:+} x{}\n", scores_[variable], variable);
      binaries += fmt::format(" x{}\n", variable);
    }
    return fmt::format("Maximize\n{}Subject To\n one = 1\n{}Binary\n one\n{}End\n", objective,
                       rows_, binaries);
  }

 private:
  void add_hard_factors() {
    if (network_.contradictory) rows_ += " one = 0\n";
    for (std::size_t variable = 1; variable < network_.variable_count(); ++variable) {
      if (network_.fixed[variable] == Fixed::open) continue;
      rows_ +=
          fmt::format(" x{} = {}\n", variable, network_.fixed[variable] == Fixed::as_true ? 1 : 0);
    }
    for (const auto [a, b] : network_.clauses) add_row(std::array{a, b}, 1);
    for (std::size_t i = 0; i < network_.constraints.size(); ++i)
      add_row(network_.constraints[i], network_.constraints.need(i));
    for (std::size_t i = 0; i < network_.graphs.size(); ++i) add_graph(i);
  }

  // At least `need` of the literals hold, unless `guard` does.
  void add_row(std::span<const Literal> literals, std::int64_t need, Literal guard = kFalse) {
    std::map<std::uint32_t, std::int64_t> coefficients;
    std::int64_t bound = need;
    const auto add = [&](Literal literal, std::int64_t times) {
      coefficients[variable_of(literal)] += is_negative(literal) ? -times : times;
      bound -= is_negative(literal) ? times : 0;
    };
    for (const Literal literal : literals) add(literal, 1);
    if (guard != kFalse) add(guard, need);
    // Readers limit the length of a line.
    constexpr std::size_t kTermsPerLine = 8;
    std::size_t terms = 0;
    for (const auto& [variable, coefficient] : coefficients) {
      rows_ += fmt::format("{} {:+} x{}", ++terms % kTermsPerLine == 0 ? "\n " : "", coefficient,
                           variable);
    }
    rows_ += fmt::format(" >= {}\n", bound);
  }

  // The objective pushes the new variable one way, so a row only has to hold it back.
  void add_weighted(std::span<const Literal> literals, std::int64_t need, double score) {
    const Literal earned = positive(scores_.size());
    scores_.push_back(score);
    if (score >= 0) return add_row(literals, need, negated(earned));
    std::vector<Literal> negations(literals.size());
    std::ranges::transform(literals, negations.begin(), negated);
    add_row(negations, std::ssize(literals) - need + 1, earned);
  }

  // Each node gets a rank, which must rise along true edges (Miller, Tucker and Zemlin).
  void add_graph(std::size_t number) {
    const AcyclicGraph& graph = network_.graphs[number];
    const std::int64_t nodes = graph.node_count;
    for (const auto [from, to, variable] : graph.edges) {
      rows_ += from == to ? fmt::format(" x{} = 0\n", variable)
                          : fmt::format(" rank{0}_{1} - rank{0}_{2} + {3} x{4} <= {5}\n", number,
                                        from, to, nodes, variable, nodes - 1);
    }
  }

  const Network& network_;
  std::vector<double> scores_;
  std::string rows_;
};

}  // namespace

std::string lp_text(const Model& model, const World& world) {
  const CompiledModel compiled(model, {.ground_all = true, .absolute_scores = true});
  Grounder grounder(compiled);
  const Grounding& grounding = grounder.ground(world);
  std::string comments;
  const std::vector<HiddenAtomName> names = grounder.atoms().names();
  for (std::size_t variable = 1; variable < names.size(); ++variable) {
    if (grounder.atoms().exists()[variable] == 0) continue;
    std::string name = world.spell_atom(names[variable].predicate, names[variable].arguments);
    // A constant must not end its comment.
    std::ranges::replace_if(
        name, [](unsigned char byte) { return byte < ' ' || byte == 0x7F; }, ' ');
    comments += fmt::format("\\ x{} is {}\n", variable, name);
  }
  return comments + LpWriter(grounding).text(grounding.scores.constant);
}

}  // namespace kumiko

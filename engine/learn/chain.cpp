#include "engine/learn/chain.h"

#include <Eigen/Core>
#include <algorithm>
#include <cmath>
#include <map>

#include "engine/solve/lists.h"

namespace kumiko {
namespace {

// Within this, what underflows is too small to matter at the next choice either.
constexpr double kWidestTable = 200;

struct CellUse {
  std::uint32_t cell;
  std::uint32_t slot;
  double scale;
  bool operator==(const CellUse&) const = default;
};

using Numbers = Eigen::Map<Eigen::VectorXd>;

// Writes the exponentials of the scores less their largest, which it returns.
double exponentiate(std::span<const double> scores, double* out) {
  const double largest = std::ranges::max(scores);
  for (const double score : scores) *out++ = std::exp(score - largest);
  return largest;
}

}  // namespace

std::optional<Chain> Chain::of(const Example& example) {
  const Grounding& grounding = example.grounding;
  const Network& network = grounding.network;
  const bool has_only_pairs = !network.pairs.empty() && network.clauses.empty() &&
                              network.counts.size() == 0 && network.graphs.empty() &&
                              grounding.gates.size() == 0 && grounding.scores.pairs.empty();
  const bool is_plainly_labelled = example.gold_is_unique && !example.is_partial &&
                                   grounding.stages.empty() && grounding.losses.variables.empty() &&
                                   grounding.losses.pairs.empty();
  Chain chain;
  if (!has_only_pairs || !is_plainly_labelled || !chain.find_choices(network) ||
      !chain.find_tables(grounding)) {
    return std::nullopt;
  }
  chain.find_gold(example.gold);
  return chain;
}

// Every constraint must be one half of an "exactly one", and every open variable in one of those.
bool Chain::find_choices(const Network& network) {
  constexpr int kAtLeast = 1;
  constexpr int kAtMost = 2;
  std::map<std::pair<std::uint32_t, std::uint32_t>, int> halves;  // By first variable and size.
  for (std::size_t i = 0; i < network.constraints.size(); ++i) {
    const std::span<const Literal> literals = network.constraints[i];
    for (std::uint32_t k = 0; k < literals.size(); ++k) {
      if (literals[k] != literals[0] + positive(k)) return false;
    }
    const bool is_at_most = is_negative(literals[0]);
    if (network.constraints.need(i) != (is_at_most ? literals.size() - 1 : 1)) return false;
    halves[{variable_of(literals[0]), literals.size()}] |= is_at_most ? kAtMost : kAtLeast;
  }
  std::vector<Fixed> expected(network.fixed.size(), Fixed::as_false);
  for (const auto& [range, found] : halves) {
    const auto [first, size] = range;
    if (found != (kAtLeast | kAtMost) || expected[first] == Fixed::open) return false;
    std::fill_n(&expected[first], size, Fixed::open);
    choices_.push_back({first, size});
  }
  return expected == network.fixed;
}

bool Chain::find_tables(const Grounding& grounding) {
  const Network& network = grounding.network;
  std::vector<std::uint32_t> choice_of(network.variable_count());
  for (std::uint32_t i = 0; i < choices_.size(); ++i) {
    std::fill_n(&choice_of[choices_[i].first], choices_[i].size, i);
  }
  const auto are_neighbours = [&](LiteralPair pair) {
    const auto [earlier, later] = std::minmax(pair.first, pair.second);
    return !is_negative(earlier) && !is_negative(later) &&
           choice_of[variable_of(earlier)] + 1 == choice_of[variable_of(later)];
  };
  if (!std::ranges::all_of(network.pairs, are_neighbours)) return false;

  Lists<CellUse> uses;  // By the later choice of a link.
  uses.fill(choices_.size(), [&](auto put) {
    grounding.features.for_each([&](const FeatureRows::Run& run, std::uint32_t pair,
                                    std::uint32_t slot, double scale) {
      if (run.part != Part::pairs) return;
      const auto [earlier, later] =
          std::minmax(network.pairs[pair].first, network.pairs[pair].second);
      const std::uint32_t i = choice_of[variable_of(later)];
      const std::uint32_t row = variable_of(earlier) - choices_[i - 1].first;
      put(i, CellUse{row * choices_[i].size + variable_of(later) - choices_[i].first, slot, scale});
    });
  });
  grounding.features.for_each(
      [&](const FeatureRows::Run& run, std::uint32_t target, std::uint32_t slot, double scale) {
        if (run.part != Part::variables) return;
        features.add(
            {.has_scales = run.has_scales, .width = run.width, .scale = run.has_scales ? 1 : scale},
            target, slot, scale);
      });
  std::size_t cells = 0;
  for (std::uint32_t i = 1; i < choices_.size(); ++i) {
    const std::size_t size = std::size_t{choices_[i - 1].size} * choices_[i].size;
    if (i > 1 && choices_[i - 2].size == choices_[i].size &&
        choices_[i - 1].size == choices_[i].size && std::ranges::equal(uses[i], uses[i - 1])) {
      choices_[i].table = choices_[i - 1].table;
      continue;
    }
    // A circuit does better where few of the cells have a score.
    if (cells + size > network.pairs.size() + network.variable_count()) return false;
    choices_[i].table = tables_.size();
    tables_.push_back({static_cast<std::uint32_t>(cells), static_cast<std::uint32_t>(size)});
    for (const auto [cell, slot, scale] : uses[i]) {
      features.add({.part = Part::pairs, .has_scales = true}, cells + cell, slot, scale);
    }
    cells += size;
  }
  layout = ScoreLayout({.fixed = network.fixed, .pairs = std::vector<LiteralPair>(cells)});
  return true;
}

void Chain::find_gold(const Assignment& values) {
  std::uint32_t row = 0;
  for (const Choice& choice : choices_) {
    const std::span own(&values[choice.first], choice.size);
    const std::uint32_t option = std::ranges::find(own, 1) - own.begin();
    if (!gold.empty()) {
      gold.push_back(layout.start(Part::pairs) + tables_[choice.table].first + row * choice.size +
                     option);
    }
    gold.push_back(choice.first + option);
    row = option;
  }
}

std::optional<double> Chain::add_marginals(std::span<const double> scores,
                                           std::span<double> marginals) const {
  const std::uint32_t first_cell = layout.start(Part::pairs);
  std::vector<double> factors(scores.size());  // By place, each at most 1.
  std::vector<double> table_shifts;
  for (const auto [first, size] : tables_) {
    const std::span<const double> cells = scores.subspan(first_cell + first, size);
    table_shifts.push_back(exponentiate(cells, &factors[first_cell + first]));
    if (!(table_shifts.back() - std::ranges::min(cells) < kWidestTable)) return std::nullopt;
  }
  // A column for each option of the earlier choice.
  const auto table_in = [&](std::vector<double>& cells, std::size_t i) {
    return Eigen::Map<Eigen::MatrixXd>(&cells[first_cell + tables_[choices_[i].table].first],
                                       choices_[i].size, choices_[i - 1].size);
  };
  const auto options_in = [&](std::span<double> numbers, std::size_t i) {
    return Numbers(&numbers[choices_[i].first], choices_[i].size);
  };

  // Each choice's forward numbers are scaled to add up to one, and its factors by the same.
  std::vector<double> forward(first_cell);
  double log_total = 0;
  for (std::size_t i = 0; i < choices_.size(); ++i) {
    const auto [first, size, table] = choices_[i];
    log_total += exponentiate(scores.subspan(first, size), &factors[first]);
    Numbers own = options_in(forward, i);
    own.setOnes();
    if (i > 0) {
      own.noalias() = table_in(factors, i) * options_in(forward, i - 1);
      log_total += table_shifts[table];
    }
    const double total = own.dot(options_in(factors, i));
    options_in(factors, i) *= 1 / total;
    own.array() *= options_in(factors, i).array();
    log_total += std::log(total);
  }

  // For a cell, this adds up all that multiplies its factor.
  std::vector<double> backward(scores.size());
  options_in(backward, choices_.size() - 1).setOnes();
  for (std::size_t i = choices_.size(); i-- > 0;) {
    Numbers own = options_in(backward, i);
    options_in(marginals, i) += own.cwiseProduct(options_in(forward, i));
    if (i == 0) break;
    own.array() *= options_in(factors, i).array();
    table_in(backward, i).noalias() += own * options_in(forward, i - 1).transpose();
    options_in(backward, i - 1).noalias() = table_in(factors, i).transpose() * own;
  }
  for (std::size_t cell = first_cell; cell < scores.size(); ++cell) {
    marginals[cell] += backward[cell] * factors[cell];
  }
  return log_total;
}

}  // namespace kumiko

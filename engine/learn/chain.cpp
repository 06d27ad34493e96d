#include "engine/learn/chain.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "engine/solve/lists.h"

namespace kumiko {
namespace {

struct CellUse {
  std::uint32_t cell;
  std::uint32_t slot;
  double scale;
  bool operator==(const CellUse&) const = default;
};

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

void Chain::add_row(std::uint32_t place, std::uint32_t size) {
  rows_.push_back({place, cell_count_, size});
  cell_count_ += vectors::padded(size);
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
    dense_.steps.push_back({cell_count_, size});
    add_row(first, size);
  }
  return expected == network.fixed;
}

bool Chain::find_tables(const Grounding& grounding) {
  const Network& network = grounding.network;
  std::vector<std::uint32_t> choice_of(network.variable_count());
  for (std::uint32_t i = 0; i < dense_.steps.size(); ++i) {
    std::fill_n(&choice_of[rows_[i].place], rows_[i].size, i);
  }
  const auto are_neighbours = [&](LiteralPair pair) {
    const auto [earlier, later] = std::minmax(pair.first, pair.second);
    return !is_negative(earlier) && !is_negative(later) &&
           choice_of[variable_of(earlier)] + 1 == choice_of[variable_of(later)];
  };
  if (!std::ranges::all_of(network.pairs, are_neighbours)) return false;

  Lists<CellUse> uses;  // By the later choice of a link.
  uses.fill(dense_.steps.size(), [&](auto put) {
    grounding.features.for_each(
        [&](const FeatureRows::Run& run, std::uint32_t pair, std::uint32_t slot, double scale) {
          if (run.part != Part::pairs) return;
          const auto [earlier, later] =
              std::minmax(network.pairs[pair].first, network.pairs[pair].second);
          const std::uint32_t i = choice_of[variable_of(later)];
          const std::uint32_t row = variable_of(earlier) - rows_[i - 1].place;
          put(i, CellUse{row * rows_[i].size + variable_of(later) - rows_[i].place, slot, scale});
        });
  });
  grounding.features.for_each(
      [&](const FeatureRows::Run& run, std::uint32_t target, std::uint32_t slot, double scale) {
        if (run.part != Part::variables) return;
        features.add(
            {.has_scales = run.has_scales, .width = run.width, .scale = run.has_scales ? 1 : scale},
            target, slot, scale);
      });
  std::vector<DenseChain::Step>& steps = dense_.steps;
  std::size_t cells = 0;
  for (std::uint32_t i = 1; i < steps.size(); ++i) {
    if (uses[i].empty()) continue;
    if (i > 1 && steps[i - 2].size == steps[i].size && steps[i - 1].size == steps[i].size &&
        std::ranges::equal(uses[i], uses[i - 1])) {
      steps[i].table = steps[i - 1].table;
      continue;
    }
    // A circuit does better where few of the cells have a score.
    const std::size_t size = std::size_t{steps[i - 1].size} * steps[i].size;
    if (cells + size > network.pairs.size() + network.variable_count()) return false;
    steps[i].table = dense_.tables.size();
    const std::uint32_t first_cell = cell_count_;
    table_places_.push_back(network.variable_count() + cells);
    for (std::uint32_t row = 0; row < steps[i - 1].size; ++row) {
      add_row(table_places_.back() + row * steps[i].size, steps[i].size);
    }
    dense_.tables.push_back({first_cell, cell_count_ - first_cell});
    for (const auto [cell, slot, scale] : uses[i]) {
      features.add({.part = Part::pairs, .has_scales = true}, cells + cell, slot, scale);
    }
    cells += size;
  }
  layout = ScoreLayout({.fixed = network.fixed, .pairs = std::vector<LiteralPair>(cells)});
  return true;
}

void Chain::find_gold(const Assignment& values) {
  std::uint32_t before = 0;
  for (std::size_t i = 0; i < dense_.steps.size(); ++i) {
    const DenseChain::Step& step = dense_.steps[i];
    const std::span own(&values[rows_[i].place], step.size);
    const std::uint32_t option = std::ranges::find(own, 1) - own.begin();
    if (step.table != kNoId)
      gold.push_back(table_places_[step.table] + before * step.size + option);
    gold.push_back(rows_[i].place + option);
    before = option;
  }
}

double Chain::find_marginals(std::span<const double> scores, std::span<double> marginals,
                             Workspace& workspace) const {
  workspace.scores.assign(cell_count_, -HUGE_VAL);
  vectors::fill_with_zeros(workspace.marginals, cell_count_);
  for (const auto [place, cell, size] : rows_) {
    std::copy_n(&scores[place], size, &workspace.scores[cell]);
  }
  const double log_total = workspace.pass.find_marginals(dense_, workspace.scores,
                                                         /*of_tables=*/true, workspace.marginals);
  for (const auto [place, cell, size] : rows_) {
    std::copy_n(&workspace.marginals[cell], size, &marginals[place]);
  }
  return log_total;
}

}  // namespace kumiko

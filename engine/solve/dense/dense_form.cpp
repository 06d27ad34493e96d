#include "engine/solve/dense/dense_form.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "engine/solve/dense/folding.h"
#include "engine/solve/disjoint_sets.h"
#include "engine/world/watch.h"

namespace kumiko {
namespace {

// What folding may read, the automaton may do and the tables may hold: a fixed part, and so much
// for each variable and literal of the network.
constexpr std::size_t kBaseFoldingWork = 200'000;
constexpr std::size_t kFoldingWorkPerSize = 200;
constexpr std::size_t kCellsPerSize = 32;

constexpr std::uint32_t kSpareCell = 2;  // Of the arcs that are certain. Its score stays zero.
constexpr Summand kForbidden{kNoId, -HUGE_VAL};

struct TableEntry {
  std::uint32_t cell;
  Summand summand;
  bool operator==(const TableEntry&) const = default;
};

class DenseFinder {
 public:
  DenseFinder(const Grounding& grounding, const Summands& summands, DenseForm& form)
      : grounding_(grounding),
        network_(grounding.network),
        summands_(summands),
        form_(form),
        steps_(form.chain.steps),
        size_(network_.variable_count() + network_.literal_count()),
        most_work_(kBaseFoldingWork + kFoldingWorkPerSize * size_) {}

  Outcome run() {
    if (!folding_.start(grounding_)) return Outcome::infeasible;
    if (network_.graphs.size() > 1) return Outcome::gave_up;
    order_.resize(folding_.options().size());
    std::iota(order_.begin(), order_.end(), 0);
    if (network_.graphs.empty() && !find_order()) return Outcome::gave_up;
    lay_out_options();
    if (!for_each_factor([&](Folding::Factor factor, Earnings earnings) {
          return fold(factor, earnings) && folding_.work() <= most_work_;
        })) {
      return Outcome::gave_up;
    }
    if (form_.scores.constant(DenseForm::kAlways) == -HUGE_VAL) return Outcome::infeasible;
    if (!network_.graphs.empty()) return find_tree();
    const bool fits = lay_out_tables() && add_automaton(rules_, most_work_, form_.chain);
    return fits ? Outcome::solved : Outcome::gave_up;
  }

 private:
  using Earnings = std::span<const Summand>;  // Of a factor that is met. Empty if it is hard.

  // Stops once `visit` returns false. Atoms' own scores are left out.
  template <class Visit>
  bool for_each_factor(Visit&& visit) const {
    std::size_t count = 0;
    const auto hard = [&](std::span<const Literal> literals, std::uint32_t need) {
      checkpoint_at(count++);
      return visit({literals, need}, {});
    };
    std::uint32_t place = grounding_.atom_variables();
    const auto weighted = [&](std::span<const Literal> literals, std::uint32_t need) {
      checkpoint_at(count++);
      const Earnings earnings = summands_[place++];
      return earnings.empty() || visit({literals, need}, earnings);
    };
    bool goes_on = true;
    while (goes_on && place < network_.variable_count()) {
      goes_on = weighted(std::array{positive(place)}, 1);
    }
    for (const auto [a, b] : network_.pairs) goes_on = goes_on && weighted(std::array{a, b}, 2);
    for (std::size_t i = 0; goes_on && i < network_.counts.size(); ++i) {
      goes_on = weighted(network_.counts[i], network_.counts.need(i));
    }
    for (const auto [a, b] : network_.clauses) goes_on = goes_on && hard(std::array{a, b}, 1);
    for (std::size_t i = 0; goes_on && i < network_.constraints.size(); ++i) {
      goes_on = hard(network_.constraints[i], network_.constraints.need(i));
    }
    return goes_on;
  }

  // Choices that share a score must be neighbours. Those that share a hard factor become so where
  // they can, the nearest first.
  bool find_order() {
    std::map<std::array<std::uint32_t, 4>, bool> links;
    std::array<std::uint32_t, 4> last{};
    const bool has_only_pairs = for_each_factor([&](Folding::Factor factor, Earnings earnings) {
      const auto [first, second, is_wide] = folding_.reach(factor.literals);
      if (is_wide || second == kNoId) return !is_wide || earnings.empty();
      const std::array link{earnings.empty() ? 1U : 0U, second - first, first, second};
      if (link != last) links[last = link] = earnings.empty();
      return true;
    });
    if (!has_only_pairs) return false;
    std::vector<std::array<std::uint32_t, 2>> neighbours(order_.size(), {kNoId, kNoId});
    DisjointSets paths;
    paths.reset(order_.size());
    for (const auto& [link, is_hard] : links) {
      const std::uint32_t a = link[2];
      const std::uint32_t b = link[3];
      if (neighbours[a][1] != kNoId || neighbours[b][1] != kNoId ||
          paths.root(a) == paths.root(b)) {
        if (is_hard) continue;
        return false;
      }
      paths.join(a, b);
      neighbours[a] = {b, neighbours[a][0]};
      neighbours[b] = {a, neighbours[b][0]};
    }
    std::vector<std::uint8_t> is_placed(neighbours.size());
    order_.clear();
    for (std::uint32_t end = 0; end < neighbours.size(); ++end) {
      if (neighbours[end][1] != kNoId) continue;
      for (std::uint32_t at = end; at != kNoId && is_placed[at] == 0;) {
        is_placed[at] = 1;
        order_.push_back(at);
        const auto [one, other] = neighbours[at];
        at = one != kNoId && is_placed[one] == 0 ? one : other;
      }
    }
    return true;
  }

  void lay_out_options() {
    LinearMap& scores = form_.scores;
    scores.grow(vectors::kLanes, 0);
    form_.cells.clear();
    for (std::uint32_t v = 0; v < grounding_.atom_variables(); ++v) {
      const bool is_constant = v == 0 || folding_.is_certain(v);
      form_.cells.push_back(v > 0 && is_constant ? DenseForm::kAlways : DenseForm::kNever);
      if (is_constant) add(DenseForm::kAlways, summands_[v]);
    }
    step_of_.resize(order_.size());
    for (const std::uint32_t choice : order_) {
      const std::span<const std::uint32_t> options = folding_.options()[choice];
      step_of_[choice] = steps_.size();
      std::uint32_t cell = scores.size();
      steps_.push_back({cell, static_cast<std::uint32_t>(options.size())});
      scores.grow(options.size(), 0);
      scores.grow(steps_.back().width() - options.size(), -HUGE_VAL);
      for (const std::uint32_t v : options) {
        if (v < form_.cells.size()) add(form_.cells[v] = cell, summands_[v]);
        ++cell;
      }
    }
    entries_.resize(steps_.size());
  }

  void add(std::uint32_t cell, Earnings earnings) {
    for (const Summand summand : earnings) form_.scores.add(cell, summand);
  }

  bool fold(Folding::Factor factor, Earnings earnings) {
    const bool is_hard = earnings.empty();
    if (is_hard) earnings = {&kForbidden, 1};
    const Reach reach = folding_.reach(factor.literals);
    if (reach.second == kNoId) {
      folding_.as_rule(factor, rule_);
      if (rule_.terms.empty()) {
        if ((rule_.slack >= 0) != is_hard) add(DenseForm::kAlways, earnings);
        return true;
      }
      std::uint32_t cell = steps_[step_of_[reach.first]].first;
      for (const std::int32_t loss : rule_.terms[0].losses) {
        if ((loss <= rule_.slack) != is_hard) add(cell, earnings);
        ++cell;
      }
      return true;
    }
    const auto [earlier, later] = std::minmax(step_of_[reach.first], step_of_[reach.second]);
    if (reach.is_wide || earlier + 1 != later || !network_.graphs.empty()) {
      return is_hard && add_rule(factor);
    }
    const auto enter = [&, later = later](Folding::Cell options) {
      if (step_of_[reach.first] == later) std::swap(options[0], options[1]);
      const std::uint32_t cell = options[0] * steps_[later].width() + options[1];
      for (const Summand summand : earnings) entries_[later].push_back({cell, summand});
    };
    if (const std::optional<Folding::Cell> only = only_cell(factor, is_hard)) {
      enter(*only);
    } else {
      std::ranges::for_each(folding_.find_cells(factor, reach, !is_hard), enter);
    }
    return true;
  }

  // Nearly all factors over two choices reward or forbid one option of each together.
  [[nodiscard]] std::optional<Folding::Cell> only_cell(Folding::Factor factor, bool is_hard) const {
    if (factor.literals.size() != 2 || factor.need != (is_hard ? 1 : 2)) return std::nullopt;
    if (is_negative(factor.literals[0]) != is_hard || is_negative(factor.literals[1]) != is_hard) {
      return std::nullopt;
    }
    const Choices::Place a = folding_.place(variable_of(factor.literals[0]));
    const Choices::Place b = folding_.place(variable_of(factor.literals[1]));
    if (a.choice == kNoId || b.choice == kNoId) return std::nullopt;
    return a.choice < b.choice ? Folding::Cell{a.index, b.index} : Folding::Cell{b.index, a.index};
  }

  bool add_rule(Folding::Factor factor) {
    if (!folding_.as_rule(factor, rule_)) return false;
    std::int64_t most_loss = 0;
    for (SpanningRule::Term& term : rule_.terms) {
      term.step = step_of_[term.step];
      most_loss += std::ranges::max(term.losses);
    }
    std::ranges::sort(rule_.terms, {}, &SpanningRule::Term::step);
    if (most_loss > rule_.slack) rules_.push_back(rule_);
    return true;
  }

  // A step with the same entries as the one before shares its table.
  bool lay_out_tables() {
    LinearMap& scores = form_.scores;
    for (std::size_t i = 1; i < steps_.size(); ++i) {
      DenseChain::Step& step = steps_[i];
      const DenseChain::Step& before = steps_[i - 1];
      if (entries_[i].empty()) continue;
      if (entries_[i] == entries_[i - 1] && step.size == before.size &&
          steps_[i - 2].size == before.size) {
        step.table = before.table;
        continue;
      }
      const std::size_t size = before.size * step.width();
      if (scores.size() + size > kBaseFoldingWork + kCellsPerSize * size_) return false;
      const std::uint32_t first = scores.size();
      step.table = form_.chain.tables.size();
      form_.chain.tables.push_back({first, static_cast<std::uint32_t>(size)});
      for (std::uint32_t row = 0; row < before.size; ++row) {
        scores.grow(step.size, 0);
        scores.grow(step.width() - step.size, -HUGE_VAL);
      }
      for (const auto [cell, summand] : entries_[i]) scores.add(first + cell, summand);
    }
    return true;
  }

  Outcome find_tree() {
    for (const bool is_turned : {false, true}) {
      DenseTree& tree = form_.tree.emplace();
      if (!find_arcs(is_turned, tree)) continue;
      const auto is_about_tops = [&](const SpanningRule& rule) {
        const bool is_at_most_one = allows_one_top(rule, tree);
        tree.has_one_top |= is_at_most_one;
        return is_at_most_one || needs_a_top(rule, tree);
      };
      if (!std::ranges::all_of(rules_, is_about_tops)) continue;
      return TreePass().complete(tree, form_.scores.size()) ? Outcome::solved : Outcome::infeasible;
    }
    return Outcome::gave_up;
  }

  // Each choice is a node, and so is the end of each edge that is certain. False unless one of
  // those has all the edges into each node of the graph.
  bool find_arcs(bool is_turned, DenseTree& tree) const {
    std::vector<AcyclicGraph::Edge> edges = network_.graphs[0].edges;
    std::erase_if(
        edges, [&](const auto& edge) { return form_.cells[edge.variable] == DenseForm::kNever; });
    std::vector<std::uint32_t> owners(network_.graphs[0].node_count, kNoId);
    std::vector<std::uint8_t> is_owner(steps_.size());
    for (auto& [from, to, variable] : edges) {
      if (is_turned) std::swap(from, to);
      const std::uint32_t node =
          std::min<std::size_t>(folding_.place(variable).choice, is_owner.size());
      if (node == is_owner.size()) is_owner.push_back(0);
      if (owners[to] == kNoId && std::exchange(is_owner[node], 1) == 0) owners[to] = node;
      if (owners[to] != node) return false;
    }
    std::vector<std::uint32_t> heads(form_.scores.size(), kNoId);  // By cell.
    std::vector<std::uint32_t> certain_heads;
    for (const auto [from, to, variable] : edges) {
      const std::uint32_t cell = form_.cells[variable];
      (cell == DenseForm::kAlways ? certain_heads.emplace_back() : heads[cell]) = owners[from];
    }
    const auto add_arc = [&](std::uint32_t head, std::uint32_t cell) {
      if (head == tree.heads.size() || form_.scores.constant(cell) == -HUGE_VAL) return;
      tree.heads.push(head);
      tree.cells.push_back(cell);
    };
    for (const DenseChain::Step& step : steps_) {
      for (std::uint32_t cell = step.first; cell < step.first + step.size; ++cell) {
        add_arc(heads[cell], cell);
      }
      tree.heads.close();
    }
    for (const std::uint32_t head : certain_heads) {
      add_arc(head, kSpareCell);
      tree.heads.close();
    }
    return !tree.heads.empty();
  }

  // Whether the rule has a term for just the nodes that can be tops, in which just the arcs from
  // the root lose one, or else just the others.
  [[nodiscard]] bool counts_tops(const SpanningRule& rule, const DenseTree& tree,
                                 bool do_tops_lose) const {
    auto term = rule.terms.begin();
    for (std::uint32_t node = 0; node < tree.heads.size(); ++node) {
      const bool has_term = term != rule.terms.end() && term->step == node;
      if (has_term != (std::ranges::count(tree.heads[node], kNoId) > 0)) return false;
      if (!has_term) continue;
      std::uint32_t arc = tree.heads.start(node);
      for (const std::uint32_t head : tree.heads[node]) {
        const std::int32_t loss = term->losses[tree.cells[arc++] - steps_[node].first];
        if (loss != ((head == kNoId) == do_tops_lose ? 1 : 0)) return false;
      }
      ++term;
    }
    return true;
  }
  [[nodiscard]] bool allows_one_top(const SpanningRule& rule, const DenseTree& tree) const {
    return rule.slack == 1 && counts_tops(rule, tree, true);
  }
  [[nodiscard]] bool needs_a_top(const SpanningRule& rule, const DenseTree& tree) const {
    return rule.slack + 1 == std::ssize(rule.terms) && counts_tops(rule, tree, false);
  }

  const Grounding& grounding_;
  const Network& network_;
  const Summands& summands_;
  DenseForm& form_;
  std::vector<DenseChain::Step>& steps_;
  std::size_t size_;
  std::size_t most_work_;
  Folding folding_;
  std::vector<std::uint32_t> order_;              // By step: its choice.
  std::vector<std::uint32_t> step_of_;            // By choice.
  std::vector<std::vector<TableEntry>> entries_;  // By the later step of two.
  std::vector<SpanningRule> rules_;
  SpanningRule rule_;
};

}  // namespace

std::size_t DenseForm::bytes() const {
  const std::size_t arcs = tree ? tree->cells.size() : 0;
  return scores.bytes() + sizeof(DenseChain::Step) * chain.steps.size() +
         sizeof(std::uint32_t) * (cells.size() + chain.moves.size() + 4 * arcs);
}

Outcome find_dense_form(const Grounding& grounding, const Summands& summands, DenseForm& form) {
  form = {};
  return DenseFinder(grounding, summands, form).run();
}

}  // namespace kumiko

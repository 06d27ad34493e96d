#include "engine/solve/sampling/walker.h"

#include <algorithm>
#include <bit>
#include <cfloat>
#include <cmath>
#include <numbers>
#include <utility>

#include "engine/world/watch.h"

namespace kumiko::sampling {
namespace {

using Effect = ChainState::Effect;
using Role = ChainModel::Role;

constexpr double kForbiddingPrice = DBL_MAX;  // Unlike infinity, it can be multiplied by 0.
constexpr double kNegligible = -25;           // As the logarithm of a weight beside 1.

// A repair goes to any choice at all this often, so that every path can also be walked backwards.
constexpr double kStrayRepairs = 0.1;
constexpr std::size_t kMostWeighedRules = 16;
constexpr int kDeepestInput = 3;  // In definitions.
constexpr double kWorkPerStep = 60;
constexpr double kWorkPerTrade = 20;
constexpr double kLowestPrice = 2;
constexpr double kUsualPrice = 20;
constexpr std::uint32_t kShortestPath = 3;
constexpr std::uint32_t kShortestSubsidisedPath = 12;
constexpr std::uint32_t kMostDoublings = 5;

constexpr double kHardLink = 20;  // What a hard clause counts for when a cluster is grown.

constexpr std::size_t kJumpStepsPerChoice = 30;
constexpr double kJumpPrice = 3;

inline double log_weight(Effect effect, double coldness, double price) {
  if (effect.breaks == ChainState::kCycle) return -kInfinity;
  return coldness * effect.gain - price * effect.breaks;
}

// Two numbers, on which the processor works at once.
using Twin = double __attribute__((vector_size(16)));
using TwinBits = std::uint64_t __attribute__((vector_size(16)));

// For powers up to 0, to about seven digits, and 0 if negligible. The library's takes a third of a
// sweep.
inline Twin quick_exp(Twin power) {
  constexpr double kRounder = 0x1.8p52;  // Adding it leaves a whole number in the low bits.
  const Twin rounded = power * std::numbers::log2e + kRounder;
  const Twin x = power - (rounded - kRounder) * std::numbers::ln2;
  const Twin square = x * x;
  const Twin series =
      (1 + x) + square * ((1.0 / 2 + x * (1.0 / 6)) +
                          square * ((1.0 / 24 + x * (1.0 / 120)) + square * (1.0 / 720)));
  const TwinBits bits = std::bit_cast<TwinBits>(series) + (std::bit_cast<TwinBits>(rounded) << 52);
  return std::bit_cast<Twin>(bits & std::bit_cast<TwinBits>(power > kNegligible));
}

// Turns logarithms into weights beside that of the best. Returns their total.
inline double exponentiate(std::span<double> logs, double best) {
  Twin totals{};
  std::size_t i = 0;
  for (; i + 1 < logs.size(); i += 2) {
    const Twin weights = quick_exp(Twin{logs[i], logs[i + 1]} - best);
    totals += weights;
    logs[i] = weights[0];
    logs[i + 1] = weights[1];
  }
  if (i < logs.size()) totals[0] += logs[i] = quick_exp(Twin{logs[i] - best})[0];
  return totals[0] + totals[1];
}

}  // namespace

Walker::Walker(const ChainModel& model, Assignment values, std::uint64_t seed)
    : state(model, std::move(values)), random(seed), model_(&model) {
  find_clusters();
}

// Sets the options' weights, at a price for each literal that hard rules lack. Returns their total.
double Walker::weigh(std::span<const Effect> effects, double price, std::uint32_t excluded) {
  weights_.resize(effects.size());
  const double cold = coldness;
  double best = -DBL_MAX;
  for (std::uint32_t i = 0; i < effects.size(); ++i) {
    weights_[i] = i == excluded ? -kInfinity : log_weight(effects[i], cold, price);
    best = std::max(best, weights_[i]);
  }
  return exponentiate(weights_, best);
}

inline void Walker::redraw(std::uint32_t choice, double price, std::span<double> totals) {
  const double total = weigh(state.open(choice), price, kNoId);
  state.settle(choice, random.index(weights_, total));
  if (totals.empty()) return;
  const std::span<const std::uint32_t> options = model_->choices[choice];
  const double unit = 1 / total;
  for (std::size_t i = 0; i < options.size(); ++i) {
    if (options[i] != kNoId) totals[options[i]] += unit * weights_[i];
  }
}

// The same for a choice between true and false, which need not be opened.
inline void Walker::redraw_alone(std::uint32_t choice, std::span<double> totals) {
  const std::uint32_t v = model_->choices[choice][0];
  const double gain = state.gain_of_flip(v);
  double chance = 0;
  if (gain > -kInfinity) {
    const double odds = quick_exp(Twin{-std::abs(coldness * gain)})[0];
    chance = (gain > 0 ? 1 : odds) / (1 + odds);
  }
  if (!totals.empty()) totals[v] += state.values()[v] != 0 ? 1 - chance : chance;
  if (chance > 0 && random.fraction() < chance) state.take(choice, 1 - state.taken(choice));
}

std::size_t Walker::redraw_all(std::span<double> totals) {
  state.begin();
  for_each_step(choice_count(), [&](std::size_t i) {
    const std::uint32_t choice = model_->free_choices[i];
    model_->choices[choice][1] == kNoId ? redraw_alone(choice, totals)
                                        : redraw(choice, kForbiddingPrice, totals);
  });
  return state.changes();
}

// The Metropolis rule.
bool Walker::accepts(double log_odds) {
  return log_odds >= 0 || random.fraction() < std::exp(log_odds);
}

// A rule with few ways to be mended is the more urgent. Returns the total.
double Walker::weigh_broken_rules() {
  urgencies_.clear();
  double total = 0;
  for (const std::uint32_t rule : state.broken_rules()) {
    const double ways = state.failing_literals(rule);
    total += urgencies_.emplace_back(1 / (ways * ways));
  }
  return total;
}

// A choice behind a false literal of a broken rule.
std::uint32_t Walker::pick_repair() {
  if (random.fraction() < kStrayRepairs) return any_choice();
  const std::span<const std::uint32_t> broken = state.broken_rules();
  std::uint32_t rule = broken[random.below(broken.size())];
  if (broken.size() <= kMostWeighedRules) {
    const double total = weigh_broken_rules();
    rule = broken[random.index(urgencies_, total)];
  }
  std::span<const Literal> literals = model_->literals[rule];
  Literal literal = kFalse;
  do {
    literal = literals[random.below(literals.size())];
  } while (holds(literal, state.values()));
  std::uint32_t v = variable_of(literal);
  for (int depth = 0; depth < kDeepestInput && model_->roles[v] == Role::defined; ++depth) {
    literals = model_->literals[model_->defining_rules[v]];
    if (literals.empty()) break;
    v = variable_of(literals[random.below(literals.size())]);
  }
  return model_->roles[v] == Role::option ? model_->choices.place(v).choice : any_choice();
}

double Walker::chance_below(std::uint32_t variable, std::uint32_t choice, int depth) const {
  const Role role = model_->roles[variable];
  if (role == Role::option) return model_->choices.place(variable).choice == choice ? 1 : 0;
  if (role == Role::edge || depth == kDeepestInput) return 1.0 / choice_count();
  const std::span<const Literal> inputs = model_->literals[model_->defining_rules[variable]];
  if (inputs.empty()) return 1.0 / choice_count();
  double total = 0;
  for (const Literal input : inputs) total += chance_below(variable_of(input), choice, depth + 1);
  return total / static_cast<double>(inputs.size());
}

// That pick_repair() gives this choice.
double Walker::chance_of_repair(std::uint32_t choice) {
  const std::span<const std::uint32_t> broken = state.broken_rules();
  const bool are_weighed = broken.size() <= kMostWeighedRules;
  const double all = are_weighed ? weigh_broken_rules() : static_cast<double>(broken.size());
  double total = 0;
  for (std::size_t i = 0; i < broken.size(); ++i) {
    double chance = 0;
    for (const Literal literal : model_->literals[broken[i]]) {
      if (!holds(literal, state.values())) chance += chance_below(variable_of(literal), choice, 0);
    }
    total += (are_weighed ? urgencies_[i] : 1) * chance / state.failing_literals(broken[i]);
    state.work += static_cast<double>(10 + 2 * model_->literals[broken[i]].size());
  }
  return kStrayRepairs / choice_count() + (1 - kStrayRepairs) * total / all;
}

std::span<const Effect> Walker::open(std::uint32_t choice, bool is_subsidised) {
  const std::span<const Effect> effects = state.open(choice);
  if (!is_subsidised) return effects;
  options_.assign(effects.begin(), effects.end());
  for (std::size_t i = 0; i < options_.size(); ++i) {
    const std::uint32_t v = model_->choices[choice][i];
    if (v != kNoId) options_[i].gain += model_->subsidies[v];
  }
  return options_;
}

// The path is accepted by how likely it is to be walked backwards against forwards (Hastings,
// 1970). In either direction, the first step ignores hard rules and the others pay a price for
// them.
std::size_t Walker::repair(bool is_subsidised) {
  const double highest = kUsualPrice + 2 * coldness * model_->largest_score;
  const double price = is_subsidised
                           ? kLowestPrice * std::pow(random.fraction(), 2)
                           : kLowestPrice * std::pow(highest / kLowestPrice, random.fraction());
  const std::uint32_t longest =
      (is_subsidised ? kShortestSubsidisedPath : kShortestPath)
      << std::countr_zero(random.bits() | (std::uint64_t{1} << kMostDoublings));
  state.begin();
  double log_odds = 0;
  std::uint32_t choice = any_choice();
  for (std::uint32_t step = 0; step < longest; ++step) {
    const std::uint32_t old = state.taken(choice);
    const std::span<const Effect> effects = open(choice, is_subsidised);
    const double total = weigh(effects, step == 0 ? 0 : price, old);
    const std::uint32_t drawn = total > 0 ? random.index(weights_, total) : old;
    state.settle(choice, drawn);
    state.work += kWorkPerStep;
    if (drawn == old) break;
    const bool is_last = state.broken_rules().empty();
    const double forwards = weights_[drawn] / total;
    const double total_back = weigh(effects, is_last ? 0 : price, drawn);
    if (weights_[old] == 0) break;
    log_odds += std::log(weights_[old] / total_back / forwards);
    if (is_last) {
      if (accepts(log_odds + coldness * state.gain())) return state.changes();
      break;
    }
    const std::uint32_t last = choice;
    while (choice == last) choice = pick_repair();
    const double of_last = chance_of_repair(last);
    const double of_next = chance_of_repair(choice);
    log_odds += std::log(of_last * (1 - of_last) / (of_next * (1 - of_next)));
  }
  state.undo();
  return 0;
}

// Most trades are turned down by their own scores, before anything changes (Christen and Fox,
// 2005).
std::size_t Walker::trade_options() {
  const std::uint32_t first = any_choice();
  const std::uint32_t second = any_choice();
  const std::uint32_t given = state.taken(first);
  const std::uint32_t got = state.taken(second);
  state.work += kWorkPerTrade;
  if (given == got || model_->choices[first].size() != model_->choices[second].size()) return 0;
  const double expected = own_score(first, got) - own_score(first, given) +
                          own_score(second, given) - own_score(second, got);
  if (!accepts(coldness * expected)) return 0;
  state.begin();
  state.take(first, got);
  state.take(second, given);
  if (accepts(coldness * (state.gain() - expected)) && state.is_lawful()) return 2;
  state.undo();
  return 0;
}

// Appends the choice's bonds to those outside the cluster that have one of the two options. A
// bond's strength is what their links lose if only one of them exchanges the options, as against
// both or neither.
void Walker::find_bonds(std::uint32_t choice, std::uint32_t first, std::uint32_t second) {
  const Choices& choices = model_->choices;
  const std::size_t begin = bonds_.size();
  const auto add = [&](std::span<const ChainModel::Link> links, double scale) {
    state.work += static_cast<double>(3 * links.size());
    for (const auto [v, score] : links) {
      const auto [other, index] = choices.place(v);
      const std::uint32_t taken = state.taken(other);
      if ((index != first && index != second) || (taken != first && taken != second) ||
          is_in_cluster_[other] != 0 || model_->roles[v] != Role::option ||
          choices[other].size() != choices[choice].size()) {
        continue;
      }
      if (strengths_[other] == 0) bonds_.push_back({other, 0});
      strengths_[other] += index == taken ? scale * score : -scale * score;
    }
  };
  for (const std::uint32_t index : {first, second}) {
    const std::uint32_t v = choices[choice][index];
    if (v == kNoId) continue;
    const double half = index == state.taken(choice) ? 0.5 : -0.5;
    add(model_->links[v], half * coldness);
    add(model_->hard_links[v], half * kHardLink);
  }
  for (Bond& bond : std::span(bonds_).subspan(begin)) {
    bond.strength = std::exchange(strengths_[bond.choice], 0);
  }
}

// The option that the choice has, and another.
std::pair<std::uint32_t, std::uint32_t> Walker::pick_exchange(std::uint32_t choice) {
  const std::uint32_t size = model_->choices[choice].size();
  return {state.taken(choice), (state.taken(choice) + 1 + random.below(size - 1)) % size};
}

// Tries that throughout the cluster, with these odds for the way in which it was found.
std::size_t Walker::exchange(std::uint32_t first, std::uint32_t second, double log_odds) {
  state.begin();
  for (const std::uint32_t choice : cluster_)
    state.take(choice, first + second - state.taken(choice));
  if (accepts(log_odds + coldness * state.gain()) && state.is_lawful()) return cluster_.size();
  state.undo();
  return 0;
}

std::size_t Walker::flip_all() {
  const std::uint32_t seed = any_choice();
  const auto [first, second] = pick_exchange(seed);
  cluster_.clear();
  for (const std::uint32_t choice : model_->free_choices) {
    const std::uint32_t taken = state.taken(choice);
    if (model_->choices[choice].size() == model_->choices[seed].size() &&
        (taken == first || taken == second)) {
      cluster_.push_back(choice);
    }
  }
  state.work += 60 + 3.0 * choice_count();
  return exchange(first, second, 0);
}

std::size_t Walker::flip_cluster() {
  is_in_cluster_.resize(model_->choices.size());
  strengths_.resize(model_->choices.size());
  cluster_.assign(1, any_choice());
  is_in_cluster_[cluster_[0]] = 1;
  const auto [first, second] = pick_exchange(cluster_[0]);
  bonds_.clear();
  for (std::size_t member = 0, next = 0; member < cluster_.size(); ++member) {
    if (cluster_.size() == choice_count()) break;
    for (find_bonds(cluster_[member], first, second); next < bonds_.size(); ++next) {
      const auto [other, strength] = bonds_[next];
      if (is_in_cluster_[other] != 0 || accepts(-strength)) continue;
      is_in_cluster_[other] = 1;
      cluster_.push_back(other);
    }
  }
  // What the bonds across the border lose has been paid for by their not holding.
  double log_odds = 0;
  for (const auto [other, strength] : bonds_) log_odds += is_in_cluster_[other] == 0 ? strength : 0;
  state.work += static_cast<double>(60 + 8 * bonds_.size());
  for (const std::uint32_t choice : cluster_) is_in_cluster_[choice] = 0;
  return exchange(first, second, log_odds);
}

void Walker::move_at_random() {
  if (!clusters_.empty() && (choice_count() == 0 || random.below(2) == 0)) {
    const std::uint32_t i = random.below(clusters_.size());
    const Partition& partition = model_->partitions[i];
    return move_node(partition, clusters_[i], random.below(partition.sizes.size()));
  }
  const std::uint32_t kind = choice_count() > 1 ? random.below(8) : 2;
  if (kind == 0) {
    flip_cluster();
  } else if (kind == 1 && model_->has_hard_rules) {
    change_and_repair();
  } else if (choice_count() > 0) {
    state.begin();
    redraw(any_choice(), kForbiddingPrice, {});
  }
}

void Walker::draw_among_strangers(std::uint32_t choice) {
  const Choices& choices = model_->choices;
  options_.clear();
  for (const std::uint32_t v : choices[choice]) {
    double& gain = options_.emplace_back().gain;
    if (v == kNoId) continue;
    gain = model_->own_scores[v];
    for (const auto [other, score] : model_->links[v]) {
      gain += score / static_cast<double>(choices[choices.place(other).choice].size());
    }
  }
  const double total = weigh(options_, 0, kNoId);
  state.take(choice, random.index(weights_, total));
}

void Walker::jump(bool is_guided) {
  if (choice_count() == 0) return;
  const double kept = std::exchange(coldness, is_guided ? 1 : 0);
  state.begin();
  for (const std::uint32_t choice : model_->free_choices) {
    // Only a redraw keeps clear of cycles.
    is_guided && model_->node_count == 0 ? draw_among_strangers(choice) : redraw(choice, 0, {});
  }
  coldness = 0;
  for (std::size_t step = 0; step < kJumpStepsPerChoice * choice_count(); ++step) {
    if (state.broken_rules().empty()) break;
    checkpoint_at(step);
    redraw(pick_repair(), kJumpPrice, {});
  }
  if (!state.broken_rules().empty()) state.undo();
  coldness = kept;
}

}  // namespace kumiko::sampling

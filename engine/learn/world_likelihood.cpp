#include "engine/learn/world_likelihood.h"

#include <Eigen/Core>
#include <algorithm>
#include <optional>

#include "engine/learn/activity.h"
#include "engine/learn/relaxation.h"
#include "engine/solve/distribution.h"
#include "engine/solve/stages.h"

namespace kumiko {
namespace {

constexpr double kLossTolerance = 1e-9;
constexpr double kLeastVariance = 1e-6;
constexpr double kMostAnswersOfBlock = 256;

double loss_of(const Example& example, const Assignment& values) {
  Activity activity;
  activity.reset(example.grounding.network);
  activity.add(example.grounding.network, values, 1);
  double loss = activity.times(example.grounding.losses);
  for (std::size_t v = 0; v < example.labels.size(); ++v) {
    loss += loss_if_true(example.labels[v]) * values[v];
  }
  return loss;
}

// Of two networks that separate_stages() made of one grounding.
bool read_the_same(const Network& a, const Network& b) {
  const auto same = [](LiteralPair x, LiteralPair y) {
    return x.first == y.first && x.second == y.second;
  };
  return std::ranges::equal(a.clauses, b.clauses, same) &&
         std::ranges::equal(a.pairs, b.pairs, same) &&
         a.constraints.literals == b.constraints.literals && a.counts.literals == b.counts.literals;
}

std::optional<Network> separated_if_staged(const Grounding& grounding, const Assignment& target) {
  if (grounding.stages.empty()) return std::nullopt;
  return separate_stages(grounding, target);
}

const FeatureRows& features_of(const Example& example, const WorldSums& sums) {
  return sums.chain ? sums.chain->features : example.grounding.features;
}

[[gnu::always_inline]] inline void add_scaled(const double* from, std::size_t size, double scale,
                                              double* to) {
  std::size_t i = 0;
  for (; i + 2 <= size; i += 2)
    Eigen::Vector2d::Map(to + i) += scale * Eigen::Vector2d::Map(from + i);
  if (i < size) to[i] += scale * from[i];
}

// Whether some learned weight scores more than a single atom.
bool learns_ties(const Grounding& grounding) {
  bool has_tie = false;
  grounding.features.for_each(
      [&](const FeatureRows::Run& run, std::uint32_t target, std::uint32_t, double) {
        has_tie |= run.part != Part::variables || target >= grounding.atom_variables();
      });
  return has_tie;
}

bool has_same_ties(const Grounding& a, const Grounding& b) {
  return a.network.literal_count() == b.network.literal_count() && a.network.graphs.empty() &&
         a.scores.pairs == b.scores.pairs && a.scores.counts == b.scores.counts;
}

void gather(std::span<const double> numbers, std::span<const std::uint32_t> places,
            std::vector<double>& gathered) {
  gathered.resize(places.size());
  std::ranges::transform(places, gathered.begin(), [&](std::uint32_t at) { return numbers[at]; });
}

}  // namespace

std::size_t WorldSums::bytes() const {
  std::size_t total = 0;
  for (const Ratio& ratio : ratios) total += ratio.all.bytes() + ratio.right.bytes();
  return total;
}

void WorldLikelihood::score(const Example& example, const WorldSums& sums,
                            std::span<const double> weights) {
  sums.layout.flatten(example.grounding.scores, scores_);
  features_of(example, sums)
      .for_each(
          [&](const FeatureRows::Run& run, std::uint32_t target, std::uint32_t slot, double scale) {
            add_scaled(&weights[slot], run.width, scale,
                       &scores_[sums.layout.start(run.part) + target]);
          });
}

void WorldLikelihood::find_gains(const Example& example, const ScoreLayout& layout) {
  layout.flatten(example.grounding.losses, gains_);
  for (std::size_t v = 0; v < example.labels.size(); ++v) {
    gains_[v] += loss_if_true(example.labels[v]);
  }
  for (std::size_t place = 0; place < gains_.size(); ++place) {
    gains_[place] = -gains_[place];
    if (gains_[place] != 0) matters_[place] = 1;
  }
}

std::span<const double> WorldLikelihood::scores_of(const Ratio& ratio) {
  if (ratio.places.empty()) return scores_;
  gather(scores_, ratio.places, own_scores_);
  return own_scores_;
}

// `scores` are those that were set by hand.
void WorldLikelihood::find_matters(const Example& example, const Scores& scores,
                                   const ScoreLayout& layout) {
  layout.flatten(scores, matters_);
  for_each_use(example.grounding.features, layout,
               [&](std::uint32_t place, std::uint32_t, double) { matters_[place] = 1; });
}

// Compiles one half of the exact likelihood. False if that is out of reach.
bool WorldLikelihood::compile(Answers answers, const Example& example, WorldSums& sums) {
  const Grounding& grounding = example.grounding;
  const std::optional<Network> separated = separated_if_staged(grounding, sums.target);
  const Network& network = separated ? *separated : grounding.network;
  sums.layout = ScoreLayout(network);
  if (example.is_partial) return false;
  find_matters(example, grounding.scores, sums.layout);
  if (answers == Answers::right) {
    find_gains(example, sums.layout);
    // A target is read from the places that it earns.
    if (separated) std::fill_n(matters_.begin(), grounding.atom_variables(), 1);
  }
  const Outcome outcome =
      answers == Answers::all
          ? compiler_.compile(network, matters_, circuit_)
          : compiler_.compile_best(network, matters_, gains_, sums.target, circuit_);
  if (outcome != Outcome::solved) return false;
  sums.ratios.resize(1);
  // A fresh copy is no larger than it needs to be.
  (answers == Answers::all ? sums.ratios[0].all : sums.ratios[0].right) = SumCircuit(circuit_);
  return true;
}

bool WorldLikelihood::add_ratio(const Blocks& blocks, WorldSums& sums) {
  Ratio ratio{.places = blocks.places()};
  std::vector<double> matters;
  std::vector<double> gains;
  gather(matters_, ratio.places, matters);
  gather(gains_, ratio.places, gains);
  if (compiler_.compile(blocks.network, matters, circuit_) != Outcome::solved) return false;
  ratio.all = SumCircuit(circuit_);
  if (compiler_.compile_best(blocks.network, matters, gains, blocks.target, circuit_) !=
      Outcome::solved) {
    return false;
  }
  ratio.right = SumCircuit(circuit_);
  sums.ratios.push_back(std::move(ratio));
  return true;
}

// Replaces the ratios. `grounding` is the example's, or a relaxed copy. Only components of at most
// `most_variables` are tried whole. Returns whether none had to be split.
bool WorldLikelihood::compile_blocks(const Example& example, const Grounding& grounding,
                                     std::size_t most_variables, WorldSums& sums) {
  const std::optional<Network> separated = separated_if_staged(grounding, sums.target);
  find_matters(example, grounding.scores, sums.layout);
  find_gains(example, sums.layout);
  BlockCutter cutter(example, separated ? *separated : grounding.network, sums.target, matters_,
                     gains_);
  const auto take_whole = [&](const Blocks& whole) {
    return whole.target.size() <= most_variables && add_ratio(whole, sums);
  };
  for (const double most_answers : {kMostAnswersOfBlock, 1.0}) {
    sums.ratios.clear();
    if (add_ratio(cutter.cut(take_whole, most_answers), sums)) return !cutter.has_split();
  }
  return false;
}

// Whether hard formulas keep most of the target's true atoms from changing within their blocks.
bool WorldLikelihood::is_frozen(const Example& example, const WorldSums& sums) {
  std::size_t all = 0;
  std::size_t frozen = 0;
  for (const Ratio& ratio : sums.ratios) {
    own_scores_.assign(ratio.places.size(), 0);
    marginals_.assign(ratio.places.size(), 0);
    pass_.add_marginals(ratio.all, own_scores_, 1, marginals_);
    for (std::size_t i = 0; i < ratio.places.size(); ++i) {
      const std::uint32_t place = ratio.places[i];
      if (place >= example.grounding.atom_variables() || sums.target[place] == 0) continue;
      ++all;
      frozen += marginals_[i] > 1 - kLossTolerance ? 1 : 0;
    }
  }
  return 2 * frozen > all || sums.ratios.empty();
}

// Blocks overrate learned ties, since they see their neighbours' labels. So it is better to sum
// over those ties without the constraints, if that can be done. Otherwise the constraints stay, as
// the weights are to work beside them, unless they leave the blocks nothing to choose.
void WorldLikelihood::compile_pseudo(const Example& example, std::size_t most_variables,
                                     WorldSums& sums) {
  const Grounding& grounding = example.grounding;
  sums.is_exact = false;
  const Grounding relaxed = without_constraints(grounding);
  const bool has_constraints = !has_same_ties(grounding, relaxed);
  if (has_constraints && learns_ties(grounding) &&
      compile_blocks(example, relaxed, most_variables, sums)) {
    return;
  }
  // A component that is most of the world is surely what could not be summed.
  compile_blocks(example, grounding, std::min(most_variables, sums.target.size() / 2), sums);
  if (has_constraints && is_frozen(example, sums)) {
    compile_blocks(example, relaxed, most_variables, sums);
  }
}

// Each stage's best is chosen given the old target's earlier stages, so together they may be no
// answer of least loss. Then the old one stays. Returns whether a later stage sees a difference.
bool WorldLikelihood::move_target(const Example& example, WorldSums& sums) {
  const Grounding& grounding = example.grounding;
  if (grounding.stages.empty() || !grounding.network.graphs.empty()) return false;
  pass_.find_best(sums.ratios[0].right, scores_, best_);
  Assignment target(grounding.atom_variables());
  for (const std::uint32_t place : best_) {
    if (place < target.size()) target[place] = 1;
  }
  grounding.set_gates(target);
  if (target == sums.target || !grounding.network.allows(target) ||
      loss_of(example, target) > loss_of(example, sums.target) + kLossTolerance) {
    return false;
  }
  target.swap(sums.target);
  return !read_the_same(separate_stages(grounding, target),
                        separate_stages(grounding, sums.target));
}

// Returns whether that changes the likelihood.
bool WorldLikelihood::choose_bests(WorldSums& sums) {
  if (latent_ != LatentValues::best) return false;
  bool has_changed = false;
  for (Ratio& ratio : sums.ratios) {
    pass_.find_best(ratio.right, scores_of(ratio), best_);
    has_changed |= best_ != ratio.best;
    ratio.best = best_;
  }
  return has_changed;
}

bool WorldLikelihood::choose_target(const Example& example, std::span<const double> weights,
                                    WorldSums& sums) {
  if (example.gold.empty() || example.weight == 0 || sums.chain) return false;
  if (sums.target.empty()) sums.chain = Chain::of(example);
  if (!sums.chain) return choose_in_circuits(example, weights, sums);
  sums.target = example.gold;
  sums.layout = sums.chain->layout;
  return true;
}

bool WorldLikelihood::choose_in_circuits(const Example& example, std::span<const double> weights,
                                         WorldSums& sums) {
  std::erase_if(sums.ratios, [](const Ratio& ratio) { return !ratio.wanted.empty(); });
  const bool is_new = sums.target.empty();
  bool is_summed = true;
  if (is_new) {
    sums.target = example.gold;
    example.grounding.set_gates(sums.target);
    is_summed = compile(Answers::right, example, sums);
  } else if (sums.is_exact && sums.ratios[0].right.roots.empty()) {
    return false;
  }
  score(example, sums, weights);
  const bool has_moved = is_summed && sums.is_exact && move_target(example, sums);
  if (has_moved) is_summed = compile(Answers::right, example, sums);
  if (is_summed && (is_new || has_moved)) is_summed = compile(Answers::all, example, sums);
  if (!is_summed) compile_pseudo(example, SIZE_MAX, sums);
  return choose_bests(sums) || is_new || has_moved;
}

void WorldLikelihood::shrink(const Example& example, std::span<const double> weights,
                             WorldSums& sums) {
  compile_pseudo(example, 0, sums);
  sums.is_shrunk = true;
  score(example, sums, weights);
  choose_bests(sums);
}

bool WorldLikelihood::teach(const Example& example, std::span<const double> weights,
                            const Teaching& teaching, WorldSums& sums) {
  const Grounding& grounding = example.grounding;
  if (sums.is_exact || example.gold_is_unique || example.is_partial || !grounding.stages.empty()) {
    return false;
  }
  find_matters(example, grounding.scores, sums.layout);
  find_gains(example, sums.layout);
  const Blocks blocks =
      BlockCutter(example, grounding.network, sums.target, matters_, gains_).take_unlabelled();
  const std::size_t variables = blocks.target.size();
  if (variables == 1) return false;

  Ratio ratio{.places = blocks.places(), .power = teaching.weight};
  std::vector<double> matters;
  gather(matters_, ratio.places, matters);
  score(example, sums, weights);
  // Blocks overrate learned ties, so in the likeliest answers a few labels swallow whole regions.
  // Chains that stay near the choices' own scores teach better.
  const MarginalsRequest request{.sampling = {.seed = teaching.seed},
                                 .interruption = teaching.interruption,
                                 .stays_near = true};
  ratio.wanted.resize(ratio.places.size());
  Distribution distribution;
  if (!distribution.prepare(blocks.network, matters)) return false;
  distribution.add_marginals(scores_of(ratio), blocks.target, request, ratio.wanted);

  // Atoms come before gates, and only they are taught.
  const std::size_t atoms =
      std::ranges::lower_bound(blocks.variable_places, grounding.atom_variables()) -
      blocks.variable_places.begin();
  Network choices = only_choices(blocks.network, atoms);
  choices.fixed.resize(atoms);
  ratio.places.resize(atoms);
  ratio.wanted.resize(atoms);
  matters.resize(atoms);
  if (compiler_.compile(choices, matters, circuit_) != Outcome::solved) return false;
  ratio.all = SumCircuit(circuit_);
  sums.ratios.push_back(std::move(ratio));
  return true;
}

// Returns the negative logarithm of the ratio, and adds its derivative by each of its scores.
double WorldLikelihood::add_excess(const Ratio& ratio, std::span<double> excess) {
  const std::span<const double> scores = scores_of(ratio);
  double value = pass_.add_marginals(ratio.all, scores, ratio.power, excess);
  for (std::size_t place = 0; place < ratio.wanted.size(); ++place) {
    value -= ratio.wanted[place] * scores[place];
    excess[place] -= ratio.power * ratio.wanted[place];
  }
  if (latent_ == LatentValues::sum)
    value -= pass_.add_marginals(ratio.right, scores, -ratio.power, excess);
  for (const std::uint32_t place : ratio.best) {
    value -= scores[place];
    excess[place] -= ratio.power;
  }
  return ratio.power * value;
}

double WorldLikelihood::add_gradient(const Example& example, const WorldSums& sums,
                                     std::span<const double> weights, std::span<double> gradient) {
  score(example, sums, weights);
  totals_.assign(scores_.size(), 0);
  double value = 0;
  if (sums.chain) {
    value = sums.chain->find_marginals(scores_, totals_, chains_);
    for (const std::uint32_t place : sums.chain->gold) {
      value -= scores_[place];
      totals_[place] -= 1;
    }
  }
  for (const Ratio& ratio : sums.ratios) {
    marginals_.assign(ratio.places.size(), 0);
    value += add_excess(ratio, ratio.places.empty() ? totals_ : marginals_);
    for (std::size_t i = 0; i < ratio.places.size(); ++i) totals_[ratio.places[i]] += marginals_[i];
  }
  features_of(example, sums)
      .for_each(
          [&](const FeatureRows::Run& run, std::uint32_t target, std::uint32_t slot, double scale) {
            add_scaled(&totals_[sums.layout.start(run.part) + target], run.width,
                       example.weight * scale, &gradient[slot]);
          });
  return example.weight * value;
}

void WorldLikelihood::add_curvature(const Example& example, const WorldSums& sums,
                                    std::span<const double> weights, std::span<double> curvature) {
  score(example, sums, weights);
  totals_.assign(scores_.size(), 0);
  if (sums.chain) {
    sums.chain->find_marginals(scores_, totals_, chains_);
    // A cell adds up many pairs, each of which is seldom earned.
    for (std::size_t i = 0; i < totals_.size(); ++i) {
      const double unearned = i < sums.layout.start(Part::pairs) ? 1 - totals_[i] : 1;
      totals_[i] = example.weight * std::max(totals_[i] * unearned, kLeastVariance);
    }
  }
  std::vector<bool> is_varying;
  for (const Ratio& ratio : sums.ratios) {
    const std::span<const double> scores = scores_of(ratio);
    marginals_.assign(scores.size(), 0);
    pass_.add_marginals(ratio.all, scores, 1, marginals_);
    is_varying.assign(scores.size(), false);
    for (const std::uint32_t place : ratio.all.leaves.items()) is_varying[place] = true;
    for (std::size_t i = 0; i < scores.size(); ++i) {
      if (!is_varying[i]) continue;
      totals_[ratio.places.empty() ? i : ratio.places[i]] +=
          example.weight * ratio.power *
          std::max(marginals_[i] * (1 - marginals_[i]), kLeastVariance);
    }
  }
  for_each_use(features_of(example, sums), sums.layout,
               [&](std::uint32_t place, std::uint32_t slot, double scale) {
                 curvature[slot] += scale * scale * totals_[place];
               });
}

}  // namespace kumiko

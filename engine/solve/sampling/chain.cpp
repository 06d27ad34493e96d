#include "engine/solve/sampling/chain.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "engine/world/watch.h"

namespace kumiko::sampling {
namespace {

constexpr double kLargestShare = 4;
constexpr double kShareAtEqualMerit = 0.3;
constexpr std::size_t kSweepsOfShortRun = 50;
constexpr double kTrialShare = 0.2;
constexpr double kBenefitOfDoubt = 0.5;  // In changes.

constexpr int kScouts = 16;
constexpr int kScoutingSweeps = 30;
constexpr double kRare = 0.05;

constexpr int kPlanningSweeps = 20;
constexpr double kWidestStep = 2.5;  // A step in coldness, times the step in the mean score.

// What a check of the held-back formulas counts for, by the variable.
constexpr double kWorkOfCheck = 100;
constexpr double kLeastWorkOfCheck = 2000;
constexpr double kBatchGrowth = 1.3;

}  // namespace

Chain::Chain(const ChainModel& model, Assignment values, std::uint64_t seed,
             const HeldBack* held_back, bool stays_near)
    : model_(&model), stays_near_(stays_near), held_back_(held_back) {
  if (held_back != nullptr) held_back_score_ = (*held_back)(values);
  walkers_.emplace_back(model, std::move(values), seed);
}

void Chain::list_moves() {
  const bool is_long_run = sweeps_ > kSweepsOfShortRun;
  moves_.clear();
  if (model_->free_choices.size() < 2) return;
  if (model_->has_hard_rules) moves_.push_back({&Walker::change_and_repair});
  if (is_long_run) moves_.push_back({&Walker::trade_options});
  if (!model_->subsidies.empty()) moves_.push_back({&Walker::change_and_repair_far});
  if (!model_->orders.empty()) moves_.push_back({&Walker::reorder});
  if (stays_near_) return;
  moves_.push_back({&Walker::flip_all});
  if (!model_->links.items().empty() || !model_->hard_links.items().empty()) {
    moves_.push_back({&Walker::flip_cluster});
  }
}

double Chain::work() const {
  double total = 0;
  for (const Walker& walker : walkers_) total += walker.state.work;
  return total;
}

void Chain::move(Walker& walker, Totals totals) const {
  for (const auto [make, count] : moves_) {
    for_each_step(static_cast<std::size_t>(count + walker.random.fraction()),
                  [&, make = make](std::size_t) { (walker.*make)(); });
  }
  walker.regroup();
  for (const Team& team : model_->teams) walker.redraw_team(team, totals.team_surprises);
  walker.redraw_all(totals.chances);
}

// After a reversible move, the rest of the score alone decides.
bool Chain::check(Walker& moved) {
  Walker& walker = walkers_[0];
  moved.state.work += kLeastWorkOfCheck + kWorkOfCheck * model_->variable_count() + model_->size();
  moved.state.set_verdicts();
  const double score = (*held_back_)(moved.state.values());
  if (score > -kInfinity &&
      moved.random.fraction() < std::exp(walker.coldness * (score - held_back_score_))) {
    held_back_score_ = score;
    walker = std::move(moved);
    return true;
  }
  walker.random = moved.random;
  walker.state.work = moved.state.work;
  return false;
}

bool Chain::move_and_check() {
  Walker moved = walkers_[0];
  // The size varies, and is now and then large, so that no answer is out of reach.
  const double size = batch_size_ / std::sqrt(1 - moved.random.fraction());
  for_each_step(std::min<double>(size, kLargestShare * model_->variable_count()),
                [&](std::size_t) { moved.move_at_random(); });
  return check(moved);
}

void Chain::trade_places() {
  for (std::size_t i = sweeps_ % 2; i + 1 < walkers_.size(); i += 2) {
    Walker& colder = walkers_[i];
    Walker& hotter = walkers_[i + 1];
    const double log_odds =
        (colder.coldness - hotter.coldness) * (hotter.state.score() - colder.state.score());
    if (colder.random.fraction() >= std::exp(log_odds)) continue;
    std::swap(colder.coldness, hotter.coldness);
    std::swap(colder, hotter);
  }
}

void Chain::sweep(Totals totals) {
  ++sweeps_;
  trade_places();
  if (held_back_ != nullptr) {
    move_and_check();
  } else {
    for (Walker& hotter : std::span(walkers_).subspan(1)) move(hotter, {});
    move(walkers_[0], totals);
  }
  walkers_[0].state.set_verdicts();
}

void Chain::scatter(int cooling_sweeps) {
  Walker& walker = walkers_[0];
  if (held_back_ == nullptr) walker.jump(/*is_guided=*/stays_near_);
  for (int step = 0; step < cooling_sweeps; ++step) {
    checkpoint();
    walker.coldness = static_cast<double>(step) / cooling_sweeps;
    sweep({});
  }
  walker.coldness = 1;
}

void Chain::tune(int sweeps, double least_share) {
  if (held_back_ != nullptr) {
    const auto choices = static_cast<double>(model_->choices.size());
    for (int step = 0; step < 4 * sweeps; ++step) {
      batch_size_ *= move_and_check() ? kBatchGrowth : 1 / kBatchGrowth;
      batch_size_ = std::clamp(batch_size_, 1.0, choices);
    }
    pace_ = batch_size_ / choices;
    return;
  }
  struct Record {
    double moves = 0;
    double changes = 0;
    double work = 0;
  };
  Walker& walker = walkers_[0];
  list_moves();
  Record redrawing;
  std::vector<Record> records(moves_.size());
  const auto record = [&](Record& of_move, auto&& make) {
    const double before = walker.state.work;
    of_move.changes += static_cast<double>(make());
    of_move.work += walker.state.work - before;
    ++of_move.moves;
  };
  for (int step = 0; step < sweeps; ++step) {
    checkpoint();
    walker.regroup();
    record(redrawing, [&] { return walker.redraw_all({}); });
    for (std::size_t i = 0; i < moves_.size(); ++i) {
      while (records[i].work < std::max(kTrialShare, least_share) * redrawing.work) {
        record(records[i], [&] { return (walker.*moves_[i].make)(); });
      }
    }
  }
  const auto merit = [](const Record& of) { return (of.changes + kBenefitOfDoubt) / of.work; };
  double unit = merit(redrawing) / kShareAtEqualMerit;  // The merit that earns a share of 1.
  for (const Record& each : records) unit = std::max(unit, merit(each) / kLargestShare);
  for (std::size_t i = 0; i < moves_.size(); ++i) {
    const double share = std::max(merit(records[i]) / unit, least_share);
    moves_[i].count = share * redrawing.work / sweeps / (records[i].work / records[i].moves);
  }
}

bool Chain::finds_other_mode(std::span<const double> probabilities) const {
  const Choices& choices = model_->choices;
  std::vector<std::uint8_t> is_rare;  // By option.
  double expected = 0;
  for (std::uint32_t choice = 0; choice < choices.size(); ++choice) {
    const bool is_drawn = model_->roles[choices[choice][0]] != ChainModel::Role::defined;
    double left = 1;
    for (const std::uint32_t v : choices[choice]) {
      const double probability = v == kNoId ? std::max(left, 0.0) : probabilities[v];
      left -= probability;
      is_rare.push_back(is_drawn && probability < kRare ? 1 : 0);
      expected += is_rare.back() * probability;
    }
  }
  Walker scout = walkers_[0];
  const auto is_astray = [&] {
    double rare = 0;
    for (std::uint32_t choice = 0; choice < choices.size(); ++choice) {
      rare += is_rare[choices.first_option(choice) + scout.state.taken(choice)];
    }
    return rare > expected + std::sqrt(expected);
  };
  for (int attempt = 0; attempt < kScouts; ++attempt) {
    scout.jump();
    scout.coldness = 0;
    scout.regroup();
    scout.coldness = 1;
    for (int step = 0; is_astray(); ++step) {
      if (step == kScoutingSweeps) return true;
      checkpoint();
      move(scout, {});
    }
  }
  return false;
}

std::vector<double> Chain::plan_coldnesses(std::size_t most) const {
  Walker walker = walkers_[0];
  struct Level {
    double coldness;
    double mean;
    double deviation;
  };
  const auto measure = [&](double coldness) {
    walker.coldness = coldness;
    for (int step = 0; step < kPlanningSweeps; ++step) move(walker, {});
    const double first = walker.state.score();
    double total = 0;
    double squares = 0;
    for (int step = 0; step < kPlanningSweeps; ++step) {
      checkpoint();
      move(walker, {});
      total += (walker.state.score() - first) / kPlanningSweeps;
      squares += std::pow(walker.state.score() - first, 2) / kPlanningSweeps;
    }
    return Level{coldness, first + total, std::sqrt(std::max(squares - total * total, 0.0))};
  };
  std::vector<double> coldnesses = {0};
  for (Level last = measure(0); last.coldness < 1 && coldnesses.size() <= most;) {
    double step = std::min(1 / last.deviation, 1.0);
    if (last.coldness > 0) step = std::min(step, last.coldness);
    const Level next = measure(std::min(last.coldness + step, 1.0));
    // The mean leaps where the model changes its phase.
    const double width = (next.coldness - last.coldness) * std::abs(next.mean - last.mean);
    const double parts = std::clamp<double>(std::ceil(std::sqrt(width / kWidestStep)), 1, most);
    for (double part = 1; part <= parts; ++part) {
      coldnesses.push_back(std::lerp(last.coldness, next.coldness, part / parts));
    }
    last = next;
  }
  if (coldnesses.size() > most) return {};
  std::ranges::reverse(coldnesses);
  return coldnesses;
}

void Chain::temper(std::span<const double> coldnesses) {
  for (const double coldness : coldnesses.subspan(1)) {
    Walker hotter = walkers_.back();
    hotter.random = Random(walkers_.back().random.bits());
    hotter.coldness = coldness;
    hotter.state.work = 0;
    walkers_.push_back(std::move(hotter));
  }
}

}  // namespace kumiko::sampling

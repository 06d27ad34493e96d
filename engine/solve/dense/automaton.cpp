#include "engine/solve/dense/automaton.h"

#include <algorithm>
#include <compare>
#include <ranges>

#include "engine/ground/plan.h"
#include "engine/world/watch.h"

namespace kumiko {
namespace {

constexpr std::size_t kMostStates = 1024;
constexpr std::size_t kWorkPerMove = 8;

// A rule's terms from one step on.
struct RuleRest {
  std::uint32_t step;
  std::uint32_t losses;
  std::uint32_t next;
  std::int32_t most_loss;

  auto operator<=>(const RuleRest&) const = default;
};

struct Demand {
  std::uint32_t rest;
  std::int32_t slack;

  auto operator<=>(const Demand&) const = default;
};

using Demands = std::vector<Demand>;

class AutomatonBuilder {
 public:
  AutomatonBuilder(std::span<const SpanningRule> rules, std::size_t steps) : starting_(steps) {
    for (const SpanningRule& rule : rules) {
      std::uint32_t rest = kNoId;
      for (const auto& term : std::views::reverse(rule.terms)) {
        rest = rests_.add({term.step, losses_.add(term.losses), rest,
                           std::ranges::max(term.losses) + most_loss(rest)});
      }
      starting_[rule.terms[0].step].push_back({rest, rule.slack});
    }
  }

  bool build(std::size_t most_work, DenseChain& chain) {
    Numbered<Demands> states;
    states.add({});
    std::size_t work = 0;
    for (std::uint32_t i = 0; i < chain.steps.size(); ++i) {
      checkpoint();
      DenseChain::Step& step = chain.steps[i];
      step.states = states.size();
      if (starting_[i].empty() && states.size() == 1 && states[0].empty()) continue;
      step.moves = chain.moves.size();
      Numbered<Demands> next;
      for (std::uint32_t state = 0; state < states.size(); ++state) {
        Demands before = states[state];
        before.insert(before.end(), starting_[i].begin(), starting_[i].end());
        work += step.size * (kWorkPerMove + before.size());
        if (work > most_work || next.size() > kMostStates) return false;
        for (std::uint32_t option = 0; option < step.size; ++option) {
          chain.moves.push_back(take(before, i, option) ? next.add(after_) : kNoId);
        }
      }
      // A state that nothing leads to spares the passes a case.
      if (next.size() == 0) next.add({});
      states = std::move(next);
      step.states = states.size();
    }
    return true;
  }

 private:
  [[nodiscard]] std::int32_t most_loss(std::uint32_t rest) const {
    return rest == kNoId ? 0 : rests_[rest].most_loss;
  }

  // Leaves the demands that can still fail in `after_`. False if one fails now.
  bool take(const Demands& before, std::uint32_t step, std::uint32_t option) {
    after_.clear();
    for (Demand demand : before) {
      if (const RuleRest& rest = rests_[demand.rest]; rest.step == step) {
        demand = {rest.next, demand.slack - losses_[rest.losses][option]};
      }
      if (demand.slack < 0) return false;
      if (demand.slack < most_loss(demand.rest)) after_.push_back(demand);
    }
    std::ranges::sort(after_);
    after_.erase(std::ranges::unique(after_, {}, &Demand::rest).begin(), after_.end());
    return true;
  }

  Numbered<std::vector<std::int32_t>> losses_;
  Numbered<RuleRest> rests_;
  std::vector<Demands> starting_;  // By step.
  Demands after_;
};

}  // namespace

bool add_automaton(std::span<const SpanningRule> rules, std::size_t most_work, DenseChain& chain) {
  return rules.empty() || AutomatonBuilder(rules, chain.steps.size()).build(most_work, chain);
}

}  // namespace kumiko

#include "engine/solve/counting/choice_graph.h"

#include <algorithm>

#include "engine/world/watch.h"

namespace kumiko::counting {
namespace {

constexpr std::size_t kLongestLink = 3;

ProblemView::Groups groups_of(Strategy strategy) {
  using enum ProblemView::Groups;
  if (strategy == Strategy::as_numbered) return none;
  return strategy == Strategy::largest_first ? largest_first : smallest_first;
}

}  // namespace

void ChoiceGraph::add(std::span<const Literal> literals, std::uint32_t need, std::uint32_t place) {
  const bool is_hard = place == kNoId;
  if (!is_hard && literals.size() == 1 && !is_negative(literals[0])) {
    return earned_.push_back({choices.option(variable_of(literals[0])), place});
  }
  const std::uint32_t choice = choices.choice_of(literals[0]);
  const bool is_within_choice = std::ranges::all_of(
      literals, [&](Literal literal) { return choices.choice_of(literal) == choice; });
  if (!is_within_choice && literals.size() <= kLongestLink &&
      need == (is_hard ? 1 : literals.size())) {
    for (const Literal literal : literals) link_literals.push(is_hard ? negated(literal) : literal);
    link_literals.close();
    return link_places.push_back(place);
  }
  for (const Literal literal : literals) tallies.push(choices, literal);
  tallies.close(choices, need, place);
  if (!is_within_choice) return;
  const std::uint32_t last = tallies.size() - 1;
  const std::int32_t* const losses = tallies.losses(tallies.terms(last).front());
  for (std::uint32_t index = 0; index < choices[choice].size(); ++index) {
    const std::uint32_t option = choices.first_option(choice) + index;
    const bool is_met = losses[index] <= tallies[last].slack;
    if (is_hard && !is_met) forbidden[option] = 1;
    if (!is_hard && is_met) earned_.push_back({option, place});
  }
  tallies.remove_last();
}

bool ChoiceGraph::build(const Problem& component, Strategy strategy, std::size_t max_size) {
  find_choices(component, Order::by_variable, groups_of(strategy));
  forbidden.assign(choices.option_count(), 0);
  link_places.clear();
  link_literals.clear();
  tallies.start(choices);
  earned_.clear();
  for (std::uint32_t v = 0; v < component.variable_count(); ++v) {
    if (component.scores[v] != 0) earned_.push_back({choices.option(v), component.origins[v]});
  }
  for_each_other_group(component, [&](std::span<const Literal> literals, std::uint32_t need) {
    add(literals, need, kNoId);
  });
  for (std::uint32_t i = 0; i < component.counts.size(); ++i) {
    checkpoint_at(i);
    add(component.literals[i], component.counts[i].need, component.places[i]);
    if (tallies.loss_count() + earned_.size() > max_size) return false;
  }
  earnings.fill(choices.option_count(), [&](auto put) {
    for (const auto [option, place] : earned_) put(option, place);
  });
  return true;
}

}  // namespace kumiko::counting

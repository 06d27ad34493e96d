#include "engine/solve/dense/folding.h"

#include <algorithm>
#include <tuple>

#include "engine/solve/reduction/reduction.h"

namespace kumiko {

void Reach::add(std::uint32_t choice) {
  if (choice == kNoId || choice == first || choice == second) return;
  is_wide |= second != kNoId;
  second = std::max(first, choice);
  first = std::min(first, choice);
}

void Reach::add(const Reach& other) {
  add(other.first);
  add(other.second);
  is_wide |= other.is_wide;
}

bool Folding::start(const Grounding& grounding) {
  const Network& network = grounding.network;
  grounding_ = &grounding;
  first_gate_ = grounding.atom_variables();
  work_ = 0;
  values_.assign(network.variable_count(), 0);
  const Network hard{network.fixed, network.contradictory, network.clauses, network.constraints};
  Scores zeros;
  fit(zeros, hard);
  Reduction reduction({.substitution = false, .dominance = false});
  if (!reduction.run(hard, zeros, {}, /*keeps_all=*/true, values_)) return false;
  options_.clear();
  places_.assign(network.variable_count(), {kNoId, 0});
  reaches_.assign(network.variable_count(), {});
  make_choices(reduction.problem());

  Assignment is_open(network.variable_count());
  for (const std::uint32_t v : reduction.problem().origins) is_open[v] = 1;
  for (std::uint32_t gate = first_gate_; gate < network.variable_count(); ++gate) {
    if (is_open[gate] == 0) continue;
    reaches_[gate] = reach(definition(gate).literals);
    if (reaches_[gate].is_wide || reaches_[gate].first == kNoId) add_choice({&gate, 1}, false);
  }
  terms_.assign(options_.size(), kNoId);
  return true;
}

void Folding::add_choice(std::span<const std::uint32_t> variables, bool is_required) {
  for (const std::uint32_t v : variables) {
    places_[v] = {options_.size(), static_cast<std::uint32_t>(options_.open().size())};
    reaches_[v] = {.first = options_.size()};
    values_[v] = 0;
    options_.push(v);
  }
  if (!is_required) options_.push(kNoId);
  options_.close();
}

// Where groups overlap, those with a member of their own become choices: the labels of each word,
// say, and not the label that only one word may have. Choices are numbered as their atoms are.
void Folding::make_choices(const Problem& problem) {
  const Lists<std::uint32_t>& groups = problem.groups;
  const auto counts = [&](std::uint32_t g) {
    return groups[g].size() > 2 || problem.required[g] != 0;
  };
  std::vector<std::uint32_t> memberships(problem.variable_count());
  for (std::uint32_t g = 0; g < groups.size(); ++g) {
    for (const std::uint32_t v : groups[g]) memberships[v] += counts(g) ? 1 : 0;
  }
  std::vector<std::tuple<int, int, std::ptrdiff_t, std::uint32_t>> ranked;
  for (std::uint32_t g = 0; g < groups.size(); ++g) {
    const auto shared = std::ranges::count_if(
        groups[g], [&](std::uint32_t v) { return memberships[v] > (counts(g) ? 1 : 0); });
    const bool has_all = shared == std::ssize(groups[g]);
    ranked.emplace_back(has_all ? 1 : 0, -problem.required[g], -std::ssize(groups[g]), g);
  }
  std::ranges::sort(ranked);
  Choices choices;
  choices.start(problem.variable_count());
  const auto is_atom = [&](std::uint32_t v) { return problem.origins[v] < first_gate_; };
  for (const auto& rank : ranked) {
    const std::uint32_t g = std::get<3>(rank);
    for (const std::uint32_t v : groups[g]) {
      if (is_atom(v)) choices.push_member(v);
    }
    choices.close_group(problem.required[g] != 0 && std::ranges::all_of(groups[g], is_atom));
  }
  choices.finish();
  std::vector<std::uint32_t> members;
  for (std::uint32_t v = 0; v < problem.variable_count(); ++v) {
    const std::uint32_t origin = problem.origins[v];
    if (!is_atom(v) || choices.place(v).index != 0) continue;
    if (grounding_->network.fixed[origin] != Fixed::open) continue;
    const std::span<const std::uint32_t> own = choices[choices.place(v).choice];
    members.clear();
    for (const std::uint32_t member : own) {
      if (member != kNoId) members.push_back(problem.origins[member]);
    }
    add_choice(members, own.back() != kNoId);
  }
}

bool Folding::is_worked_out(std::uint32_t variable) const {
  return places_[variable].choice == kNoId && reaches_[variable].first != kNoId;
}

Folding::Factor Folding::definition(std::uint32_t gate) const {
  return {grounding_->gates[gate - first_gate_], grounding_->gates.need(gate - first_gate_)};
}

Reach Folding::reach(std::span<const Literal> literals) const {
  Reach all;
  for (const Literal literal : literals) all.add(reaches_[variable_of(literal)]);
  return all;
}

void Folding::set(std::uint32_t choice, std::uint32_t option, bool value) {
  if (option != kNoId && options_[choice][option] != kNoId) {
    values_[options_[choice][option]] = value ? 1 : 0;
  }
}

bool Folding::holds_now(Factor factor) {
  work_ += factor.literals.size();
  std::uint32_t held = 0;
  for (const Literal literal : factor.literals) {
    const std::uint32_t v = variable_of(literal);
    const bool value = is_worked_out(v) ? holds_now(definition(v)) : values_[v] != 0;
    held += value != is_negative(literal) ? 1 : 0;
  }
  return held >= factor.need;
}

bool Folding::as_rule(Factor factor, SpanningRule& rule) {
  if (std::ranges::any_of(factor.literals, [&](Literal literal) {
        return reaches_[variable_of(literal)].second != kNoId;
      })) {
    return false;
  }
  // Until the end, losses are against all options being false.
  rule.slack = -static_cast<std::int32_t>(factor.need);
  rule.terms.clear();
  for (const Literal literal : factor.literals) {
    const std::uint32_t v = variable_of(literal);
    const std::uint32_t choice = reaches_[v].first;
    rule.slack += (choice == kNoId ? holds(literal, values_) : is_negative(literal)) ? 1 : 0;
    if (choice == kNoId) continue;
    if (terms_[choice] == kNoId) {
      terms_[choice] = rule.terms.size();
      rule.terms.push_back({choice, std::vector<std::int32_t>(options_[choice].size())});
      work_ += options_[choice].size() / vectors::kLanes;
    }
    std::vector<std::int32_t>& losses = rule.terms[terms_[choice]].losses;
    const int loss = is_negative(literal) ? 1 : -1;
    if (!is_worked_out(v)) losses[places_[v].index] += loss;
    for (std::uint32_t option = 0; is_worked_out(v) && option < losses.size(); ++option) {
      set(choice, option, true);
      if (holds_now(definition(v))) losses[option] += loss;
      set(choice, option, false);
    }
  }
  for (auto& [choice, losses] : rule.terms) {
    terms_[choice] = kNoId;
    const std::int32_t least = std::ranges::min(losses);
    for (std::int32_t& loss : losses) loss -= least;
    rule.slack -= least;
  }
  return true;
}

void Folding::note_named(Factor factor, Reach reach) {
  for (const Literal literal : factor.literals) {
    const std::uint32_t v = variable_of(literal);
    if (is_worked_out(v)) note_named(definition(v), reach);
    const auto [choice, option] = places_[v];
    if (choice != kNoId) named_[choice == reach.first ? 0 : 1].push_back(option);
  }
}

// The options that the factor does not name are all alike, so kNoId is tried in place of them.
std::span<const Folding::Cell> Folding::find_cells(Factor factor, Reach reach, bool is_met) {
  cells_.clear();
  for (std::vector<std::uint32_t>& named : named_) named.clear();
  note_named(factor, reach);
  for (std::vector<std::uint32_t>& named : named_) {
    named.push_back(kNoId);
    std::ranges::sort(named);
    named.erase(std::ranges::unique(named).begin(), named.end());
  }
  const auto for_each_option = [&](int side, std::uint32_t option, auto visit) {
    if (option != kNoId) return visit(option);
    const std::uint32_t size = options_[side == 0 ? reach.first : reach.second].size();
    auto next_named = named_[side].begin();
    for (std::uint32_t other = 0; other < size; ++other) {
      other == *next_named ? void(++next_named) : visit(other);
    }
  };
  for (const std::uint32_t first : named_[0]) {
    set(reach.first, first, true);
    for (const std::uint32_t second : named_[1]) {
      set(reach.second, second, true);
      if (holds_now(factor) == is_met) {
        for_each_option(0, first, [&](std::uint32_t a) {
          for_each_option(1, second, [&](std::uint32_t b) { cells_.push_back({a, b}); });
        });
      }
      set(reach.second, second, false);
    }
    set(reach.first, first, false);
  }
  work_ += cells_.size();
  return cells_;
}

}  // namespace kumiko

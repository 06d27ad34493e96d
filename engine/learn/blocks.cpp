#include "engine/learn/blocks.h"

#include <algorithm>
#include <map>

#include "engine/learn/relaxation.h"
#include "engine/world/watch.h"

namespace kumiko {

BlockCutter::BlockCutter(const Example& example, const Network& network, const Assignment& target,
                         std::span<const double> matters, std::span<const double> gains)
    : grounding_(example.grounding), target_(target), is_open_(network.variable_count()) {
  splitter_.split(network, {matters});
  for (const Components::Loose variable : splitter_.loose()) is_open_[variable.origin] = true;
  is_open_[variable_of(kFalse)] = false;
  for (std::uint32_t part = 0; part < splitter_.size(); ++part) find_rules(splitter_[part].problem);
  uses_.fill(is_open_.size(), [&](auto put) {
    for (std::uint32_t rule = 0; rule < rules_.size(); ++rule) {
      for (const Literal literal : literals_[rule]) put(variable_of(literal), Use{rule, literal});
    }
  });
  gates_reading_.fill(is_open_.size(), [&](auto put) {
    for (std::uint32_t i = 0; i < grounding_.gates.size(); ++i) {
      const std::uint32_t gate = grounding_.atom_variables() + i;
      if (!is_open_[gate]) continue;
      for (const Literal input : grounding_.gates[i]) put(variable_of(input), gate);
    }
  });
  numbers_.resize(is_open_.size());
  find_choices();
  find_kinds(example, gains);
  count_outside();
}

// The weighted ones come first, so that a walk follows them first.
void BlockCutter::find_rules(const Problem& problem) {
  for (const std::uint32_t origin : problem.origins) is_open_[origin] = true;
  const auto close = [&](std::size_t need, std::uint32_t place) {
    literals_.close();
    rules_.push_back({static_cast<std::uint32_t>(need), place});
  };
  for (std::uint32_t i = problem.counts.size(); i-- > 0;) {
    for (const Literal literal : problem.literals[i]) {
      literals_.push(positive(problem.origins[variable_of(literal)]) | (literal & 1));
    }
    close(problem.counts[i].need, problem.places[i]);
  }
  for (std::uint32_t i = 0; i < problem.groups.size(); ++i) {
    for (const std::uint32_t v : problem.groups[i])
      literals_.push(negated(positive(problem.origins[v])));
    close(problem.groups[i].size() - 1, kNoId);
    if (problem.required[i] == 0) continue;
    for (const std::uint32_t v : problem.groups[i]) literals_.push(positive(problem.origins[v]));
    close(1, kNoId);
  }
}

void BlockCutter::find_choices() {
  choices_ = DisjointGroups(splitter_, grounding_.atom_variables()).members;
  choice_of_.assign(is_open_.size(), kNoId);
  for (std::uint32_t choice = 0; choice < choices_.size(); ++choice) {
    for (const std::uint32_t v : choices_[choice]) choice_of_[v] = choice;
  }
  for (std::uint32_t v = 0; v < grounding_.atom_variables(); ++v) {
    if (!is_open_[v] || choice_of_[v] != kNoId) continue;
    choice_of_[v] = choices_.size();
    choices_.push(v);
    choices_.close();
  }
}

// A choice is labelled if the loss depends on it.
void BlockCutter::find_kinds(const Example& example, std::span<const double> gains) {
  std::vector<bool> has_loss(is_open_.size());
  for (std::uint32_t v = grounding_.network.variable_count(); v-- > 0;) {
    has_loss[v] = gains[v] != 0 ||
                  std::ranges::any_of(uses_[v],
                                      [&](Use use) {
                                        const std::uint32_t place = rules_[use.rule].place;
                                        return place != kNoId && gains[place] != 0;
                                      }) ||
                  std::ranges::any_of(gates_reading_[v],
                                      [&](std::uint32_t gate) -> bool { return has_loss[gate]; });
  }
  for (std::uint32_t choice = 0; choice < choices_.size(); ++choice) {
    Kind& kind = kinds_.emplace_back(Kind::unlabelled);
    for (const std::uint32_t v : choices_[choice]) {
      if (example.labels[v] == Label::latent) kind = std::min(kind, Kind::latent);
      if (has_loss[v]) kind = Kind::labelled;
    }
  }
}

void BlockCutter::count_outside() {
  unknown_inputs_.resize(is_open_.size());
  for (std::uint32_t v = 0; v < is_open_.size(); ++v) {
    if (choice_of_[v] != kNoId && kinds_[choice_of_[v]] != Kind::labelled) unknown_inputs_[v] = 1;
    for (const std::uint32_t gate : gates_reading_[v]) unknown_inputs_[gate] += is_unknown(v);
    for (const auto [rule, literal] : uses_[v]) {
      rules_[rule].unknown += is_unknown(v) ? 1 : 0;
      rules_[rule].held += !is_unknown(v) && holds(literal, target_) ? 1 : 0;
    }
  }
}

// Depth first, so that choices that follow each other tend to be neighbours.
void BlockCutter::walk(std::uint32_t first_choice, Lists<std::uint32_t>& regions) {
  std::vector<std::span<const Use>> path;
  const auto enter = [&](std::uint32_t variable) {
    is_reached_[variable] = true;
    path.push_back(uses_[variable]);
  };
  const auto enter_choice = [&](std::uint32_t choice) {
    regions.push(choice);
    std::ranges::for_each(choices_[choice], enter);
  };
  for (enter_choice(first_choice); !path.empty();) {
    if (path.back().empty()) {
      path.pop_back();
      continue;
    }
    const std::uint32_t rule = path.back().front().rule;
    if (progress_[rule] == literals_[rule].size()) {
      path.back() = path.back().subspan(1);
      continue;
    }
    const std::uint32_t v = variable_of(literals_[rule][progress_[rule]++]);
    if (is_reached_[v]) continue;
    choice_of_[v] == kNoId ? enter(v) : enter_choice(choice_of_[v]);
  }
  regions.close();
}

double BlockCutter::count_answers(Region region) const {
  double count = 1;
  for (const std::uint32_t choice : region) count *= choices_[choice].size() + 1.0;
  return count;
}

bool BlockCutter::has_labels(Region region) const {
  return std::ranges::any_of(
      region, [&](std::uint32_t choice) { return kinds_[choice] == Kind::labelled; });
}

// The region's atoms, and the gates that follow from them and from labels.
std::vector<std::uint32_t> BlockCutter::find_live_variables(Region region) {
  std::vector<std::uint32_t> live;
  std::map<std::uint32_t, std::uint32_t> waiting;  // By gate: its unknown inputs that are live.
  const auto add = [&](std::uint32_t variable) {
    live.push_back(variable);
    for (const std::uint32_t gate : gates_reading_[variable]) waiting[gate] += is_unknown(variable);
  };
  for (const std::uint32_t choice : region) std::ranges::for_each(choices_[choice], add);
  // A gate is read only by later ones, which this loop is yet to reach.
  for (const auto& [gate, known_now] : waiting) {
    if (known_now == unknown_inputs_[gate]) add(gate);
  }
  std::ranges::sort(live);
  return live;
}

void BlockCutter::add_block(Region region, Blocks& blocks) {
  checkpoint_at(blocks.target.size());
  std::vector<Use> uses;
  for (const std::uint32_t v : find_live_variables(region)) {
    numbers_[v] = blocks.target.size();
    blocks.network.fixed.push_back(Fixed::open);
    blocks.target.push_back(target_[v]);
    blocks.variable_places.push_back(v);
    uses.insert(uses.end(), uses_[v].begin(), uses_[v].end());
  }
  std::ranges::stable_sort(uses, {}, &Use::rule);
  std::vector<Literal> literals;
  for (auto use = uses.begin(); use != uses.end();) {
    const std::uint32_t id = use->rule;
    Rule rule = rules_[id];
    for (literals.clear(); use != uses.end() && use->rule == id; ++use) {
      const std::uint32_t v = variable_of(use->literal);
      literals.push_back(positive(numbers_[v]) | (use->literal & 1));
      rule.unknown -= is_unknown(v) ? 1 : 0;
      rule.held -= !is_unknown(v) && holds(use->literal, target_) ? 1 : 0;
    }
    if (rule.held + rule.unknown >= rule.need) continue;
    const std::uint32_t need = rule.need - rule.held - rule.unknown;
    if (rule.place == kNoId) {
      blocks.network.constraints.add(literals, need);
    } else if (rule.unknown == 0 && need <= literals.size()) {
      blocks.network.counts.add(literals, need);
      blocks.count_places.push_back(rule.place);
    }
  }
}

// For a whole component, which has just been added.
void BlockCutter::add_graphs(counting::Component component, Blocks& blocks) const {
  const std::uint32_t truth = blocks.target.size();
  blocks.network.fixed.push_back(Fixed::as_true);
  blocks.target.push_back(1);
  blocks.variable_places.push_back(0);
  for (AcyclicGraph graph : component.graphs) {
    for (AcyclicGraph::Edge& edge : graph.edges) {
      const bool is_certain = edge.variable == kNoId;
      edge.variable = is_certain ? truth : numbers_[component.problem.origins[edge.variable]];
    }
    blocks.network.graphs.push_back(std::move(graph));
  }
}

// The connected parts of the component's labelled and latent choices.
Lists<std::uint32_t> BlockCutter::find_regions(Region component) {
  for (const std::uint32_t choice : component) {
    for (const std::uint32_t v : choices_[choice])
      is_reached_[v] = kinds_[choice] == Kind::unlabelled;
  }
  Lists<std::uint32_t> regions;
  for (const std::uint32_t choice : component) {
    if (!is_reached_[choices_[choice][0]]) walk(choice, regions);
  }
  return regions;
}

void BlockCutter::add_in_blocks(Region region, double most_answers, Blocks& blocks) {
  while (!region.empty()) {
    std::size_t size = 1;
    while (size < region.size() && count_answers(region.first(size + 1)) <= most_answers) ++size;
    if (has_labels(region.first(size))) add_block(region.first(size), blocks);
    region = region.subspan(size);
  }
}

Blocks BlockCutter::take_unlabelled() {
  std::vector<std::uint32_t> unlabelled;
  for (std::uint32_t choice = 0; choice < choices_.size(); ++choice) {
    if (kinds_[choice] == Kind::unlabelled && !uses_[choices_[choice][0]].empty()) {
      unlabelled.push_back(choice);
    }
  }
  Blocks blocks;
  add_block(unlabelled, blocks);
  return blocks;
}

Blocks BlockCutter::cut(const std::function<bool(const Blocks&)>& take_whole, double most_answers) {
  is_reached_.assign(is_open_.size(), false);
  progress_.assign(rules_.size(), 0);
  Blocks rest;
  const auto is_taken = [&](Region region, const counting::Component* whole) {
    if (!has_labels(region)) return true;
    const bool has_graphs = whole != nullptr && !whole->graphs.empty();
    if (!has_graphs && count_answers(region) <= most_answers) {
      add_block(region, rest);
      return true;
    }
    Blocks alone;
    add_block(region, alone);
    if (has_graphs) add_graphs(*whole, alone);
    return take_whole(alone);
  };
  for (const Components::Loose variable : splitter_.loose()) {
    const std::uint32_t& choice = choice_of_[variable.origin];
    if (choice != kNoId) add_in_blocks({&choice, 1}, most_answers, rest);
  }
  std::vector<std::uint32_t> choices;
  for (std::uint32_t part = 0; part < splitter_.size(); ++part) {
    const counting::Component component = splitter_[part];
    choices.clear();
    for (const std::uint32_t v : component.problem.origins) {
      if (choice_of_[v] != kNoId && choices_[choice_of_[v]][0] == v)
        choices.push_back(choice_of_[v]);
    }
    if (is_taken(choices, &component)) continue;
    has_split_ = true;
    const Lists<std::uint32_t> regions = find_regions(choices);
    for (std::uint32_t i = 0; i < regions.size(); ++i) {
      const bool is_simpler = regions[i].size() < choices.size() || !component.graphs.empty();
      if (!is_simpler || !is_taken(regions[i], nullptr))
        add_in_blocks(regions[i], most_answers, rest);
    }
  }
  return rest;
}

}  // namespace kumiko

#include "engine/solve/sampling/chain_model.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "engine/solve/problem_view.h"
#include "engine/world/watch.h"

namespace kumiko::sampling {
namespace {

// Links are added to running totals and taken off again, so a larger one would wipe out the others.
constexpr double kLargestLink = 1e6;
constexpr std::size_t kMostSeparateFollowers = 32;
constexpr std::size_t kMostFoldedInputs = 32;

Partition partition_of(const AcyclicGraph& relation) {
  Connections nodes;
  nodes.start(relation.node_count);
  for (std::uint32_t node = 0; node < relation.node_count; ++node) nodes.join(node, node);
  for (const auto [from, to, variable] : relation.edges) {
    if (variable == kNoId) nodes.join(from, to);
  }
  Partition partition;
  partition.sizes.resize(nodes.finish());
  for (std::uint32_t node = 0; node < relation.node_count; ++node) {
    ++partition.sizes[nodes.part_of(node)];
  }
  partition.edges.fill(partition.sizes.size(), [&](auto put) {
    for (const auto [from, to, variable] : relation.edges) {
      if (nodes.part_of(from) == nodes.part_of(to)) continue;
      put(nodes.part_of(from), {nodes.part_of(to), variable});
      put(nodes.part_of(to), {nodes.part_of(from), variable});
    }
  });
  return partition;
}

// Adds up the items of a list that have the same key, and leaves out those that come to nothing.
template <class Item, class Amount>
void merge_items(const Lists<Item>& lists, std::size_t key_count, std::uint32_t Item::*key,
                 Amount Item::*amount, Lists<Item>& merged) {
  std::vector<Amount> totals(key_count);
  for_each_step(lists.size(), [&](std::uint32_t list) {
    for (const Item& item : lists[list]) totals[item.*key] += item.*amount;
    for (Item item : lists[list]) {
      item.*amount = std::exchange(totals[item.*key], 0);
      if (item.*amount != 0) merged.push(item);
    }
    merged.close();
  });
}

}  // namespace

ChainModel::ChainModel(const counting::Component& component, std::span<const double> scores) {
  const Problem& problem = component.problem;
  std::vector<std::uint8_t> is_edge(problem.variable_count());
  for (const AcyclicGraph& relation : component.equivalences) {
    partitions.push_back(partition_of(relation));
    for (const AcyclicGraph::Edge& edge : relation.edges) {
      if (edge.variable != kNoId) is_edge[edge.variable] = 1;
    }
  }
  const counting::Definitions definitions(problem, is_edge);
  stand_ins_.resize(problem.variable_count(), kNoId);
  find_stand_ins(definitions);
  for (std::uint32_t v = 0; v < problem.variable_count(); ++v) {
    const Role undefined = is_edge[v] != 0 ? Role::edge : Role::option;
    roles.push_back(definitions.is_defined(v) ? Role::defined : undefined);
  }
  add_definitions(definitions);
  const std::vector<std::uint8_t> is_implied = definitions.implied_factors();
  add_choices(problem, std::span(is_implied).subspan(problem.counts.size()));
  for (std::uint32_t c = 0; c < problem.counts.size(); ++c) {
    if (problem.places[c] != kNoId || is_implied[c] != 0) continue;
    add_rule(problem.literals[c],
             {static_cast<std::int32_t>(problem.counts[c].need), kNoId, kHard});
  }
  add_scores(problem, scores, definitions);
  add_graphs(component.graphs);
  find_verdicts();
  index_rules();
  find_separate_followers();
}

void ChainModel::find_stand_ins(const counting::Definitions& definitions) {
  const auto is_copy = [&](std::uint32_t v) {
    return definitions.is_defined(v) && definitions.inputs(v).size() == 1;
  };
  std::vector<std::uint32_t> copies;
  for (std::uint32_t v = 0; v < stand_ins_.size(); ++v) {
    std::uint32_t source = v;
    for (; stand_ins_[source] == kNoId && is_copy(source);
         source = variable_of(definitions.inputs(source)[0])) {
      copies.push_back(source);
    }
    if (stand_ins_[source] == kNoId) stand_ins_[source] = positive(source);
    for (; !copies.empty(); copies.pop_back()) {
      const std::uint32_t copy = copies.back();
      stand_ins_[copy] = stand_in(definitions.inputs(copy)[0]) ^ (definitions.of(copy).output & 1);
    }
  }
}

// A disjunction that only one other reads is written out in that, so that it can become a verdict.
void ChainModel::add_definitions(const counting::Definitions& definitions) {
  std::vector<std::uint32_t> readers(variable_count());
  for (std::uint32_t v = 0; v < variable_count(); ++v) {
    if (!definitions.is_defined(v)) continue;
    for (const Literal input : definitions.inputs(v)) ++readers[variable_of(input)];
  }
  const auto is_inner_disjunction = [&](Literal literal) {
    const std::uint32_t v = variable_of(literal);
    return readers[v] == 1 && definitions.is_defined(v) && definitions.of(v).need == 1 &&
           definitions.of(v).output == literal;
  };
  defining_rules.resize(variable_count(), kNoId);
  std::vector<Literal> inputs;
  for (std::uint32_t v = 0; v < variable_count(); ++v) {
    if (!definitions.is_defined(v)) continue;
    const auto [output, need] = definitions.of(v);
    inputs.clear();
    for (const Literal& input : definitions.inputs(v)) {
      const std::span<const Literal> parts = need == 1 && is_inner_disjunction(input)
                                                 ? definitions.inputs(variable_of(input))
                                                 : std::span(&input, 1);
      inputs.insert(inputs.end(), parts.begin(), parts.end());
    }
    defining_rules[v] = rules.size();
    add_rule(inputs, {static_cast<std::int32_t>(need), output, 0});
  }
}

void ChainModel::add_rule(std::span<const Literal> members, Rule rule) {
  checkpoint_at(rules.size());
  bool has_stand_in = false;
  for (const Literal literal : members) {
    literals.push(stand_in(literal));
    has_stand_in |= stand_in(literal) != literal;
  }
  if (has_stand_in && rule.penalty == kHard) {
    const std::span<Literal> own = literals.open();
    std::ranges::sort(own);
    std::uint64_t hash = rule.need;
    for (const Literal literal : own) hash = mix(hash, literal);
    const auto is_same = [&](std::uint32_t old) {
      return rules[old].need == rule.need && std::ranges::equal(literals[old], own);
    };
    if (hard_rules_.insert(hash, rules.size(), is_same) != rules.size()) return literals.discard();
  }
  literals.close();
  rules.push_back(rule);
  has_hard_rules |= rule.penalty == kHard;
}

// Only options can share a choice. Of a group with other members, they are a part.
void ChainModel::add_choices(const Problem& problem, std::span<const std::uint8_t> is_implied) {
  const auto is_option = [&](std::uint32_t v) { return roles[v] == Role::option; };
  const auto require = [&](std::span<const Literal> members, std::int32_t need) {
    add_rule(members, {need, kNoId, kHard});
  };
  Problem of_options{.scores = problem.scores};
  Problem mixed{.scores = problem.scores};
  for (std::uint32_t g = 0; g < problem.groups.size(); ++g) {
    if (is_implied[g] != 0) continue;
    const std::span<const std::uint32_t> group = problem.groups[g];
    const auto options = std::ranges::count_if(group, is_option);
    if (options < std::ssize(group)) {
      mixed.groups.add(group);
      mixed.required.push_back(problem.required[g]);
    }
    if (options < 2) continue;
    for (const std::uint32_t v : group) {
      if (is_option(v)) of_options.groups.push(v);
    }
    of_options.groups.close();
    of_options.required.push_back(options == std::ssize(group) ? problem.required[g] : 0);
  }
  ProblemView view;
  if (!mixed.groups.empty()) {
    view.find_choices(mixed, ProblemView::Order::by_variable, ProblemView::Groups::none);
    view.for_each_other_group(mixed, require);
  }
  view.find_choices(of_options, ProblemView::Order::by_variable);
  view.for_each_other_group(of_options, require);
  choices = std::move(view.choices);
  for (std::uint32_t choice = 0; choice < choices.size(); ++choice) {
    if (is_option(choices[choice].front())) free_choices.push_back(choice);
  }
}

// An input implies its disjunction, so a product of the two is a sum of each alone. False if the
// variables are no such two.
bool ChainModel::fold(const counting::Definitions& definitions, std::uint32_t defined,
                      std::uint32_t input, double score) {
  if (!definitions.is_defined(defined) || definitions.of(defined).need != 1) return false;
  const std::span<const Literal> inputs = definitions.inputs(defined);
  if (inputs.size() > kMostFoldedInputs) return false;
  const auto found = std::ranges::find(inputs, input, variable_of);
  if (found == inputs.end()) return false;
  if (is_negative(*found)) own_scores[defined] += score;
  if (!is_negative(definitions.of(defined).output)) own_scores[input] += score;
  return true;
}

void ChainModel::add_scores(const Problem& problem, std::span<const double> scores,
                            const counting::Definitions& definitions) {
  Problem scored;
  ProblemBuilder builder;
  builder.start(scored);
  scored.scores.resize(variable_count());
  for (std::uint32_t v = 0; v < variable_count(); ++v) {
    builder.add_score(stand_ins_[v], scores[problem.origins[v]]);
  }
  for (std::uint32_t c = 0; c < problem.counts.size(); ++c) {
    if (problem.places[c] == kNoId) continue;
    const double score = scores[problem.places[c]];
    const auto need = static_cast<std::int32_t>(problem.counts[c].need);
    largest_score = std::max(largest_score, std::abs(score));
    if (problem.literals[c].size() > 2 || std::abs(score) > kLargestLink) {
      add_rule(problem.literals[c], {need, kNoId, score});
      continue;
    }
    for (const Literal literal : problem.literals[c]) builder.push(stand_in(literal));
    builder.close_scored_count(need, score);
  }
  own_scores = std::move(scored.scores);
  std::erase_if(scored.products, [&](const Product& product) {
    return fold(definitions, product.first, product.second, product.score) ||
           fold(definitions, product.second, product.first, product.score);
  });
  for (const double score : own_scores) largest_score = std::max(largest_score, std::abs(score));
  add_links(scored.products, links);
}

void ChainModel::add_links(std::span<const Product> products, Lists<Link>& lists) const {
  Lists<Link> both_ways;
  both_ways.fill(variable_count(), [&](auto put) {
    for (const auto [first, second, score] : products) {
      if (choices.place(first).choice == choices.place(second).choice) continue;
      put(first, {second, score});
      put(second, {first, score});
    }
  });
  merge_items(both_ways, variable_count(), &Link::other, &Link::score, lists);
}

void ChainModel::add_graphs(std::span<const AcyclicGraph> graphs) {
  std::vector<AcyclicGraph::Edge> open;
  for (const AcyclicGraph& graph : graphs) {
    for (const auto [from, to, variable] : graph.edges) {
      (variable == kNoId ? certain_edges : open)
          .push_back({node_count + from, node_count + to, variable});
    }
    node_count += graph.node_count;
  }
  edges.fill(variable_count(), [&](auto put) {
    for (const AcyclicGraph::Edge& edge : open) put(edge.variable, edge);
  });
}

void ChainModel::find_verdicts() {
  std::vector<bool> is_read(variable_count());
  for (const Literal literal : literals.items()) is_read[variable_of(literal)] = true;
  for (std::uint32_t v = 0; v < variable_count(); ++v) {
    if (roles[v] != Role::defined || is_read[v] || !links[v].empty() || !edges[v].empty()) continue;
    Rule& rule = rules[defining_rules[v]];
    rule.penalty = is_negative(rule.output) ? -own_scores[v] : own_scores[v];
    verdicts.push_back({defining_rules[v], std::exchange(rule.output, kNoId)});
  }
}

void ChainModel::add_order(const Precedences& relation, std::span<const std::uint32_t> origins,
                           const Assignment& values) {
  std::vector<std::uint32_t> numbers(values.size(), kNoId);
  for (std::uint32_t v = 0; v < origins.size(); ++v) numbers[origins[v]] = v;
  Order order{relation.size};
  std::vector<std::uint8_t> readers(choices.size());
  bool is_open = false;
  for (const Literal whole : relation.literals) {
    Choices::Place& pair = order.pairs.emplace_back(kNoId, holds(whole, values) ? 0 : 1);
    if (numbers[variable_of(whole)] == kNoId) continue;
    const Literal literal = stand_in(positive(numbers[variable_of(whole)]) | (whole & 1));
    const auto [choice, index] = choices.place(variable_of(literal));
    if (roles[variable_of(literal)] != Role::option || choices[choice].size() != 2) continue;
    if (++readers[choice] > 2) return;  // Two pairs that change as one could not be moved back.
    pair = {choice, index ^ (literal & 1)};
    is_open = true;
  }
  if (is_open) orders.push_back(std::move(order));
}

void ChainModel::index_rules() {
  Lists<Use> each_literal;
  each_literal.fill(variable_count(), [&](auto put) {
    for (std::uint32_t rule = 0; rule < rules.size(); ++rule) {
      for (const Literal literal : literals[rule]) {
        put(variable_of(literal), {rule, is_negative(literal) ? -1 : 1});
      }
    }
  });
  merge_items(each_literal, rules.size(), &Use::rule, &Use::change, uses);

  has_followers.resize(choices.size());
  std::vector<Product> hard_pairs;
  for (std::uint32_t rule = 0; rule < rules.size(); ++rule) {
    const std::span<const Literal> members = literals[rule];
    stakes.push_back(rules[rule].penalty == kHard ? Stake{0, 1} : Stake{rules[rule].penalty, 0});
    if (rules[rule].output != kNoId) {
      for (const Literal literal : members) has_followers[choices.choice_of(literal)] = 1;
    } else if (rules[rule].penalty == kHard && members.size() == 2) {
      hard_pairs.push_back({variable_of(members[0]), variable_of(members[1]),
                            is_negative(members[0] ^ members[1]) ? 1.0 : -1.0});
    }
  }
  add_links(hard_pairs, hard_links);
}

void ChainModel::find_separate_followers() {
  has_separate_followers.resize(variable_count());
  std::vector<std::uint32_t> rule_marks(rules.size(), kNoId);
  std::vector<std::uint32_t> family;
  for_each_step(variable_count(), [&](std::uint32_t v) {
    if (has_followers[choices.place(v).choice] == 0) return;
    family.assign(1, v);
    for (std::size_t i = 0; i < family.size(); ++i) {
      if (i == kMostSeparateFollowers || !edges[family[i]].empty()) return;
      for (const auto [rule, change] : uses[family[i]]) {
        if (std::exchange(rule_marks[rule], v) == v) return;
        if (rules[rule].output != kNoId) family.push_back(variable_of(rules[rule].output));
      }
    }
    has_separate_followers[v] = 1;
  });
}

bool ChainModel::ties_partitions_to_choices() const {
  if (partitions.empty() || free_choices.empty()) return false;
  // By rule: whether it reads a variable of this role, perhaps through definitions.
  const auto readers = [&](Role role) {
    std::vector<bool> reads(rules.size());
    std::vector<std::uint32_t> open;
    for (std::uint32_t v = 0; v < variable_count(); ++v) {
      if (roles[v] == role) open.push_back(v);
    }
    for (std::size_t i = 0; i < open.size(); ++i) {
      for (const auto [rule, change] : uses[open[i]]) {
        if (!reads[rule] && rules[rule].output != kNoId)
          open.push_back(variable_of(rules[rule].output));
        reads[rule] = true;
      }
    }
    return reads;
  };
  const std::vector<bool> of_edges = readers(Role::edge);
  const std::vector<bool> of_options = readers(Role::option);
  for (std::uint32_t rule = 0; rule < rules.size(); ++rule) {
    if (rules[rule].penalty == kHard && of_edges[rule] && of_options[rule]) return true;
  }
  return false;
}

}  // namespace kumiko::sampling

#pragma once

// One component with its scores, arranged so that the effect of changing a variable is quickly
// found. All chains on the component share it.

#include <cstdint>
#include <span>
#include <vector>

#include "engine/solve/choices.h"
#include "engine/solve/counting/definitions.h"
#include "engine/solve/counting/splitter.h"
#include "engine/solve/sampling/orders.h"

namespace kumiko::sampling {

// A relation that must be an equivalence. Nodes that are certain to be related have become one.
struct Partition {
  struct Edge {
    std::uint32_t node;
    std::uint32_t variable;
  };
  Lists<Edge> edges;                 // By node.
  std::vector<std::uint32_t> sizes;  // By node: how many it stands for.
};

// A relation that may be a total order.
struct Order {
  // The option with which the first comes before the second. Where moves cannot change that, the
  // choice is kNoId, and the index is 0 just if it does.
  [[nodiscard]] Choices::Place pair(std::uint32_t first, std::uint32_t second) const {
    return pairs[std::size_t{first} * size + second];
  }

  std::uint32_t size;
  std::vector<Choices::Place> pairs;
};

// Choices that tend to change together, each with the indices of its likely options.
struct Team {
  std::vector<std::uint32_t> choices;
  Lists<std::uint32_t> options;
};

class ChainModel {
 public:
  // A variable is an option that moves choose, follows a definition, or is an edge of a partition.
  enum class Role : std::uint8_t { option, defined, edge };

  // Earns its score if both variables are true.
  struct Link {
    std::uint32_t other;
    double score;
  };
  // A count, whose slack is the number of its literals that hold, less what it needs. While that is
  // negative it costs its penalty. A definition is a rule that sets its output instead.
  struct Rule {
    std::int32_t need;
    Literal output;  // kNoId if it has none.
    double penalty;
  };
  // A rule's penalty in a form that can be multiplied.
  struct Stake {
    double penalty;         // 0 if it is hard.
    std::int32_t hardness;  // 1 or 0.
  };
  // What a variable's being true adds to a rule's slack.
  struct Use {
    std::uint32_t rule;
    std::int32_t change;
  };

  // A defined variable that nothing reads. Its rule has no output, and its score as the penalty, so
  // moves need not set it.
  struct Verdict {
    std::uint32_t rule;
    Literal literal;  // Holds just if the rule is met.
  };

  // `scores` go by place.
  ChainModel(const counting::Component& component, std::span<const double> scores);

  // `origins` are those of the component's variables, and `values` are of the whole network.
  void add_order(const Precedences& relation, std::span<const std::uint32_t> origins,
                 const Assignment& values);
  // Sets `subsidies`. It is in prices.cpp.
  void find_subsidies();

  [[nodiscard]] std::uint32_t variable_count() const { return roles.size(); }
  [[nodiscard]] std::size_t size() const {
    return variable_count() + links.items().size() + uses.items().size();
  }

  // Whether a hard rule may tie an edge of a partition to a choice. No move changes both at once.
  [[nodiscard]] bool ties_partitions_to_choices() const;

  Choices choices;
  std::vector<std::uint32_t> free_choices;  // Those whose variables are options.
  // By choice: whether a definition reads one of its variables.
  std::vector<std::uint8_t> has_followers;

  // By variable.
  std::vector<Role> roles;
  std::vector<double> own_scores;
  Lists<Link> links;
  Lists<Link> hard_links;  // Hard clauses of two literals, with the signs that they have as links.
  Lists<Use> uses;
  Lists<AcyclicGraph::Edge> edges;
  std::vector<std::uint32_t> defining_rules;
  // Whether the variable and those that follow it share no rule, and are no edges of graphs. What
  // flipping them brings can then be told without doing so.
  std::vector<std::uint8_t> has_separate_followers;

  // Empty at first. With these added to their scores, choices that are made independently meet the
  // hard rules on average.
  std::vector<double> subsidies;

  std::vector<Rule> rules;
  std::vector<Verdict> verdicts;
  // By rule.
  Lists<Literal> literals;
  std::vector<Stake> stakes;

  bool has_hard_rules = false;
  double largest_score = 0;

  // The nodes of all acyclic graphs are numbered through.
  std::uint32_t node_count = 0;
  std::vector<AcyclicGraph::Edge> certain_edges;
  std::vector<Partition> partitions;
  std::vector<Order> orders;
  std::vector<Team> teams;  // Found by watching the chains.

 private:
  void find_stand_ins(const counting::Definitions& definitions);
  [[nodiscard]] Literal stand_in(Literal literal) const {
    return stand_ins_[variable_of(literal)] ^ (literal & 1);
  }
  void add_definitions(const counting::Definitions& definitions);
  void add_rule(std::span<const Literal> members, Rule rule);
  void add_choices(const Problem& problem, std::span<const std::uint8_t> is_implied);
  void add_scores(const Problem& problem, std::span<const double> scores,
                  const counting::Definitions& definitions);
  bool fold(const counting::Definitions& definitions, std::uint32_t defined, std::uint32_t input,
            double score);
  void add_links(std::span<const Product> products, Lists<Link>& lists) const;
  void add_graphs(std::span<const AcyclicGraph> graphs);
  void find_verdicts();
  void index_rules();
  void find_separate_followers();

  // By variable: itself, or the literal that it is defined as equal to, which rules and links read
  // in its place. Rules that are then the same are kept once.
  std::vector<Literal> stand_ins_;
  IdIndex hard_rules_;
};

}  // namespace kumiko::sampling

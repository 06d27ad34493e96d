#pragma once

// One component with its scores, arranged so that the effect of changing a variable is quickly
// found. All chains on the component share it.

#include <cstdint>
#include <span>
#include <vector>

#include "engine/solve/choices.h"
#include "engine/solve/counting/definitions.h"
#include "engine/solve/counting/splitter.h"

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
  // What a variable's being true adds to a rule's slack.
  struct Use {
    std::uint32_t rule;
    std::int32_t change;
  };

  // `scores` go by place.
  ChainModel(const counting::Component& component, std::span<const double> scores);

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

  std::vector<Rule> rules;
  Lists<Literal> literals;  // By rule.
  bool has_hard_rules = false;
  double largest_score = 0;

  // The nodes of all acyclic graphs are numbered through.
  std::uint32_t node_count = 0;
  std::vector<AcyclicGraph::Edge> certain_edges;
  std::vector<Partition> partitions;

 private:
  void find_stand_ins(const counting::Definitions& definitions);
  [[nodiscard]] Literal stand_in(Literal literal) const {
    return stand_ins_[variable_of(literal)] ^ (literal & 1);
  }
  void add_rule(std::span<const Literal> members, Rule rule);
  void add_choices(const Problem& problem, std::span<const std::uint8_t> is_implied);
  void add_scores(const Problem& problem, std::span<const double> scores);
  void add_links(std::span<const Product> products, Lists<Link>& lists) const;
  void add_graphs(std::span<const AcyclicGraph> graphs);
  void index_rules();
  void find_separate_followers();

  // By variable: itself, or the literal that it is defined as equal to, which rules and links read
  // in its place. Rules that are then the same are kept once.
  std::vector<Literal> stand_ins_;
  IdIndex hard_rules_;
};

}  // namespace kumiko::sampling

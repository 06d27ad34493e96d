#pragma once

// Cuts a network that is too dense to sum into blocks, for a composite pseudo-likelihood (Besag
// 1975; Lindsay 1988). A block holds a few choices, and its formulas read every other atom from the
// target. A weighted formula that reads an unlabelled atom outside the block is left out of it, and
// a hard one takes that atom to be whatever suits it.

#include <functional>
#include <span>
#include <vector>

#include "engine/learn/example.h"
#include "engine/solve/counting/splitter.h"

namespace kumiko {

// Any number of blocks side by side, as a network of their own.
struct Blocks {
  // For each place in its own ScoreLayout, that in the world's.
  [[nodiscard]] std::vector<std::uint32_t> places() const {
    std::vector<std::uint32_t> all = variable_places;
    all.insert(all.end(), count_places.begin(), count_places.end());
    return all;
  }

  Network network{.fixed = {Fixed::as_false}};
  Assignment target{0};
  std::vector<std::uint32_t> variable_places{0};
  std::vector<std::uint32_t> count_places;
};

class BlockCutter {
 public:
  // `network` stands in for the example's own, and `target` is an answer to it. `matters` and
  // `gains` are as for CircuitCompiler.
  BlockCutter(const Example& example, const Network& network, const Assignment& target,
              std::span<const double> matters, std::span<const double> gains);

  // Offers each large component to `take_whole`, and if that refuses, each connected part of its
  // labelled choices. Returns the rest as blocks with at most so many answers each, or with a
  // single choice. Components without labels are left out.
  Blocks cut(const std::function<bool(const Blocks&)>& take_whole, double most_answers);

  // All unlabelled choices that are tied to others, as one block.
  Blocks take_unlabelled();

  // Whether cut() had to split a component.
  [[nodiscard]] bool has_split() const { return has_split_; }

 private:
  // At least `need` of its literals hold.
  struct Rule {
    std::uint32_t need;
    std::uint32_t place;  // kNoId if it is hard.
    // How many of its literals the target meets, and how many have no label.
    std::uint32_t held = 0;
    std::uint32_t unknown = 0;
  };
  struct Use {
    std::uint32_t rule;
    Literal literal;
  };
  enum class Kind : std::uint8_t { labelled, latent, unlabelled };
  using Region = std::span<const std::uint32_t>;  // Choices.

  void find_rules(const Problem& problem);
  void find_choices();
  void find_kinds(const Example& example, std::span<const double> gains);
  void count_outside();
  [[nodiscard]] bool is_unknown(std::uint32_t variable) const {
    return unknown_inputs_[variable] > 0;
  }

  Lists<std::uint32_t> find_regions(Region component);
  void walk(std::uint32_t first_choice, Lists<std::uint32_t>& regions);
  [[nodiscard]] double count_answers(Region region) const;
  [[nodiscard]] bool has_labels(Region region) const;

  std::vector<std::uint32_t> find_live_variables(Region region);
  void add_block(Region region, Blocks& blocks);
  void add_in_blocks(Region region, double most_answers, Blocks& blocks);
  void add_graphs(counting::Component component, Blocks& blocks) const;

  const Grounding& grounding_;
  const Assignment& target_;
  counting::Splitter splitter_;
  bool has_split_ = false;

  std::vector<Rule> rules_;
  Lists<Literal> literals_;       // By rule.
  Lists<std::uint32_t> choices_;  // The variables of each.
  std::vector<Kind> kinds_;       // By choice.

  // By variable.
  std::vector<bool> is_open_;
  std::vector<std::uint32_t> choice_of_;  // kNoId for a gate, or if it is not open.
  Lists<Use> uses_;
  Lists<std::uint32_t> gates_reading_;
  // How many of its inputs have no label. An atom is its own input.
  std::vector<std::uint32_t> unknown_inputs_;
  std::vector<std::uint32_t> numbers_;  // In the last block that it was added to.

  // Of the walk that finds regions.
  std::vector<bool> is_reached_;         // By variable.
  std::vector<std::uint32_t> progress_;  // By rule: how many of its literals have been followed.
};

}  // namespace kumiko

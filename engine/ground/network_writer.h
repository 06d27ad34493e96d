#pragma once

#include <vector>

#include "engine/ground/circuit.h"
#include "engine/ground/evaluator.h"
#include "engine/ground/feature_rows.h"

namespace kumiko {

// Turns the rows of a circuit into factors. Constants are folded, nested clauses are flattened, and
// only what is left gets a gate.
//
// A subformula on the way is "at least `need` of the literals from `begin` to the top of the
// stack": true if need <= 0, and false if there are too few.
class NetworkWriter {
 public:
  // `gates` receives the definition of each gate, in the order of their variables.
  NetworkWriter(Network& network, CountList& gates) : network_(network), gates_(gates) {}

  // Call it when the network's atoms are there and nothing else.
  void reset();
  // Throws GroundingFault if the network has more than kMaxGroundLiterals.
  void check_size() const;
  // The circuit that the calls below read. Its root's step must have rows.
  void select(const Circuit& circuit, Evaluator& evaluator);

  void require(std::size_t row) {
    const LiteralPair clause = plain_clause(row);
    if (root().negated || !is_open(clause)) return require(root(), row, false, 0);
    network_.clauses.push_back(clause);
  }
  // Requires the row's formula to be true, or to be false, unless it is the same in every answer.
  void impose(std::size_t row, bool truth);
  [[nodiscard]] bool holds(std::size_t row, const Assignment& values);
  // Appends the atoms of the row's formula that are open to choice.
  void list_atoms(std::size_t row, std::vector<std::uint32_t>& variables) const {
    list_atoms(root(), row, variables);
  }
  // Calls `earn(target)` so that exactly one target is earned where the row's formula is true.
  // With `may_share`, that may be a pair that an earlier such call made.
  template <class Earn>
  void weigh(std::size_t row, bool may_share, Earn&& earn) {
    const Input& gate = root();
    if (const LiteralPair clause = plain_clause(row); is_open(clause)) {
      const LiteralPair pair{negated(clause.first), negated(clause.second)};
      earn(Target{Part::pairs, add_pair(pair, may_share ? row : kSharedRows), !gate.negated});
    } else if (gate.kind == Gate::Kind::literal && variable_of(gate.column[row]) != 0) {
      const Literal only = gate[row];
      earn(Target{Part::variables, variable_of(only), is_negative(only)});
    } else if (gate.kind == Gate::Kind::same) {
      const Literal a = literal(child(gate, 0), row);
      const Literal b = literal(child(gate, 1), row) ^ (gate.negated ? 1 : 0);
      if (const auto both = add_weighted(push(b, push(a, 2)))) earn(*both);
      if (const auto neither = add_weighted(push(negated(b), push(negated(a), 2)))) earn(*neither);
    } else if (const auto target = add_weighted(push(gate, row, false))) {
      earn(*target);
    }
  }

 private:
  using Need = std::int64_t;
  static constexpr std::size_t kSharedRows = std::size_t{1} << 18;

  struct Input {
    Gate::Kind kind;
    bool negated;
    const Value* column;
    const Value* need;
    std::span<const std::uint32_t> children;

    // Of a literal gate.
    [[nodiscard]] Literal operator[](std::size_t row) const {
      return column[row] ^ (negated ? 1 : 0);
    }
  };

  [[nodiscard]] const Input& root() const { return inputs_.back(); }
  [[nodiscard]] const Input& child(const Input& gate, std::size_t i) const {
    return inputs_[gate.children[i]];
  }
  [[nodiscard]] Need size_from(std::size_t begin) const {
    return static_cast<Need>(stack_.size() - begin);
  }
  // Most global formulas join two atoms, and skip the stack. For others this gives constants.
  [[nodiscard]] LiteralPair plain_clause(std::size_t row) const {
    if (first_.column == nullptr) return {kFalse, kFalse};
    return {first_[row], second_[row]};
  }
  // The lines of a block of features have the same pairs in the same rows, and one pair then serves
  // them all.
  std::uint32_t add_pair(LiteralPair pair, std::size_t row) {
    std::vector<LiteralPair>& pairs = network_.pairs;
    if (row < kSharedRows) {
      if (row >= pair_of_row_.size()) pair_of_row_.resize(2 * row + 1, kNoId);
      const std::uint32_t known = pair_of_row_[row];
      if (known != kNoId && pairs[known].first == pair.first && pairs[known].second == pair.second)
        return known;
      pair_of_row_[row] = pairs.size();
    }
    pairs.push_back(pair);
    return pairs.size() - 1;
  }
  static bool is_open(LiteralPair pair) { return std::min(pair.first, pair.second) > kTrue; }
  template <class Visit>
  bool any_operand(const Input& gate, std::size_t row, Visit&& visit) const;

  void list_atoms(const Input& gate, std::size_t row, std::vector<std::uint32_t>& variables) const;

  Need push(Literal literal, Need need) {
    if (variable_of(literal) == 0) return need - literal;
    stack_.push_back(literal);
    return need;
  }
  Need push(const Input& gate, std::size_t row, bool negate);
  // Adds to the clause on top of the stack; returns whether that makes it true.
  bool push_disjunct(const Input& gate, std::size_t row);
  Need negate_top(std::size_t begin, Need need);
  Literal literal(const Input& gate, std::size_t row) {
    if (gate.kind != Gate::Kind::literal) {
      const std::size_t begin = stack_.size();
      return as_literal(begin, push(gate, row, false));
    }
    const Literal found = gate[row];
    if (values_ == nullptr) return found;
    return kumiko::holds(found, *values_) ? kTrue : kFalse;
  }
  // Pops the subformula.
  Literal as_literal(std::size_t begin, Need need);

  // Requires the gate unless one of the literals from `guards` up holds, and leaves those.
  void require(const Input& gate, std::size_t row, bool negate, std::size_t guards);
  void add_hard(std::size_t guards, std::size_t begin, Need need);
  void add_clause(std::span<const Literal> literals);
  void add_constraint(std::span<const Literal> literals, Need need);
  // Pops the whole stack. Nothing if it is false.
  std::optional<Target> add_weighted(Need need);

  Network& network_;
  CountList& gates_;
  IdIndex gate_index_;
  std::uint32_t first_gate_ = 0;
  std::vector<Input> inputs_;
  Input first_{};  // The root's operands, if they are just two literals.
  Input second_{};
  std::vector<std::uint32_t> pair_of_row_;
  std::vector<Literal> stack_;
  std::vector<Literal> scratch_;
  const Assignment* values_ = nullptr;  // While set, atoms are read as these constants.
};

}  // namespace kumiko

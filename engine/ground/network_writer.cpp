#include "engine/ground/network_writer.h"

#include <algorithm>

#include "engine/world/watch.h"

namespace kumiko {
namespace {

// Even a few rows can take long if each writes this many literals.
constexpr std::size_t kLongConstraint = 256;

}  // namespace

void NetworkWriter::reset() {
  gates_.clear();
  gate_index_.clear();
  pair_of_row_.clear();
  values_ = nullptr;
  stack_.clear();
  first_gate_ = network_.variable_count();
}

void NetworkWriter::check_size() const {
  if (network_.literal_count() <= kMaxGroundLiterals) return;
  throw GroundingFault("this brings the ground formulas past the limit of " +
                       std::to_string(kMaxGroundLiterals) + " literals");
}

void NetworkWriter::select(const Circuit& circuit, Evaluator& evaluator) {
  inputs_.clear();
  for (const Gate& gate : circuit) {
    const bool has_rows = evaluator.rows(gate.step) > 0;
    const auto values = [&](ColumnId id) {
      return id == kNoId || !has_rows ? nullptr : evaluator.column(gate.step, id);
    };
    inputs_.push_back(
        {gate.kind, gate.negated, values(gate.column), values(gate.need), gate.children});
  }
  const bool is_plain = inputs_.size() == 3 && root().kind == Gate::Kind::any &&
                        inputs_[0].kind == Gate::Kind::literal &&
                        inputs_[1].kind == Gate::Kind::literal;
  first_ = is_plain ? inputs_[0] : Input{};
  second_ = is_plain ? inputs_[1] : Input{};
}

template <class Visit>
bool NetworkWriter::any_operand(const Input& gate, std::size_t row, Visit&& visit) const {
  if (gate.kind == Gate::Kind::any || gate.kind == Gate::Kind::same) {
    for (const std::uint32_t id : gate.children) {
      if (visit(inputs_[id], row)) return true;
    }
    return false;
  }
  const Input& body = child(gate, 0);
  for (Value inner = row == 0 ? 0 : gate.column[row - 1]; inner < gate.column[row]; ++inner) {
    if (visit(body, inner)) return true;
  }
  return false;
}

void NetworkWriter::list_atoms(const Input& gate, std::size_t row,
                               std::vector<std::uint32_t>& variables) const {
  if (gate.kind != Gate::Kind::literal) {
    any_operand(gate, row, [&](const Input& operand, std::size_t at) {
      list_atoms(operand, at, variables);
      return false;
    });
  } else if (variable_of(gate[row]) != 0) {
    variables.push_back(variable_of(gate[row]));
  }
}

inline bool NetworkWriter::push_disjunct(const Input& gate, std::size_t row) {
  if (gate.kind == Gate::Kind::literal) return push(literal(gate, row), 1) == 0;
  const std::size_t begin = stack_.size();
  const Need need = push(gate, row, false);
  return need != 1 && push(as_literal(begin, need), 1) == 0;
}

// Weigher::add() inlines all that it reaches. If that took in this recursion, as it could once the
// two files are compiled as one unit, GCC would not finish.
[[gnu::noinline]] NetworkWriter::Need NetworkWriter::push(const Input& gate, std::size_t row,
                                                          bool negate) {
  if (gate.kind == Gate::Kind::literal) return push(literal(gate, row) ^ (negate ? 1 : 0), 1);
  const std::size_t begin = stack_.size();
  Need need = 1;
  if (gate.kind == Gate::Kind::at_least) {
    need = std::clamp<Need>(gate.need[row], 0, INT32_MAX);
    any_operand(gate, row, [&](const Input& body, std::size_t inner) {
      need = push(literal(body, inner), need);
      return false;
    });
  } else if (gate.kind == Gate::Kind::same) {
    const Literal a = literal(child(gate, 0), row);
    const Literal b = literal(child(gate, 1), row);
    const Literal both = as_literal(begin, push(b, push(a, 2)));
    const Literal neither = as_literal(begin, push(negated(b), push(negated(a), 2)));
    need = push(neither, push(both, 1));
  } else if (any_operand(gate, row, [&](const Input& operand, std::size_t at) {
               return push_disjunct(operand, at);
             })) {
    need = 0;
  }
  return negate != gate.negated ? negate_top(begin, need) : need;
}

NetworkWriter::Need NetworkWriter::negate_top(std::size_t begin, Need need) {
  for (Literal& each : std::span(stack_).subspan(begin)) each = negated(each);
  return size_from(begin) - need + 1;
}

[[gnu::noinline]] Literal NetworkWriter::as_literal(std::size_t begin, Need need) {
  const Need size = size_from(begin);
  if (need <= 0 || need > size || size == 1) {
    const Literal result = need <= 0 ? kTrue : (need > size ? kFalse : stack_.back());
    stack_.resize(begin);
    return result;
  }
  // A gate and its negation are one variable: the one that is false when its first input is.
  const bool flipped = is_negative(stack_[begin]);
  if (flipped) need = negate_top(begin, need);
  const std::span<const Literal> inputs = std::span(stack_).subspan(begin);
  std::uint64_t hash = need;
  for (const Literal input : inputs) hash = mix(hash, input);
  const std::uint32_t id = gate_index_.insert(hash, gates_.size(), [&](std::uint32_t old) {
    return gates_.need(old) == need && std::ranges::equal(gates_[old], inputs);
  });
  const Literal gate = positive(first_gate_ + id);
  if (id == gates_.size()) {
    checkpoint_at(id);
    gates_.add(inputs, need);
    network_.fixed.push_back(Fixed::open);
    stack_.insert(stack_.begin() + begin, negated(gate));
    add_hard(begin, begin + 1, need);
    stack_[begin] = gate;
    add_hard(begin, begin + 1, negate_top(begin + 1, need));
  }
  stack_.resize(begin);
  return flipped ? negated(gate) : gate;
}

bool NetworkWriter::holds(std::size_t row, const Assignment& values) {
  values_ = &values;
  const Literal result = literal(root(), row);
  values_ = nullptr;
  return result == kTrue;
}

[[gnu::noinline]] void NetworkWriter::impose(std::size_t row, bool truth) {
  const Need need = push(root(), row, !truth);
  if (need <= size_from(0)) add_hard(0, 0, need);
  stack_.clear();
}

void NetworkWriter::require(const Input& gate, std::size_t row, bool negate, std::size_t guards) {
  const std::size_t begin = stack_.size();
  const bool inverted = negate != gate.negated;
  if (inverted && (gate.kind == Gate::Kind::any || gate.kind == Gate::Kind::some)) {
    any_operand(gate, row, [&](const Input& operand, std::size_t at) {
      require(operand, at, true, guards);
      return false;
    });
  } else if (gate.kind == Gate::Kind::any) {
    const auto last = gate.children.end() - 1;
    if (std::none_of(gate.children.begin(), last,
                     [&](auto id) { return push_disjunct(inputs_[id], row); })) {
      require(inputs_[*last], row, false, guards);
    }
  } else if (gate.kind == Gate::Kind::same) {
    const Literal side = literal(child(gate, 0), row) ^ (inverted ? 1 : 0);
    stack_.push_back(negated(side));
    const Need need = push(child(gate, 1), row, false);
    add_hard(guards, begin + 1, need);
    stack_[begin] = side;
    add_hard(guards, begin + 1, negate_top(begin + 1, need));
  } else {
    add_hard(guards, begin, push(gate, row, negate));
  }
  stack_.resize(begin);
}

// The last guard may be a constant.
void NetworkWriter::add_hard(std::size_t guards, std::size_t begin, Need need) {
  if (need <= 0) return;
  std::span<const Literal> unless = std::span(stack_).subspan(guards, begin - guards);
  const std::span<const Literal> members = std::span(stack_).subspan(begin);
  if (!unless.empty() && variable_of(unless.back()) == 0) {
    if (unless.back() == kTrue) return;
    unless = unless.first(unless.size() - 1);
  } else if (need == 1) {
    return add_clause(std::span(stack_).subspan(guards));
  }
  if (need > size_from(begin)) return add_clause(unless);
  if (need == size_from(begin)) {
    scratch_.assign(unless.begin(), unless.end());
    scratch_.emplace_back();
    for (const Literal member : members) {
      scratch_.back() = member;
      add_clause(scratch_);
    }
    return;
  }
  if (unless.empty() && members.size() > 2) return add_constraint(members, need);
  // A guard that counts `need` times meets the constraint by itself.
  scratch_.clear();
  for (const Literal guard : unless) scratch_.insert(scratch_.end(), need, guard);
  scratch_.insert(scratch_.end(), members.begin(), members.end());
  if (need == 1) return add_clause(scratch_);
  add_constraint(scratch_, need);
}

inline void NetworkWriter::add_clause(std::span<const Literal> literals) {
  if (literals.empty()) {
    network_.contradictory = true;
  } else if (literals.size() <= 2) {
    network_.clauses.push_back({literals.front(), literals.back()});
  } else {
    add_constraint(literals, 1);
  }
}

// One row can make many long ones, by repeating its guards.
void NetworkWriter::add_constraint(std::span<const Literal> literals, Need need) {
  network_.constraints.add(literals, need);
  if (literals.size() > kLongConstraint) checkpoint();
  if (network_.constraints.literals.size() > kMaxGroundLiterals) check_size();
}

std::optional<Target> NetworkWriter::add_weighted(Need need) {
  const Need size = size_from(0);
  std::optional<Target> target;
  if (need <= 0) {
    target = Target{};
  } else if (need <= size && size == 1) {
    target = {Part::variables, variable_of(stack_[0]), is_negative(stack_[0])};
  } else if (need <= size && size == 2) {
    const Literal flip = need == 1 ? 1 : 0;
    target = {Part::pairs, static_cast<std::uint32_t>(network_.pairs.size()), need == 1};
    network_.pairs.push_back({stack_[0] ^ flip, stack_[1] ^ flip});
  } else if (need <= size) {
    target = {Part::counts, static_cast<std::uint32_t>(network_.counts.size())};
    network_.counts.add(stack_, need);
  }
  stack_.clear();
  return target;
}

}  // namespace kumiko

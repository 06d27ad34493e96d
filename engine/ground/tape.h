#pragma once

// Records how a world's Doubles are computed from its inputs, so that the same can be done for
// other inputs, and backwards for gradients (a Wengert list).
//
// A fact holds a mark in place of each Double that may change. Joins and defines pass marks on as
// they do any value. Arithmetic on a mark gives a new mark, and a comparison reads the number
// behind it.

#include <cstdint>
#include <span>
#include <vector>

#include "engine/ground/plan.h"
#include "engine/world/rows.h"

namespace kumiko {

// The numbers lie in one array: the inputs, and then the result of each operation.
class Calculation {
 public:
  // A mark is a number's index, disguised as a subnormal Double that no formula would hold.
  static constexpr Value mark(std::uint32_t index) { return kFirstMark + index; }
  static constexpr bool is_mark(Value value) { return value >> 32 == kFirstMark >> 32; }
  static constexpr std::uint32_t index_of(Value mark) { return mark - kFirstMark; }

  // Appends the results to the inputs. False if one is not a number of a size that scores may have.
  bool run(std::vector<double>& numbers) const;
  // Passes the derivatives by the results on to the inputs.
  void differentiate(std::span<const double> numbers, std::span<double> derivatives) const;

  [[nodiscard]] std::size_t bytes() const { return 2 * sizeof(Value) * left_.size(); }

 private:
  friend class Tape;

  static constexpr Value kFirstMark = Value{0x5A5A5} << 32;

  // Operations of one kind, none of which reads the result of another.
  struct Batch {
    Term::Kind kind;
    std::uint32_t first;
    std::uint32_t size;
  };

  std::vector<Batch> batches_;
  // By operation: a mark or a constant. A unary operation has its operand twice.
  std::vector<Value> left_;
  std::vector<Value> right_;
};

class Tape {
 public:
  void start(std::span<const double> inputs);

  // The Double itself, whether it is given as such or as a mark.
  [[nodiscard]] Value plain(Value real) const {
    return Calculation::is_mark(real) ? from_real(numbers_[Calculation::index_of(real)]) : real;
  }
  // Equal operations give one mark. A result that is too large for a score is never a mark.
  Value apply(Term::Kind kind, Value left, Value right);
  // Computes a column whose operands are Doubles.
  void compute(const Column& column, Columns operands, std::span<Value> out);

  [[nodiscard]] const Calculation& calculation() const { return calculation_; }
  // If either is true, other inputs could have given another network.
  [[nodiscard]] bool has_compared() const { return has_compared_; }
  [[nodiscard]] bool has_overflowed() const { return has_overflowed_; }

 private:
  Calculation calculation_;
  std::vector<double> numbers_;
  std::uint32_t input_count_ = 0;
  TupleSet operations_{3};
  bool has_compared_ = false;
  bool has_overflowed_ = false;
};

}  // namespace kumiko

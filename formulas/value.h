#pragma once

#include <bit>
#include <cstdint>

namespace kumiko {

// One argument of an atom: an Int, the bits of a Double, or a constant's number within its type.
using Value = std::int64_t;

// Adding zero turns -0.0 into 0.0, so equal reals have equal bits.
constexpr Value from_real(double real) { return std::bit_cast<Value>(real + 0.0); }
constexpr double to_real(Value value) { return std::bit_cast<double>(value); }

using TypeId = std::uint32_t;
using PredicateId = std::uint32_t;
using WeightId = std::uint32_t;
using FactorId = std::uint32_t;
using VariableId = std::uint32_t;

inline constexpr TypeId kIntType = 0;
inline constexpr TypeId kDoubleType = 1;

// Whether the type's values are named constants.
constexpr bool is_symbolic(TypeId type) { return type > kDoubleType; }

}  // namespace kumiko

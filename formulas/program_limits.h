#pragma once

// What a program may hold. docs/limits.md states the same figures.

#include <cstddef>

namespace kumiko {

inline constexpr std::size_t kMaxSourceBytes = std::size_t{4} << 20;  // In one file.
inline constexpr std::size_t kMaxSourceFiles = 256;
inline constexpr std::size_t kMaxNesting = 200;             // Levels of brackets and operators.
inline constexpr std::size_t kMaxArity = 16;                // Of a predicate or a weight.
inline constexpr std::size_t kMaxVariables = 128;           // In one statement.
inline constexpr std::size_t kMaxPatternSteps = 1'000'000;  // Of all regular expressions, compiled.
inline constexpr std::size_t kMaxReportedErrors = 100;

}  // namespace kumiko

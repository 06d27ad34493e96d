#pragma once

// Whether a method that overlooks differences up to some tolerance can still order the answers.

#include <span>

namespace kumiko {

// Whether the scores are multiples of one power of ten above the tolerance, so that answers either
// tie or differ by more.
[[nodiscard]] bool are_coarser_than(std::span<const double> scores, double tolerance);

// Whether the scores show tie-breakers within the tolerance: by themselves, as the difference of
// two that are otherwise equal, or added to round numbers. Learned scores seldom do.
[[nodiscard]] bool have_detail_within(std::span<const double> scores, double tolerance);

}  // namespace kumiko

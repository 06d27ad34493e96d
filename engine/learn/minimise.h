#pragma once

#include <functional>
#include <span>

#include "formulas/program.h"

namespace kumiko {

// Returns the value at a point, and writes the gradient there. It may end the search by throwing.
using Differentiable =
    std::function<double(std::span<const double> point, std::span<double> gradient)>;

// Runs L-BFGS from `start`, or L-BFGS-B if some coordinate has a sign to keep, until five steps
// gain less than the `tolerance` share of the value or no step can be found. The function has to
// note the best point itself.
void minimise(const Differentiable& function, std::span<const double> start,
              std::span<const Sign> signs, double tolerance);

}  // namespace kumiko

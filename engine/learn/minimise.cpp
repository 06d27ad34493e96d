#include "engine/learn/minimise.h"

#include <LBFGS.h>
#include <LBFGSB.h>

#include <algorithm>
#include <stdexcept>

namespace kumiko {
namespace {

using Vector = Eigen::VectorXd;

constexpr int kStepsCompared = 5;
constexpr int kLineSearchTrials = 40;

// More steps remembered save passes over the data, but each costs two vectors.
int history_for(std::size_t dimensions) { return dimensions < 20'000 ? 30 : 8; }

template <class Parameters>
Parameters parameters_for(std::size_t dimensions, double tolerance) {
  Parameters parameters;
  parameters.m = history_for(dimensions);
  parameters.epsilon = 1e-9;
  parameters.epsilon_rel = 0;
  parameters.past = kStepsCompared;
  parameters.delta = tolerance;
  parameters.max_linesearch = kLineSearchTrials;
  return parameters;
}

// The library's backtracking, fitted to its bounded solver, whose own line search often fails.
template <class Scalar>
struct BoundedBacktracking {
  using Backtracking = LBFGSpp::LineSearchBacktracking<Scalar>;
  using Unused = LBFGSpp::LBFGSBParam<Scalar>;

  static LBFGSpp::LBFGSParam<Scalar> parameters() {
    LBFGSpp::LBFGSParam<Scalar> armijo;
    armijo.linesearch = LBFGSpp::LBFGS_LINESEARCH_BACKTRACKING_ARMIJO;
    armijo.max_linesearch = kLineSearchTrials;
    return armijo;
  }

  // NOLINTBEGIN(readability-identifier-naming): the library calls these by this name.
  template <class Function>
  static void LineSearch(Function& function, const Unused& /*unused*/, const Vector& from,
                         const Vector& direction, const Scalar& longest, Scalar& step,
                         Scalar& value, Vector& gradient, Scalar& slope, Vector& point) {
    Backtracking::LineSearch(function, parameters(), from, direction, longest, step, value,
                             gradient, slope, point);
  }

  // The version of the library in Debian 12 passes the arguments in this order.
  template <class Function>
  static void LineSearch(Function& function, Scalar& value, Vector& point, Vector& gradient,
                         Scalar& step, const Scalar& /*longest*/, const Vector& direction,
                         const Vector& from, const Unused& /*unused*/) {
    Backtracking::LineSearch(function, value, point, gradient, step, direction, from, parameters());
  }
  // NOLINTEND(readability-identifier-naming)
};

template <class Function>
void run(Function& function, Vector point, std::span<const Sign> signs, double tolerance) {
  double value = 0;
  if (std::ranges::count(signs, Sign::any) == std::ssize(signs)) {
    auto parameters = parameters_for<LBFGSpp::LBFGSParam<double>>(signs.size(), tolerance);
    parameters.linesearch = LBFGSpp::LBFGS_LINESEARCH_BACKTRACKING_WOLFE;
    LBFGSpp::LBFGSSolver<double, LBFGSpp::LineSearchBacktracking>(parameters)
        .minimize(function, point, value);
    return;
  }
  Vector lower(point.size());
  Vector upper(point.size());
  for (Eigen::Index i = 0; i < point.size(); ++i) {
    lower[i] = signs[i] == Sign::non_negative ? 0 : -HUGE_VAL;
    upper[i] = signs[i] == Sign::non_positive ? 0 : HUGE_VAL;
  }
  const auto parameters = parameters_for<LBFGSpp::LBFGSBParam<double>>(signs.size(), tolerance);
  LBFGSpp::LBFGSBSolver<double, BoundedBacktracking>(parameters)
      .minimize(function, point, value, lower, upper);
}

}  // namespace

void minimise(const Differentiable& function, std::span<const double> start,
              std::span<const Sign> signs, double tolerance) {
  bool is_in_function = false;
  auto adapted = [&](const Vector& point, Vector& gradient) {
    is_in_function = true;
    const double value = function({point.data(), start.size()}, {gradient.data(), start.size()});
    is_in_function = false;
    return value;
  };
  // The library throws these where rounding leaves no step that gains anything.
  try {
    run(adapted, Eigen::Map<const Vector>(start.data(), std::ssize(start)), signs, tolerance);
  } catch (const std::runtime_error&) {
    if (is_in_function) throw;
  } catch (const std::logic_error&) {
    if (is_in_function) throw;
  }
}

}  // namespace kumiko

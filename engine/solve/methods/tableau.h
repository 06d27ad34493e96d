#pragma once

// A relaxation near its optimum, as a dense matrix. GLPK sets its work up anew at each node of a
// branch and bound, which on a few hundred rows costs far more than the few pivots that a node
// needs.
//
// The point can leave its vertex along some directions, each of which loosens one tight constraint
// and has a price. The matrix says how the variables between their bounds then move. This is the
// dual simplex method in the column form of Gomory (1958): a constraint takes no room until it is
// violated, and a direction is dropped once a whole step along it would fall below a floor.

#include <cstdint>
#include <span>
#include <vector>

#include "engine/solve/methods/linear_program.h"

namespace kumiko {

struct Tableau {
  static constexpr double kSlip = 1e-6;  // How far a constraint or a whole number may be missed.

  [[nodiscard]] std::size_t width() const { return prices.size(); }
  [[nodiscard]] std::span<const double> row(std::size_t i) const {
    return {entries.data() + i * width(), width()};
  }

  // Becomes the other, without the directions that lead below the floor.
  void copy(const Tableau& other, double floor);

  // How the sum of these terms moves along each direction.
  void find_slopes(std::span<const LinearProgram::Entry> terms, std::vector<double>& slopes) const;
  // Raises a sum with these slopes by `need`, at the least price. With `stays` it is then fixed.
  // `variable` is the one that the sum brings to a bound, or kNoId. Returns false if no answer
  // above the floor is left.
  bool pivot(std::span<const double> slopes, double need, std::uint32_t variable, bool stays,
             double floor);
  // The least that raising and that lowering a row's variable by 1 would cost.
  [[nodiscard]] std::pair<double, double> unit_prices(std::size_t i) const;

  double work = 0;            // Of what was done to it, for the caller to collect.
  double score = 0;           // Of the point, and a bound on every answer that is left.
  std::vector<double> point;  // By variable, which is a column of the program.
  // By direction. An infinite price closes it.
  std::vector<double> prices;
  std::vector<std::uint32_t> loosened;  // The variable that leaves its bound, or kNoId for a row.
  // By row.
  std::vector<std::uint32_t> moving;  // Its variable.
  std::vector<double> entries;

 private:
  [[nodiscard]] std::size_t find_cheapest(std::span<const double> slopes) const;

  // By variable: its row, the complement of its direction, or kFixed.
  static constexpr std::int32_t kFixed = INT32_MIN;
  std::vector<std::int32_t> places_;
};

}  // namespace kumiko

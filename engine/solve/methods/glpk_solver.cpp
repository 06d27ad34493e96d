#include "engine/solve/methods/glpk_solver.h"

#include <glpk.h>

#include <algorithm>
#include <climits>
#include <cmath>
#include <exception>
#include <memory>
#include <utility>

#include "engine/solve/resolution.h"
#include "engine/world/id_index.h"

namespace kumiko {
namespace {

// GLPK's tolerances are absolute, so the largest score is scaled to this.
constexpr double kLargestScore = 100;
constexpr double kWidestRange = 1e8;
constexpr double kTolerance = 1e-6;  // On rows and on integrality.

// Choosing a branch by its effect on the bound reads a row of the tableau for each candidate, and
// cannot be interrupted.
constexpr int kMostRowsForCare = 1000;

constexpr std::size_t kLargestTableau = 500'000;  // In entries.

constexpr int kMillisecondsBetweenReports = 50;

struct GlpkFailure : std::exception {};

// GLPK keeps its state for each thread. It aborts on an error unless the hook leaves first, after
// which all that state must go.
struct Environment {
  Environment() { set_up(); }
  Environment(const Environment&) = delete;
  Environment& operator=(const Environment&) = delete;
  ~Environment() { glp_free_env(); }

  static void set_up() {
    glp_term_hook(
        [](void*, const char*) {
          checkpoint();
          return 1;
        },
        nullptr);
    glp_error_hook([](void*) { throw GlpkFailure(); }, nullptr);
  }
  static void renew() {
    glp_free_env();
    set_up();
  }
};

// An exception may leave the problem half changed, so that only renewing the environment frees it.
void delete_unless_unwinding(glp_prob* problem) {
  if (std::uncaught_exceptions() == 0) glp_delete_prob(problem);
}

double largest_score(const LinearProgram& program) {
  double largest = 0;
  for (const auto& column : program.columns) largest = std::max(largest, std::abs(column.score));
  return largest;
}

int clamped(double limit) { return static_cast<int>(std::clamp<double>(limit, 1, INT_MAX)); }

// Nothing is printed, but each report passes a checkpoint. The simplex method has no other hook,
// and running it in stretches would change its path.
template <class Options>
void report_progress(Options& options) {
  options.msg_lev = GLP_MSG_ON;
  options.out_dly = options.out_frq = kMillisecondsBetweenReports;
}

class Session {
 public:
  Session(const LinearProgram& program, Budget& budget)
      : program_(program),
        budget_(budget),
        unit_(std::max(largest_score(program), 1e-300) / kLargestScore),
        numbers_(program.columns.size()),
        is_added_(program.rows.size()) {
    glp_set_obj_dir(lp(), GLP_MAX);
    // A column outside GLPK is at its better bound.
    for (const auto& column : program.columns) point_.push_back(column.score > 0 ? 1 : 0);
  }

  GlpkResult run(const GlpkPlan& plan) {
    result_.bound = objective();
    if (!plan.hint.empty()) restore_basis(plan.hint);
    const bool is_relaxed = relax();
    save_basis();
    if (!is_relaxed) return std::move(result_);
    keep_point();
    if (is_integral()) {
      result_.is_finished = true;
    } else if (add_all_columns() && !(plan.wants_tableau && read_tableau())) {
      end_of_branching_ = budget_.used() + plan.most_branching;
      branch();
    }
    if (result_.is_finished && !suits_glpk(program_)) {
      result_.bound += kTolerance * kLargestScore * unit_ * std::ssize(point_);
    }
    return std::move(result_);
  }

 private:
  [[nodiscard]] glp_prob* lp() const { return lp_.get(); }

  [[nodiscard]] double objective() const {
    double total = program_.constant;
    for (std::size_t c = 0; c < point_.size(); ++c) total += program_.columns[c].score * point_[c];
    return total;
  }

  [[nodiscard]] bool is_integral() const {
    for (std::size_t c = 0; c < point_.size(); ++c) {
      const double error = std::abs(point_[c] - std::round(point_[c]));
      if (program_.columns[c].is_integer && error > kTolerance) return false;
    }
    return true;
  }

  void keep_point() {
    result_.values.resize(point_.size());
    for (std::size_t c = 0; c < point_.size(); ++c) result_.values[c] = point_[c] > 0.5 ? 1 : 0;
  }

  void read_point(double (*value)(glp_prob*, int)) {
    for (const std::uint32_t column : columns_) point_[column] = value(lp(), numbers_[column]);
  }

  int number_of(std::uint32_t column) {
    int& number = numbers_[column];
    if (number != 0) return number;
    const LinearProgram::Column& source = program_.columns[column];
    number = glp_add_cols(lp(), 1);
    columns_.push_back(column);
    glp_set_col_bnds(lp(), number, GLP_DB, 0, 1);
    if (source.is_integer) glp_set_col_kind(lp(), number, GLP_IV);
    glp_set_obj_coef(lp(), number, source.score / unit_);
    glp_set_col_stat(lp(), number, source.score > 0 ? GLP_NU : GLP_NL);
    return number;
  }

  void add_row(std::uint32_t row) {
    indices_.assign(1, 0);
    coefficients_.assign(1, 0);
    for (const auto [column, coefficient] : program_.rows[row]) {
      indices_.push_back(number_of(column));
      coefficients_.push_back(coefficient);
    }
    const int number = glp_add_rows(lp(), 1);
    checkpoint_at(number);
    const auto [most, is_exact] = program_.limits[row];
    glp_set_row_bnds(lp(), number, is_exact ? GLP_FX : GLP_UP, most, most);
    glp_set_mat_row(lp(), number, indices_.size() - 1, indices_.data(), coefficients_.data());
    // A row that is added while branching lasts only for its subtree.
    if (is_branching_) return;
    is_added_[row] = 1;
    rows_.push_back(row);
  }

  bool add_violated_rows() {
    bool found = false;
    for (std::uint32_t row = 0; row < program_.rows.size(); ++row) {
      checkpoint_at(row);
      if (is_added_[row] != 0) continue;
      double excess = -program_.limits[row].most;
      for (const auto [column, factor] : program_.rows[row]) excess += factor * point_[column];
      if ((program_.limits[row].is_exact ? std::abs(excess) : excess) <= kTolerance) continue;
      add_row(row);
      found = true;
    }
    budget_.charge(program_.rows.items().size());
    return found;
  }

  [[nodiscard]] double step_cost() const {
    return 100 + 4.0 * glp_get_num_rows(lp()) + glp_get_num_cols(lp()) + glp_get_num_nz(lp());
  }

  // Charges the simplex steps since the last call, and the setting up for them.
  void charge_steps() {
    const int steps = glp_get_it_cnt(lp());
    budget_.charge((steps - charged_steps_ + 10) * step_cost());
    charged_steps_ = steps;
  }

  // Returns whether the rows so far were solved to optimality.
  bool simplex() {
    glp_smcp options;
    glp_init_smcp(&options);
    report_progress(options);
    options.meth = GLP_DUALP;
    options.r_test = GLP_RT_FLIP;
    options.tol_dj = 1e-9;
    for (int attempt = 0; attempt < 2 && !budget_.is_spent(); ++attempt) {
      options.it_lim = clamped(budget_.work_left() / step_cost());
      options.tm_lim = clamped(1000 * budget_.seconds_left());
      const int error = glp_simplex(lp(), &options);
      charge_steps();
      if (error == 0) {
        if (glp_get_status(lp()) == GLP_NOFEAS) result_.bound = -kInfinity;
        return glp_get_status(lp()) == GLP_OPT;
      }
      if (error == GLP_EITLIM || error == GLP_ETMLIM) break;
      glp_std_basis(lp());
      options.r_test = GLP_RT_HAR;
    }
    return false;
  }

  // Solves the relaxation with all rows, and returns false if it could not.
  bool relax() {
    for (bool is_stale = add_violated_rows() || !rows_.empty(); is_stale;) {
      if (!simplex()) return false;
      read_point(glp_get_col_prim);
      keep_point();
      result_.bound = objective();
      is_stale = add_violated_rows();
    }
    return true;
  }

  bool add_all_columns() {
    for (std::uint32_t column = 0; column < point_.size(); ++column) number_of(column);
    return simplex();
  }

  // GLPK numbers its rows first and then its columns. A direction leads away from a bound.
  bool read_tableau() {
    struct Direction {
      double price;
      int number;
      int sign;
      auto operator<=>(const Direction&) const = default;
    };
    const int rows = glp_get_num_rows(lp());
    Tableau tableau;
    std::vector<Direction> directions;
    std::vector<std::uint32_t> places(columns_.size());
    for (int i = 1; i <= rows; ++i) {
      if (glp_get_row_stat(lp(), i) != GLP_NU) continue;
      directions.push_back({std::max(glp_get_row_dual(lp(), i), 0.0) * unit_, i, -1});
    }
    for (int j = 1; j <= std::ssize(columns_); ++j) {
      const int status = glp_get_col_stat(lp(), j);
      const int sign = status == GLP_NL ? 1 : -1;
      places[j - 1] = tableau.moving.size();
      if (status == GLP_BS) {
        tableau.moving.push_back(columns_[j - 1]);
      } else {
        const double price = std::max(-sign * glp_get_col_dual(lp(), j), 0.0) * unit_;
        directions.push_back({price, rows + j, sign});
      }
    }
    const std::size_t height = tableau.moving.size();
    const std::size_t width = std::min(directions.size(), kLargestTableau / height);
    if (width < std::min(directions.size(), height) || glp_bf_exists(lp()) == 0) return false;
    std::ranges::sort(directions);
    read_point(glp_get_col_prim);
    tableau.point = point_;
    tableau.score = objective();
    if (width < directions.size()) result_.reach = tableau.score - directions[width].price;
    tableau.entries.resize(height * width);
    indices_.resize(rows + 1);
    coefficients_.resize(rows + 1);
    for (const auto [price, number, sign] : std::span(directions).first(width)) {
      const int count = glp_eval_tab_col(lp(), number, indices_.data(), coefficients_.data());
      for (int k = 1; k <= count; ++k) {
        if (indices_[k] <= rows) continue;
        const std::size_t row = places[indices_[k] - rows - 1];
        tableau.entries[row * width + tableau.width()] = sign * coefficients_[k];
      }
      tableau.prices.push_back(price);
      tableau.loosened.push_back(number > rows ? columns_[number - rows - 1] : kNoId);
    }
    budget_.charge(step_cost() * width / 2);
    result_.tableau = std::move(tableau);
    return true;
  }

  void branch() {
    branches_carefully_ = glp_get_num_rows(lp()) <= kMostRowsForCare;
    glp_iocp options;
    glp_init_iocp(&options);
    report_progress(options);
    options.sr_heur = GLP_OFF;  // Rounding would not see the rows that are left out.
    options.br_tech = branches_carefully_ ? GLP_BR_DTH : GLP_BR_MFV;
    options.tol_int = kTolerance;
    options.tol_obj = 1e-12;
    options.tm_lim = clamped(1000 * budget_.seconds_left());
    options.cb_info = this;
    options.cb_func = [](glp_tree* tree, void* self) { static_cast<Session*>(self)->step(tree); };
    is_branching_ = true;
    const int error = glp_intopt(lp(), &options);
    const int status = glp_mip_status(lp());
    if (error == 0 && status == GLP_NOFEAS) result_.bound = -kInfinity;
    if (status != GLP_OPT && status != GLP_FEAS) return;
    read_point(glp_mip_col_val);
    keep_point();
    result_.is_finished = error == 0 && status == GLP_OPT;
    result_.bound = result_.is_finished ? objective() : std::max(result_.bound, objective());
  }

  void step(glp_tree* tree) {
    if (glp_ios_reason(tree) == GLP_IROWGEN) {
      read_point(glp_get_col_prim);
      add_violated_rows();
      charge_steps();
    } else if (glp_ios_reason(tree) == GLP_ISELECT) {
      const double bound = glp_ios_node_bound(tree, glp_ios_best_node(tree));
      result_.bound = std::min(result_.bound, bound * unit_ + program_.constant);
      budget_.charge((branches_carefully_ ? 40 : 10) * step_cost());
    }
    if (budget_.is_spent() || budget_.used() > end_of_branching_) glp_ios_terminate(tree);
  }

  [[nodiscard]] std::uint64_t row_key(std::uint32_t row) const {
    std::uint64_t key = program_.limits[row].most;
    for (const auto [column, coefficient] : program_.rows[row]) {
      key += mix(program_.columns[column].key, coefficient);
    }
    return key;
  }

  void save_basis() {
    for (std::size_t i = 0; i < rows_.size(); ++i) {
      result_.basis.emplace_back(row_key(rows_[i]), glp_get_row_stat(lp(), i + 1));
    }
    for (const std::uint32_t column : columns_) {
      const int status = glp_get_col_stat(lp(), numbers_[column]);
      result_.basis.emplace_back(program_.columns[column].key, status);
    }
  }

  // If the statuses no longer make a basis, simplex() starts afresh, but with the useful rows.
  void restore_basis(const BasisIndex& hint) {
    std::unordered_map<std::uint64_t, bool> is_restored;
    for (std::uint32_t row = 0; row < program_.rows.size(); ++row) {
      const auto found = hint.find(row_key(row));
      if (found == hint.end() || std::exchange(is_restored[found->first], true)) continue;
      add_row(row);
      glp_set_row_stat(lp(), rows_.size(), found->second);
    }
    for (const std::uint32_t column : columns_) {
      const auto found = hint.find(program_.columns[column].key);
      if (found != hint.end()) glp_set_col_stat(lp(), numbers_[column], found->second);
    }
  }

  const LinearProgram& program_;
  Budget& budget_;
  double unit_;  // The score that GLPK sees as 1.
  std::unique_ptr<glp_prob, void (*)(glp_prob*)> lp_{glp_create_prob(), delete_unless_unwinding};
  GlpkResult result_;
  std::vector<double> point_;           // By column.
  std::vector<int> numbers_;            // By column: GLPK's number for it, or 0.
  std::vector<std::uint8_t> is_added_;  // By row.
  std::vector<std::uint32_t> columns_;  // Those in GLPK, in its order.
  std::vector<std::uint32_t> rows_;
  std::vector<int> indices_;
  std::vector<double> coefficients_;
  double end_of_branching_ = 0;  // In work.
  int charged_steps_ = 0;
  bool is_branching_ = false;
  bool branches_carefully_ = false;
};

}  // namespace

double glpk_tolerance(const LinearProgram& program) {
  return largest_score(program) / kWidestRange;
}

bool suits_glpk(const LinearProgram& program) {
  std::vector<double> scores;
  scores.reserve(program.columns.size());
  for (const auto& column : program.columns) scores.push_back(column.score);
  return !have_detail_within(scores, glpk_tolerance(program));
}

GlpkResult solve_with_glpk(const LinearProgram& program, const GlpkPlan& plan, Budget& budget) {
  thread_local const Environment environment;
  try {
    return Session(program, budget).run(plan);
  } catch (const GlpkFailure&) {
    Environment::renew();
    return {};
  } catch (...) {
    Environment::renew();
    throw;
  }
}

}  // namespace kumiko

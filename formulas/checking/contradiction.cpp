#include "formulas/checking/contradiction.h"

#include <fmt/core.h>

#include <array>
#include <limits>
#include <string>
#include <unordered_map>

namespace kumiko::pml {
namespace {

// A comparison is the set of orders in which it holds.
using Orders = unsigned;
constexpr Orders kLess = 1;
constexpr Orders kEqual = 2;
constexpr Orders kGreater = 4;
constexpr Orders kAny = kLess | kEqual | kGreater;
constexpr std::array<Orders, 6> kOrdersOfRelation = {
    kLess, kLess | kEqual, kEqual, kLess | kGreater, kEqual | kGreater, kGreater};

Orders mirrored(Orders orders) {
  return (orders & kEqual) | ((orders & kLess) != 0 ? kGreater : 0) |
         ((orders & kGreater) != 0 ? kLess : 0);
}

// Equal for terms that are written alike. Aggregates are never taken to be equal.
std::string key_of(const Term& term) {
  std::string key = fmt::format("{}:{}(", static_cast<int>(term.kind),
                                term.is_aggregate() ? term.location.begin : term.value);
  for (const Term& operand : term.operands) key += key_of(operand);
  return key + ')';
}

// What comparisons with constants leave of a term's values.
struct Range {
  // The second member is 1 just above the first, and -1 just below it.
  using Bound = std::pair<long double, int>;

  Bound low{-std::numeric_limits<long double>::infinity(), 0};
  Bound high{std::numeric_limits<long double>::infinity(), 0};

  bool narrow(Orders orders, const Term& constant) {
    const bool is_real = constant.type == kDoubleType;
    const long double value =
        is_real ? to_real(constant.value) : static_cast<long double>(constant.value);
    const int gap = (orders & kEqual) != 0 ? 0 : 1;
    const auto bound = [&](int step) {
      return is_real ? Bound{value, step} : Bound{value + step, 0};
    };
    if ((orders & kLess) == 0) low = std::max(low, bound(gap));
    if ((orders & kGreater) == 0) high = std::min(high, bound(-gap));
    return low <= high;
  }
};

class Conjuncts {
 public:
  std::optional<Location> add(const Formula& formula, bool negated) {
    if (formula.kind == Formula::Kind::negation) return add(formula.operands[0], !negated);
    if (formula.kind == (negated ? Formula::Kind::disjunction : Formula::Kind::conjunction)) {
      for (const Formula& operand : formula.operands) {
        if (const std::optional<Location> clash = add(operand, negated)) return clash;
      }
    }
    const bool fits = (formula.kind != Formula::Kind::atom || add_atom(formula, negated)) &&
                      (formula.kind != Formula::Kind::comparison || is_in_range(formula) ||
                       add_comparison(formula, negated));
    return fits ? std::nullopt : std::optional(formula.location);
  }

 private:
  bool add_atom(const Formula& atom, bool negated) {
    std::string key = std::to_string(atom.predicate) + ' ';
    for (const Term& term : atom.terms) key += key_of(term);
    return atoms_.try_emplace(key, negated).first->second == negated;
  }

  bool add_comparison(const Formula& comparison, bool negated) {
    Orders orders = kOrdersOfRelation[static_cast<std::size_t>(comparison.relation)];
    if (negated) orders ^= kAny;
    return compare(comparison.terms[0], orders, comparison.terms[1]) &&
           compare(comparison.terms[1], mirrored(orders), comparison.terms[0]);
  }

  bool compare(const Term& left, Orders orders, const Term& right) {
    const std::string left_key = key_of(left);
    const std::string right_key = key_of(right);
    Orders& possible =
        pairs_.try_emplace(left_key + right_key, left_key == right_key ? kEqual : kAny)
            .first->second;
    possible &= orders;
    if (possible == 0) return false;
    if (right.kind != Term::Kind::constant) return true;
    Range of_constant;
    if (left.kind == Term::Kind::constant) of_constant.narrow(kEqual, left);
    return (left.kind == Term::Kind::constant ? of_constant : ranges_[left_key])
        .narrow(orders, right);
  }

  std::unordered_map<std::string, bool> atoms_;  // Whether each is negated.
  std::unordered_map<std::string, Orders> pairs_;
  std::unordered_map<std::string, Range> ranges_;
};

}  // namespace

std::optional<Location> find_contradiction(const Formula& formula) {
  return Conjuncts().add(formula, false);
}

}  // namespace kumiko::pml

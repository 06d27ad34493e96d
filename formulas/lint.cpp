#include "formulas/lint.h"

#include <algorithm>
#include <map>

#include "formulas/checking/contradiction.h"
#include "formulas/diagnostics.h"
#include "formulas/spelling.h"
#include "formulas/walk.h"

namespace kumiko {
namespace {

using namespace pml;

// p1 and p2 are two variables on purpose.
std::string_view without_number(std::string_view name) {
  return name.substr(0, name.find_last_not_of("0123456789_") + 1);
}

// Brackets widen the location of what they enclose.
bool is_bracketed(const Formula& formula) {
  return formula.operands.empty() || formula.location.begin < formula.operands[0].location.begin;
}

class Linter {
 public:
  Linter(const Program& program, const CompileOptions& options)
      : program_(program),
        options_(options),
        warnings_(program.sources),
        weight_is_used_(program.weights.size()) {
    for (const Predicate& predicate : program.predicates) {
      if (predicate.types.empty() || predicate.types.back() != kDoubleType) continue;
      real_functions_.emplace(predicate.name, predicate.types.size() - 1);
    }
  }

  std::vector<Diagnostic> run() {
    for (const std::optional<PredicateId> id : program_.columns.predicates) {
      if (id) is_named_[*id] = true;
    }
    for (const Factor& factor : program_.factors) check_factor(factor);
    for (const Rule& rule : program_.domains) check_statement(rule);
    for (const Rule& rule : program_.stages) check_statement(rule);
    for (const Stratum& stratum : program_.defines) {
      for (const Rule& rule : stratum.rules) check_statement(rule);
    }
    for (WeightId id = 0; id < program_.weights.size(); ++id) check_weight(id);
    for (PredicateId id = 0; id < program_.predicates.size(); ++id) check_predicate(id);
    return warnings_.sorted(Severity::warning);
  }

 private:
  template <class... Arguments>
  void warn(Location location, fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    const std::vector<SourceFile>& files = program_.sources.files;
    if (location.file < files.size() && !files[location.file].name.starts_with(kShippedPrefix)) {
      warnings_.add(location, Code::suspicious_formula, format,
                    std::forward<Arguments>(arguments)...);
    }
  }

  void check_factor(const Factor& factor) {
    check_statement(factor);
    if (factor.weight) weight_is_used_[*factor.weight] = true;
    const bool is_rule = factor.formula.kind == Formula::Kind::implication;
    check_can_hold(is_rule ? factor.formula.operands[0] : factor.formula,
                   is_rule ? "the implication says nothing" : "the formula is never true");
  }

  template <class FactorOrRule>
  void check_statement(const FactorOrRule& statement) {
    check_can_hold(statement.condition, "the statement never applies");
    std::vector<std::size_t> uses(statement.variables.size());
    walk(
        statement, [&](const Formula& formula) { check_formula(formula); },
        [&](const Term& term) {
          if (term.kind == Term::Kind::variable) ++uses[term.value];
        });
    for (VariableId id = 0; id < uses.size(); ++id) check_variable(statement, id, uses);
  }

  void check_can_hold(const Formula& formula, std::string_view consequence) {
    if (const std::optional<Location> clash = find_contradiction(formula)) {
      warn(*clash, "this contradicts itself or what comes before it, so {}", consequence);
    }
  }

  void check_formula(const Formula& formula) {
    if (formula.kind == Formula::Kind::undefined) weight_is_used_[formula.weight] = true;
    if (formula.kind == Formula::Kind::atom || formula.kind == Formula::Kind::acyclic) {
      is_named_[formula.predicate] = true;
    }
    for (const Formula& operand : formula.operands) {
      if (is_bracketed(operand)) continue;
      if (formula.kind == Formula::Kind::implication && operand.kind == formula.kind) {
        warn(operand.location, "'a => b => c' means '(a => b) => c'; add brackets to be clear");
      } else if (formula.kind == Formula::Kind::conjunction &&
                 operand.kind == Formula::Kind::disjunction && has_single_bar(operand)) {
        warn(operand.location, "a single '|' binds more tightly than '&'; write '||' and brackets");
      }
    }
  }

  // Short forms also put disjunctions into conjunctions.
  [[nodiscard]] bool has_single_bar(const Formula& disjunction) const {
    const Location first = disjunction.operands.front().location;
    const Location last = disjunction.operands.back().location;
    if (first.end > last.begin) return false;
    const std::string_view between = program_.sources.text({first.file, first.end, last.begin});
    return between.find("||") == std::string_view::npos;
  }

  void check_variable(const Statement& statement, VariableId id,
                      const std::vector<std::size_t>& uses) {
    const Variable& variable = statement.variables[id];
    if (uses[id] > 1 || variable.name.starts_with('_')) return;
    if (uses[id] == 0) {
      return warn(variable.location, "'{}' is never used, but still takes every value of {}",
                  variable.name, program_.types[variable.type].name);
    }
    // Of two lone variables, the later is taken for the slip.
    std::vector<std::string_view> others;
    for (VariableId other = 0; other < uses.size(); ++other) {
      const std::string& name = statement.variables[other].name;
      if ((uses[other] > 1 || other < id) && name.size() > 2 &&
          without_number(name) != without_number(variable.name)) {
        others.emplace_back(name);
      }
    }
    if (const std::string guess = did_you_mean(variable.name, others); !guess.empty()) {
      warn(variable.location, "'{}' is used only once{}", variable.name, guess);
    }
  }

  [[nodiscard]] bool was_removed(const std::string& name) const {
    return std::ranges::binary_search(program_.removed, name);
  }

  void check_weight(WeightId id) {
    const Weight& weight = program_.weights[id];
    if (const std::size_t mark = weight.name.find(kRedeclaredMark); mark != std::string::npos) {
      warn(weight.location, "'{}' was declared differently before, so this is another weight, '{}'",
           weight.name.substr(0, mark), weight.name);
    } else if (!weight_is_used_[id] && !was_removed(weight.name)) {
      warn(weight.location, "no factor uses the weight '{}'", weight.name);
    } else if (!weight.declared && is_named_like_scores(weight)) {
      warn(weight.location,
           "this is a learned weight; for the value of the predicate '{0}', write double({0}(...))",
           weight.name);
    }
  }

  [[nodiscard]] bool is_named_like_scores(const Weight& weight) const {
    const auto found = real_functions_.find(weight.name);
    return found != real_functions_.end() && found->second == weight.types.size();
  }

  void check_predicate(PredicateId id) {
    const Predicate& predicate = program_.predicates[id];
    const bool is_stated = predicate.declared || predicate.kind != PredicateKind::observed;
    if (!is_stated && !predicate.supplied && predicate.used) {
      const std::string guess = warnings_.suggest(predicate.name, [&] { return known_names(); });
      if (!guess.empty()) {
        warn(predicate.location, "'{}' has to come from the data{}", predicate.name, guess);
      }
    } else if (is_stated && !is_named_[id] && !was_removed(predicate.name) &&
               std::ranges::count(options_.read_by_task, predicate.name) == 0) {
      warn(predicate.location, "no factor reads '{}'", predicate.name);
    }
  }

  [[nodiscard]] std::vector<std::string_view> known_names() const {
    std::vector<std::string_view> names = names_of(program_.predicates, [](const Predicate& one) {
      return one.declared || one.kind != PredicateKind::observed;
    })();
    for (const SuppliedPredicate& one : options_.supplied) names.emplace_back(one.name);
    return names;
  }

  const Program& program_;
  const CompileOptions& options_;
  Diagnostics warnings_;
  std::map<std::string_view, std::size_t> real_functions_;  // With their numbers of arguments.
  std::vector<bool> weight_is_used_;
  std::vector<bool> is_named_ = std::vector<bool>(program_.predicates.size());
};

}  // namespace

std::vector<Diagnostic> lint(const Program& program, const CompileOptions& options) {
  return Linter(program, options).run();
}

}  // namespace kumiko

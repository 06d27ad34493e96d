#include "runtime/model/formula_queries.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/error.h"
#include "engine/solve/staging.h"

namespace kumiko {
namespace {

// Calls `append(name, formula)` for each distinct formula. The name is a constant in both
// languages.
template <class Append>
void for_each_query(std::span<const std::string> formulas, Append&& append) {
  std::set<std::string> names;
  for (const std::string& formula : formulas) {
    if (formula.find_first_of("\n;") != std::string::npos) {
      throw UsageError(option("query") + " takes one formula, on one line and without ';'");
    }
    std::string name = formula;
    std::ranges::replace_if(
        name, [](char each) { return each == '"' || each == '\\'; }, '\'');
    if (names.insert(name).second) append('"' + name + '"', formula);
  }
}

}  // namespace

std::string queries_as_pml(std::span<const std::string> formulas) {
  std::string names;
  std::string factors;
  for_each_query(formulas, [&](const std::string& name, const std::string& formula) {
    names += (names.empty() ? "" : ", ") + name;
    factors += fmt::format("factor: {}({}) <=> (\n{}\n);\n", kQueryPredicate, name, formula);
  });
  return fmt::format("type QueryText: {1}; predicate {0}: QueryText; latent: {0};\n{2}",
                     kQueryPredicate, names, factors);
}

std::string stage_of_queries() {
  return fmt::format("stage {}(q) at {};\n", kQueryPredicate, kStageOfFormula);
}

std::string queries_as_mln(std::span<const std::string> formulas) {
  std::string text = fmt::format("{}(queryText)\n", kQueryPredicate);
  for_each_query(formulas, [&](const std::string& name, const std::string& formula) {
    text += fmt::format("{}({}) <=> ({}).\n", kQueryPredicate, name, formula);
  });
  return text;
}

void check_queries(const Program& program) {
  for (const Factor& factor : program.factors) {
    if (program.sources.files[factor.location.file].name != kQueryFile || factor.binding.empty())
      continue;
    throw InputError(program.sources.diagnose(factor.variables[factor.binding[0]].location,
                                              Severity::error, Code::unbound_variable,
                                              std::string(kFreeQueryVariable)));
  }
}

}  // namespace kumiko

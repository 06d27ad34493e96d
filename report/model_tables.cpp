#include "report/model_tables.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <string>

#include "report/summaries.h"
#include "runtime/model/names.h"

namespace kumiko {
namespace {

constexpr int kWeightDecimals = 4;

std::string types_text(const Program& program, const std::vector<TypeId>& types) {
  std::vector<std::string> names;
  names.reserve(types.size());
  for (const TypeId type : types) names.push_back(program.types[type].name);
  return fmt::to_string(fmt::join(names, " x "));
}

ReportTable predicates_table(const Program& program) {
  static const std::map<PredicateKind, std::string> kKinds{{PredicateKind::observed, "observed"},
                                                           {PredicateKind::global, "global"},
                                                           {PredicateKind::hidden, "hidden"},
                                                           {PredicateKind::latent, "latent"}};
  ReportTable table{"Predicates", {{"predicate"}, {"arguments"}, {"kind"}}};
  for (const Predicate& predicate : program.predicates) {
    const bool is_tasks_fact = predicate.supplied && !predicate.is_unknown();
    if (is_tasks_fact || !kKinds.contains(predicate.kind)) continue;
    table.rows.push_back(
        {predicate.name, types_text(program, predicate.types), kKinds.at(predicate.kind)});
  }
  return table;
}

ReportTable formulas_table(const Model& model) {
  const Program& program = model.program;
  ReportTable table{"Formulas", {{"formula"}, {"weight"}, {"arguments"}, {"entries"}}};
  for (const Factor& factor : program.factors) {
    std::vector<ReportTable::Cell>& row = table.rows.emplace_back(table.columns.size());
    row[0] = describe(program, factor);
    if (factor.kind == Factor::Kind::hard) row[1] = "(hard)";
    if (!factor.weight) continue;
    std::size_t entries = 0;
    model.weights.for_each(*factor.weight, [&](Tuple, double) { ++entries; });
    row[1] = program.weights[*factor.weight].name;
    row[2] = types_text(program, program.weights[*factor.weight].types);
    row[3] = whole(entries);
  }
  return table;
}

ReportTable::Cell argument_cell(const Model& model, TypeId type, Value value) {
  if (type == kIntType) return std::int64_t{value};
  if (type == kDoubleType) return to_real(value);
  return std::string(model.vocabulary[type][value]);
}

ReportTable entries_table(const Model& model, WeightId id, const WeightsRequest& request) {
  const Weight& weight = model.program.weights[id];
  ReportTable table{weight.name};
  std::map<TypeId, int> uses;
  for (const TypeId type : weight.types) {
    const std::string& name = model.program.types[type].name;
    const bool repeats = std::ranges::count(weight.types, type) > 1;
    table.columns.push_back({repeats ? fmt::format("{}_{}", name, ++uses[type]) : name});
  }
  table.columns.push_back({"weight", kWeightDecimals});
  const auto [arguments, rows] = atoms::list_weights(model, id, request.order, request.most_rows);
  for (const auto& [value, row] : rows) {
    std::vector<ReportTable::Cell>& cells = table.rows.emplace_back();
    for (std::size_t i = 0; i < weight.types.size(); ++i) {
      cells.push_back(argument_cell(model, weight.types[i], arguments[row][i]));
    }
    cells.emplace_back(value);
  }
  return table;
}

}  // namespace

std::vector<ReportTable> model_tables(const LoadedModel& model) {
  ReportTable outline = outline_table(model);
  outline.title = model.trained ? "A trained model" : "A model";
  if (model.front_end) return {outline, weight_tables(model, {}).front()};
  return {outline, predicates_table(model.program()), formulas_table(*model.model)};
}

std::vector<ReportTable> weight_tables(const LoadedModel& model, const WeightsRequest& request) {
  std::vector<ReportTable> tables;
  if (model.front_end) {
    tables.push_back({"Weighted formulas", {{"formula"}, {"weight", kWeightDecimals}}});
    for (const auto& formula : chosen_formulas(model, request)) {
      tables[0].rows.push_back({formula.text, formula.weight});
    }
    return tables;
  }
  for (const WeightId id : chosen_weights(model.program(), request)) {
    tables.push_back(entries_table(*model.model, id, request));
  }
  return tables;
}

}  // namespace kumiko

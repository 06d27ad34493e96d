#include "report/facts_table.h"

#include <boost/algorithm/string/join.hpp>

#include "formulas/descriptions.h"

namespace kumiko {
namespace {

std::string signature(const std::string& name, const std::vector<std::string>& types) {
  return name + '(' + boost::join(types, ", ") + ')';
}

ReportTable::Cell comment_cell(const Sources& sources, Location location) {
  const std::string comment = comment_at(sources, location);
  return comment.empty() ? ReportTable::Cell() : comment;
}

// A comment beside a mere use of a predicate is about something else.
ReportTable::Cell description_of(const Program& program, PredicateId id) {
  if (program.predicates[id].declared) {
    return comment_cell(program.sources, program.predicates[id].location);
  }
  for (const Stratum& stratum : program.defines) {
    const auto rule = std::ranges::find(stratum.rules, id, &Rule::predicate);
    if (rule != stratum.rules.end()) return comment_cell(program.sources, rule->location);
  }
  return {};
}

}  // namespace

ReportTable facts_table(const LoadedModel& model) {
  ReportTable table{.title = "Predicates",
                    .columns = {{"predicate"}, {"kind"}, {"example"}, {"description"}}};
  if (model.task != nullptr) {
    for (const SuppliedPredicate& fact : model.task->supplied()) {
      table.rows.push_back(
          {signature(fact.name, fact.types), name_of(fact.kind), fact.example, fact.description});
    }
  }
  const Program& program = model.program();
  for (PredicateId id = 0; id < program.predicates.size(); ++id) {
    const Predicate& predicate = program.predicates[id];
    if (predicate.supplied) continue;
    std::vector<std::string> types;
    std::vector<std::string> arguments;
    for (const TypeId type : predicate.types) {
      const Symbols& constants = model.model->vocabulary[type];
      types.push_back(program.types[type].name);
      arguments.push_back(constants.size() > 0  ? '"' + std::string(constants[0]) + '"'
                          : type == kIntType    ? std::to_string(arguments.size())
                          : type == kDoubleType ? "0.5"
                                                : "_");
    }
    table.rows.push_back({signature(predicate.name, types), name_of(predicate.kind),
                          signature(predicate.name, arguments), description_of(program, id)});
  }
  return table;
}

}  // namespace kumiko

#include "workbench/report/facts_table.h"

#include <boost/algorithm/string/join.hpp>
#include <boost/algorithm/string/trim.hpp>

#include "base/input_file.h"

namespace kumiko {
namespace {

std::string name_of(PredicateKind kind) {
  constexpr const char* kNames[] = {"observed",   "global", "defined",
                                    "gold label", "hidden", "latent"};
  return kNames[static_cast<int>(kind)];
}

std::string signature(const std::string& name, const std::vector<std::string>& types) {
  return name + '(' + boost::join(types, ", ") + ')';
}

ReportTable::Cell comment_at(const Sources& sources, Location location) {
  std::string_view rest = sources.files[location.file].text;
  std::string_view before;
  std::string_view line;
  for (std::size_t left = sources.position(location).line; left > 0; --left) {
    before = std::exchange(line, take_line(rest));
  }
  if (line.find("//") == std::string_view::npos && before.starts_with("//")) line = before;
  const std::size_t mark = line.find("//");
  if (mark == std::string_view::npos) return {};
  return boost::trim_copy(std::string(line.substr(mark + 2)));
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
  for (const Predicate& predicate : program.predicates) {
    if (predicate.supplied) continue;
    std::vector<std::string> types;
    std::vector<std::string> arguments;
    for (const TypeId id : predicate.types) {
      const Symbols& constants = model.model->vocabulary[id];
      types.push_back(program.types[id].name);
      arguments.push_back(constants.size() > 0 ? '"' + std::string(constants[0]) + '"'
                          : id == kIntType     ? std::to_string(arguments.size())
                          : id == kDoubleType  ? "0.5"
                                               : "_");
    }
    table.rows.push_back({signature(predicate.name, types), name_of(predicate.kind),
                          signature(predicate.name, arguments),
                          comment_at(program.sources, predicate.location)});
  }
  return table;
}

}  // namespace kumiko

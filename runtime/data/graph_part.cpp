#include "runtime/data/graph_part.h"

#include <fmt/core.h>

#include <utility>

#include "base/error.h"
#include "base/text.h"
#include "runtime/model/names.h"

namespace kumiko {
namespace {

Table table_of_nodes(const std::vector<std::string>& nodes, TypeId type, World& world) {
  Table table(1);
  for (const std::string& node : nodes) {
    const std::optional<Value> value =
        type == kIntType ? std::optional<Value>(to_number(node)) : world.constant(type, node);
    if (!value) {
      throw UsageError(
          fmt::format("'{}' cannot be the first argument of what {} names", node, option("split")));
    }
    table.add({*value});
  }
  table.normalise();
  return table;
}

}  // namespace

void GraphPart::apply(const Program& program, World& world) const {
  for (const PredicateId id : hidden_predicates(program, predicates, option("split"))) {
    const Predicate& predicate = program.predicates[id];
    if (predicate.types.empty() || predicate.types[0] == kDoubleType) {
      throw UsageError(fmt::format("{}: the first argument of '{}' must be a node", option("split"),
                                   predicate.name));
    }
    const PartialLabels& nodes = world.partial_labels.emplace_back(
        PartialLabels{id, table_of_nodes(labelled, predicate.types[0], world),
                      table_of_nodes(given, predicate.types[0], world)});
    Facts& facts = world[id];
    const Table all = std::exchange(facts.atoms, Table(predicate.types.size()));
    for (std::size_t row = 0; row < all.size(); ++row) {
      if (nodes.labelled.contains(all[row].first(1))) facts.atoms.add(all[row]);
      if (nodes.given.contains(all[row].first(1))) facts.known_true.add(all[row]);
    }
  }
  for (PredicateId id = 0; id < program.predicates.size(); ++id) {
    const Predicate& predicate = program.predicates[id];
    if (!predicate.is_unknown() || world[id].atoms.empty() || world[id].given ||
        world.find_partial_labels(id) != nullptr) {
      continue;
    }
    throw UsageError(
        fmt::format("training would see the test nodes' atoms of '{}'; name it in {} too",
                    predicate.name, option("split")));
  }
  world.finish();
}

}  // namespace kumiko

#include "workbench/suggest/comparisons.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace kumiko::suggestion {
namespace {

constexpr std::size_t kMostOfEachKind = 4;
constexpr std::size_t kMostPairsCompared = 1'000'000;

// The number that one argument of a fact gives to each item.
struct Measure {
  const FactTable* table;
  std::map<std::pair<Value, Value>, double> of_item;  // By world and item.
};

// Nothing unless the argument is a number, and no item has two.
std::optional<Measure> measure_in(const FactTable& table, std::size_t column) {
  const TypeId type = table.types[column];
  if (is_symbolic(type)) return std::nullopt;
  Measure measure{&table};
  for (std::size_t i = 0; i < table.rows.size(); ++i) {
    const Tuple row = table.rows[i];
    const Value cell = row[column + 1];
    const double number = type == kIntType ? static_cast<double>(cell) : to_real(cell);
    if (!measure.of_item.try_emplace({row[0], row[1]}, number).second) return std::nullopt;
  }
  return measure;
}

bool form_intervals(const Measure& begins, const Measure& ends) {
  const auto is_in_order = [](const auto& begin, const auto& end) {
    return begin.first == end.first && begin.second <= end.second;
  };
  return begins.table->types == ends.table->types && begins.of_item != ends.of_item &&
         std::ranges::equal(begins.of_item, ends.of_item, is_in_order);
}

// Adds the pairs of different items of one world for which holds(item, other) does.
void add_relation(const Measure& measure, std::string name, std::string text, const auto& holds,
                  std::vector<FactPattern>& relations) {
  Table pairs(3);
  std::size_t compared = 0;
  for (auto one = measure.of_item.begin(); one != measure.of_item.end(); ++one) {
    const auto [world, item] = one->first;
    for (auto other = measure.of_item.lower_bound({world, INT64_MIN});
         other != measure.of_item.end() && other->first.first == world; ++other) {
      if (++compared > kMostPairsCompared) return;
      if (one != other && holds(*one, *other)) pairs.add({world, item, other->first.second});
    }
  }
  const TypeId type = measure.table->types[0];
  relations.push_back({.predicate = std::move(name),
                       .arguments = {"", ""},
                       .types = {type, type},
                       .values = IndexedTable(std::move(pairs)),
                       .comparison = std::move(text)});
}

void add_overlaps(const Measure& begins, const Measure& ends, std::vector<FactPattern>& relations) {
  const std::string& first = begins.table->predicate;
  // An interval may end at its last point, or just past it.
  for (const bool is_closed : {true, false}) {
    const std::string text = fmt::format(
        fmt::runtime(begins.table == ends.table
                         ? "{0}({{0}},from,to) & {0}({{1}},from2,to2) & from {2} to2 & from2 {2} to"
                         : "{0}({{0}}) {2} {1}({{1}}) & {0}({{1}}) {2} {1}({{0}})"),
        first, ends.table->predicate, is_closed ? "<=" : "<");
    const auto starts_in_time = [&](const auto& one, const auto& other) {
      const double end = ends.of_item.at(other.first);
      return is_closed ? one.second <= end : one.second < end;
    };
    const auto overlap = [&](const auto& one, const auto& other) {
      return starts_in_time(one, other) && starts_in_time(other, one);
    };
    add_relation(begins, "overlap", text + " & {0} != {1}", overlap, relations);
  }
}

// Else it may be another item's position, as a head is, or say no more than the item's own.
bool orders_items(const Measure& measure) {
  const std::vector<TypeId>& types = measure.table->types;
  if (types[0] != kIntType || types[1] != kIntType) return true;
  Value last_item = 0;
  double largest = 0;
  for (const auto& [place, number] : measure.of_item) {
    last_item = std::max(last_item, place.second);
    largest = std::max(largest, number);
  }
  return largest > static_cast<double>(last_item) + 1;
}

}  // namespace

std::vector<FactPattern> comparisons_in(const std::vector<FactTable>& tables,
                                        const Sample& sample) {
  std::vector<Measure> measures;
  std::vector<FactPattern> overlaps;
  for (const FactTable& table : tables) {
    const auto has_item = [&](const Decision& one) {
      return !one.types.empty() && one.types[0] == table.types[0] && one.label != 0;
    };
    if (table.rows.empty() || table.types.size() < 2 || table.types.size() > 3) continue;
    if (std::ranges::none_of(sample.decisions, has_item)) continue;
    std::optional<Measure> first = measure_in(table, 1);
    if (first && table.types.size() == 2) {
      measures.push_back(std::move(*first));
    } else if (first && table.types[1] == table.types[2] && overlaps.size() < kMostOfEachKind) {
      const std::optional<Measure> second = measure_in(table, 2);
      if (second && form_intervals(*first, *second)) add_overlaps(*first, *second, overlaps);
    }
  }
  std::vector<FactPattern> relations;
  for (const Measure& measure : measures) {
    for (const Measure& ends : measures) {
      if (overlaps.size() < kMostOfEachKind && form_intervals(measure, ends)) {
        add_overlaps(measure, ends, overlaps);
      }
    }
    if (relations.size() == kMostOfEachKind || !orders_items(measure)) continue;
    const std::string& name = measure.table->predicate;
    add_relation(
        measure, name, fmt::format("{0}({{0}}) < {0}({{1}})", name),
        [](const auto& one, const auto& other) { return one.second < other.second; }, relations);
  }
  std::ranges::move(overlaps, std::back_inserter(relations));
  return relations;
}

}  // namespace kumiko::suggestion

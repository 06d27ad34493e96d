#include "workbench/suggest/fact_patterns.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <unordered_map>

#include "engine/learn/parallel.h"
#include "workbench/suggest/comparisons.h"

namespace kumiko::suggestion {
namespace {

// A pattern of a wider fact would be mostly blanks, and would say little.
constexpr std::size_t kMostArguments = 5;
constexpr std::size_t kMostConstants = 12;  // Of one argument of a fact.
constexpr std::size_t kLeastFacts = 10;     // With a constant, for it to be worth a condition.

// The mean size of the Ints in the gold atoms.
double mean_position(const Sample& sample) {
  double sum = 0;
  double count = 0;
  for (std::size_t i = 0; i < sample.decisions.size(); ++i) {
    const Table& atoms = sample.gold[i].rows();
    for (std::size_t column = 1; column < atoms.arity(); ++column) {
      if (sample.decisions[i].types[column - 1] != kIntType) continue;
      for (std::size_t row = 0; row < atoms.size(); ++row, ++count) {
        sum += std::abs(static_cast<double>(atoms[row][column]));
      }
    }
  }
  return count == 0 ? 0 : sum / count;
}

// Makes the patterns of one predicate.
class PatternMaker {
 public:
  PatternMaker(const FactTable& table, const Sample& sample, double position)
      : table_(table), sample_(sample) {
    for (std::size_t column = 0; column < table.types.size(); ++column) {
      if (can_be_shared(column, position)) shared_.push_back(column);
    }
  }

  std::vector<FactPattern> make() && {
    const auto is_int = [&](std::size_t column) { return table_.types[column] == kIntType; };
    const auto positions = std::ranges::count_if(shared_, is_int);
    if (shared_.empty()) add_with_constants({});
    for (const std::size_t first : shared_) {
      if (positions == 0 || (positions == 1 && is_int(first))) {
        add_with_constants({first});
      } else {
        add({first});
      }
      for (const std::size_t second : shared_) {
        if (first < second) add_with_constants({first, second});
      }
    }
    if (shared_.size() == 1 && table_.types.size() == 2 &&
        table_.types[1 - shared_[0]] != kDoubleType) {
      add({0, 1}).types[1 - shared_[0]] = kLinkingType;
    }
    return std::move(patterns_);
  }

 private:
  // Whether a variable of a hidden atom could stand here. Types do not tell positions from other
  // Ints, such as distances, so the size of the values has to.
  [[nodiscard]] bool can_be_shared(std::size_t column, double position) const {
    constexpr double kLargestRatio = 2.5;
    const TypeId type = table_.types[column];
    const auto has_type = [&](const Decision& one) { return std::ranges::count(one.types, type); };
    if (std::ranges::none_of(sample_.decisions, has_type)) return false;
    if (type != kIntType || column == 0) return true;
    double sum = 0;
    for (std::size_t row = 0; row < table_.rows.size(); ++row) {
      sum += std::abs(static_cast<double>(table_.rows[row][column + 1]));
    }
    const double mean = sum / static_cast<double>(table_.rows.size());
    return mean * kLargestRatio >= position && mean <= position * kLargestRatio;
  }

  [[nodiscard]] std::vector<Value> commonest_values(std::size_t column) const {
    std::unordered_map<Value, std::size_t> counts;
    for (std::size_t row = 0; row < table_.rows.size(); ++row) {
      ++counts[table_.rows[row][column + 1]];
    }
    std::vector<Value> values;
    for (const auto& [value, count] : counts) {
      if (count >= kLeastFacts) values.push_back(value);
    }
    std::ranges::sort(values, std::greater(),
                      [&](Value value) { return std::pair(counts[value], -value); });
    values.resize(std::min(values.size(), kMostConstants));
    return values;
  }

  void add_with_constants(const std::vector<std::size_t>& variables) {
    add(variables);
    for (std::size_t column = 0; column < table_.types.size(); ++column) {
      const TypeId type = table_.types[column];
      const bool is_position = type == kIntType && std::ranges::count(shared_, column) > 0;
      if (type == kDoubleType || is_position || std::ranges::count(variables, column) > 0) continue;
      for (const Value value : commonest_values(column)) {
        const std::optional<std::string> text = spell_constant(sample_, type, value);
        if (text) add(variables, std::pair(column, value)).arguments[column] = *text;
      }
    }
  }

  FactPattern& add(const std::vector<std::size_t>& variables,
                   std::optional<std::pair<std::size_t, Value>> constant = {}) {
    Table values(variables.size() + 1);
    for (std::size_t row = 0; row < table_.rows.size(); ++row) {
      const Tuple fact = table_.rows[row];
      if (constant && fact[constant->first + 1] != constant->second) continue;
      Value* cell = values.extend(1);
      *cell = fact[0];
      for (const std::size_t column : variables) *++cell = fact[column + 1];
    }
    std::vector<std::string> arguments(table_.types.size(), "_");
    std::vector<TypeId> types;
    for (const std::size_t column : variables) {
      arguments[column].clear();
      types.push_back(table_.types[column]);
    }
    return patterns_.emplace_back(FactPattern{table_.predicate, arguments, types,
                                              constant.has_value(), IndexedTable(std::move(values)),
                                              table_.is_unread});
  }

  const FactTable& table_;
  const Sample& sample_;
  std::vector<std::size_t> shared_;  // Columns.
  std::vector<FactPattern> patterns_;
};

// Of patterns that hold of the same values, the one with the fewest arguments stays.
void keep_distinct(std::vector<FactPattern> patterns, Sample& sample) {
  std::ranges::stable_sort(patterns, {}, [](const FactPattern& pattern) {
    return std::pair(pattern.has_constant, pattern.arguments.size());
  });
  std::set<std::pair<std::vector<TypeId>, std::uint64_t>> seen;
  for (FactPattern& pattern : patterns) {
    if (seen.emplace(pattern.types, hash_of(pattern.values.rows().cells())).second) {
      sample.facts.push_back(std::move(pattern));
    }
  }
}

void invert_patterns(Sample& sample) {
  std::map<std::vector<TypeId>, Table> tables;
  for (std::size_t id = 0; id < sample.facts.size(); ++id) {
    const FactPattern& pattern = sample.facts[id];
    if (std::ranges::count(pattern.types, kLinkingType) > 0) continue;
    const Table& values = pattern.values.rows();
    Table& table = tables.try_emplace(pattern.types, values.arity() + 1).first->second;
    for (std::size_t row = 0; row < values.size(); ++row) {
      *std::ranges::copy(values[row], table.extend(1)).out = static_cast<Value>(id);
    }
  }
  for (auto& [types, table] : tables) sample.facts_of_values.emplace(types, std::move(table));
}

// The share of the gold atoms' arguments of its type that a pattern of one variable holds of.
double coverage(const FactPattern& pattern, const Sample& sample) {
  double covered = 0;
  double all = 0;
  for (std::size_t i = 0; i < sample.decisions.size(); ++i) {
    const Table& atoms = sample.gold[i].rows();
    for (std::size_t column = 1; column < atoms.arity(); ++column) {
      if (sample.decisions[i].types[column - 1] != pattern.types[0]) continue;
      for (std::size_t row = 0; row < atoms.size(); ++row, ++all) {
        const std::array value{atoms[row][0], atoms[row][column]};
        covered += pattern.values.rows().contains(value) ? 1 : 0;
      }
    }
  }
  return covered / std::max(all, 1.0);
}

void find_ranges(Sample& sample) {
  constexpr double kLeastCoverage = 0.5;
  std::map<TypeId, double> best;
  for (std::size_t id = 0; id < sample.facts.size(); ++id) {
    const FactPattern& pattern = sample.facts[id];
    if (pattern.types.size() != 1 || pattern.has_constant) continue;
    const double share = coverage(pattern, sample);
    if (share <= std::max(kLeastCoverage, best[pattern.types[0]])) continue;
    best[pattern.types[0]] = share;
    sample.ranges[pattern.types[0]] = id;
  }
}

}  // namespace

void add_fact_patterns(std::vector<FactTable> tables, Sample& sample) {
  const double position = mean_position(sample);
  std::vector<FactPattern> comparisons = comparisons_in(tables, sample);
  std::vector<std::vector<FactPattern>> by_table(tables.size());
  for_each_index(tables.size(), [&](std::size_t i) {
    const bool is_usable = !tables[i].rows.empty() && tables[i].types.size() <= kMostArguments;
    if (is_usable) by_table[i] = PatternMaker(tables[i], sample, position).make();
    tables[i].rows = Table();
  });
  std::vector<FactPattern> all;
  for (auto& patterns : by_table) std::ranges::move(patterns, std::back_inserter(all));
  keep_distinct(std::move(all), sample);
  invert_patterns(sample);
  find_ranges(sample);
  std::ranges::move(comparisons, std::back_inserter(sample.facts));
}

}  // namespace kumiko::suggestion

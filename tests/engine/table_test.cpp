#include "engine/world/table.h"

#include <set>

#include "tests/engine/reference/dice.h"
#include "tests/support.h"

namespace kumiko::reference {
namespace {

TEST(Table, NormalisingSortsAndDropsRepeatsWhateverTheValues) {
  Dice dice(1);
  for (int round = 0; round < 2000; ++round) {
    const Value unit = dice.pick<Value>({1, -1, 1 << 20, Value{1} << 29, INT64_MAX / 2});
    const bool is_grouped = dice.percent(50);
    Table table(dice.below(4));
    std::set<std::vector<Value>> expected;
    for (int i = 0, rows = dice.between(0, 60); i < rows; ++i) {
      std::vector<Value> row(table.arity());
      for (Value& value : row) value = unit * dice.between(-2, 2);
      if (is_grouped && !row.empty()) row[0] = i / 20;
      table.add(row);
      expected.insert(row);
    }
    table.normalise();
    Table sorted(table.arity());
    for (const std::vector<Value>& row : expected) sorted.add(row);
    ASSERT_EQ(table, sorted) << round;
  }
}

}  // namespace
}  // namespace kumiko::reference

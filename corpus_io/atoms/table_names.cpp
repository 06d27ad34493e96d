#include "corpus_io/atoms/table_names.h"

#include <fmt/core.h>

#include "base/error.h"
#include "corpus_io/extensions.h"

namespace kumiko::atoms {
namespace {

using Column = std::optional<PredicateId>;

bool is_label(const Program& program, const Column& column) {
  return column && program.predicates[*column].is_unknown();
}

// Every line must have `least` columns, and no more than `most`.
void check_widths(const MemoryWorld& world, std::size_t least, std::size_t most, std::size_t stated,
                  const std::string& file) {
  const std::vector<MemoryWorld::Table>& tables = world.tables();
  const std::size_t tokens = tables[0].end_row;
  const bool reach_least =
      least == 0 || (tables.size() >= least && tables[least - 1].size() == tokens);
  if (reach_least && tables.size() <= most) return;
  std::vector<std::size_t> widths(tokens);
  for (std::size_t row = 0; row < tables.back().end_row; ++row) {
    ++widths[static_cast<std::size_t>(world.row(row)[0].number)];
  }
  const auto odd = std::ranges::find_if(
      widths, [&](std::size_t width) { return width < least || width > most; });
  throw InputError({file, world.line(odd - widths.begin())},
                   fmt::format("this line has {} column{}, but `columns:` names {}; they are "
                               "separated by tabs, or else by spaces",
                               *odd, *odd == 1 ? "" : "s", stated));
}

std::vector<std::string_view> names_of_columns(const Program& program, const MemoryWorld& world,
                                               const std::string& file) {
  std::vector<Column> columns = program.columns.predicates;
  const std::size_t stated = columns.size();
  if (stated == 0) {
    throw InputError({file},
                     "the formulas do not say what the columns of this file hold; add a statement "
                     "such as `columns: word, tag;`");
  }
  if (!has_label_columns(program, world)) {
    std::erase_if(columns, [&](const Column& column) { return is_label(program, column); });
  }
  const bool takes_rest = program.columns.last_takes_rest;
  check_widths(world, columns.size() - (takes_rest ? 1 : 0), takes_rest ? SIZE_MAX : columns.size(),
               stated, file);
  std::vector<std::string_view> names(world.tables().size());
  for (std::size_t i = 0; i < names.size(); ++i) {
    const Column& column = columns[std::min(i, columns.size() - 1)];
    if (column) names[i] = program.predicates[*column].name;
  }
  return names;
}

}  // namespace

bool has_label_columns(const Program& program, const MemoryWorld& world) {
  const std::vector<Column>& columns = program.columns.predicates;
  const auto facts =
      std::ranges::count_if(columns, [&](const Column& one) { return !is_label(program, one); });
  return program.columns.last_takes_rest || std::ssize(world.tables()) != facts;
}

std::vector<std::string_view> table_names(const Program& program, const MemoryWorld& world,
                                          const std::string& file) {
  if (world.origin() == MemoryWorld::Origin::columns) return names_of_columns(program, world, file);
  std::vector<std::string_view> names;
  names.reserve(world.tables().size());
  for (const MemoryWorld::Table& table : world.tables()) {
    names.emplace_back(table.name);
    if (!table.sheet || program.find_predicate(table.name)) continue;
    for (const Predicate& predicate : program.predicates) {
      if (equal_but_for_case(predicate.name, table.name)) names.back() = predicate.name;
    }
  }
  return names;
}

}  // namespace kumiko::atoms

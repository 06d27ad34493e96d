#include "corpus_io/atoms/weights_file.h"

#include <fmt/core.h>

#include <cmath>

namespace kumiko::atoms {
namespace {

void read_weight_rows(Rows rows, WeightId id, Model& model) {
  const Weight& weight = model.program.weights[id];
  const std::size_t width = weight.types.size() + 1;
  const auto constant = [&](TypeId type, std::string_view text) {
    return model.vocabulary.intern(type, text);
  };
  std::vector<Value> arguments(weight.types.size());
  while (rows.next()) {
    for (std::size_t i = 0; i < arguments.size(); ++i) {
      arguments[i] = rows.value(model.program, weight.types[i], width, constant);
    }
    const double value = rows.real(width);
    rows.end_row(width);
    if (!weight.admits(value)) {
      rows.refuse(fmt::format("'{}' is declared Double{}, so it cannot be {}", weight.name,
                              value < 0 ? '+' : '-', value));
    }
    model.weights.set(id, arguments, value);
  }
}

}  // namespace

void read_weights(const Text& text, Model& model, const AtomTables::OnUnknown& on_unknown) {
  Symbols names;
  for (const Weight& weight : model.program.weights) names.intern(weight.name);
  for (Tables tables(text); const std::optional<TableText> table = tables.next();) {
    if (const WeightId id = names.find(table->name); id != kNoId) {
      read_weight_rows({text, *table}, id, model);
    } else {
      on_unknown(table->name, text);
    }
  }
}

ListedWeights list_weights(const Model& model, WeightId weight, WeightOrder order,
                           std::size_t most_rows) {
  Table arguments(model.program.weights[weight].types.size());
  std::vector<std::pair<double, std::size_t>> rows;
  model.weights.for_each(weight, [&](Tuple tuple, double value) {
    rows.emplace_back(value, arguments.size());
    arguments.add(tuple);
  });
  if (order != WeightOrder::stored) {
    std::ranges::stable_sort(rows, std::greater(), [&](const auto& row) {
      return order == WeightOrder::size ? std::abs(row.first) : row.first;
    });
  }
  rows.resize(std::min(rows.size(), most_rows));
  return {std::move(arguments), std::move(rows)};
}

void write_weights(const Model& model, WeightId weight, WeightOrder order, std::size_t most_rows,
                   std::string& out) {
  const Weight& declared = model.program.weights[weight];
  const auto [arguments, rows] = list_weights(model, weight, order, most_rows);
  const auto name_of = [&](TypeId type, Value value) { return model.vocabulary[type][value]; };
  out.append(1, '>').append(declared.name).append(1, '\n');
  for (const auto& [value, row] : rows) {
    for (std::size_t column = 0; column < arguments.arity(); ++column) {
      append_value(model.program, declared.types[column], arguments[row][column], name_of, out);
      out += ' ';
    }
    append_real(value, out);
    out += '\n';
  }
  out += '\n';
}

}  // namespace kumiko::atoms

#include "engine/model_file/stored_tables.h"

#include <fmt/core.h>

#include <cmath>
#include <map>
#include <tuple>
#include <utility>

#include "engine/model_file/bytes.h"
#include "engine/model_file/weight_batch.h"
#include "formulas/name_index.h"

namespace kumiko::model_file {
namespace {

static_assert(kIntType == 0 && kDoubleType == 1, "the file numbers these types so");

// A row leaves out the first cells that it shares with the row before, which for weights are
// usually all but the last.
class RowWriter {
 public:
  explicit RowWriter(const std::vector<TypeId>& types) : types_(types) {}

  void add(Tuple row) {
    const std::size_t shared = std::ranges::mismatch(last_, row).in1 - last_.begin();
    rows_.number(shared);
    for (std::size_t i = shared; i < row.size(); ++i) add_cell(types_[i], row[i]);
    last_.assign(row.begin(), row.end());
    if (count_++ == 0 || shared + 1 < row.size()) ++runs_;
  }
  void add_value(double value) { rows_.fixed(std::bit_cast<std::uint64_t>(value)); }

  void finish(std::string_view name, Writer& out) const {
    out.text(name);
    out.number(types_.size());
    for (const TypeId type : types_) out.number(type);
    out.number(count_);
    out.number(runs_);
    out.text(rows_.bytes);
  }

 private:
  void add_cell(TypeId type, Value cell) {
    const auto bits = static_cast<std::uint64_t>(cell);
    if (type == kDoubleType) return rows_.fixed(bits);
    rows_.number(type == kIntType ? (bits << 1) ^ static_cast<std::uint64_t>(cell >> 63) : bits);
  }

  const std::vector<TypeId>& types_;
  std::vector<Value> last_;
  std::size_t count_ = 0;
  std::size_t runs_ = 0;
  Writer rows_;
};

struct StoredTable {
  std::string_view name;
  std::vector<TypeId> types;
  std::size_t count = 0;
  std::size_t runs = 0;  // Of rows that differ only in their last cell; it sizes the index.
  std::string_view rows;
  std::string_view whole;  // All of its bytes.

  [[nodiscard]] std::size_t keys(const BlockShape& shape) const {
    return shape.has_tail ? runs : count;
  }
};

std::vector<StoredTable> list_tables(std::string_view section, const std::string& file) {
  std::vector<StoredTable> tables;
  for (Reader in(section, file); in.left() > 0;) {
    StoredTable& table = tables.emplace_back();
    const std::size_t start = section.size() - in.left();
    table.name = in.text();
    table.types.resize(in.count());
    for (TypeId& type : table.types) type = in.number_below(kNoId);
    table.count = in.count();
    table.runs = in.number_below(table.count + 1);
    table.rows = in.text();
    table.whole = section.substr(start, section.size() - in.left() - start);
    if (table.count > table.rows.size()) in.refuse("a table is cut short");
  }
  return tables;
}

double finite_real(Reader& in) {
  const auto real = std::bit_cast<double>(in.fixed());
  if (!std::isfinite(real)) in.refuse("a number is not finite");
  return real;
}

// The model's number for each constant of a stored type; -1 where a closed type lacks it.
struct Numbering {
  std::vector<Value> numbers;
  bool unchanged = true;  // The usual case, which saves a cache miss for each cell.
};

class Restorer {
 public:
  Restorer(std::string_view constants, const std::string& file, Model& model)
      : file_(file), model_(model), constants_(kDoubleType + 1) {
    const NameIndex types(model.program.types);
    for (Reader in(constants, file); in.left() > 0;) {
      const std::optional<TypeId> namesake = types.find(in.text());
      std::vector<std::string_view>& texts = constants_.emplace_back(in.count());
      for (std::string_view& text : texts) text = in.text();
      // Constants that no table holds still belong to an open type.
      if (namesake && is_symbolic(*namesake)) numbers(constants_.size() - 1, *namesake);
    }
  }

  // Calls take(row, shared cells, reader) for each row, renumbered to `types`.
  template <class Take>
  void read(const StoredTable& table, const std::vector<TypeId>& types, Take&& take) {
    const std::vector<const Numbering*> columns = fit(table, types);
    std::vector<Value> row(types.size());
    Reader in(table.rows, file_);
    for (std::size_t done = 0; done < table.count; ++done) {
      const std::size_t shared = in.number_below(done == 0 ? 1 : row.size() + 1);
      for (std::size_t i = shared; i < row.size(); ++i) {
        row[i] = columns[i] != nullptr ? constant(in, *columns[i], table) : number(in, types[i]);
      }
      take(Tuple(row), shared, in);
    }
  }

  [[noreturn, gnu::noinline]] void refuse(const StoredTable& table, std::string_view change) const {
    throw InputError(
        {file_}, fmt::format("the formulas no longer fit the trained '{}': {}", table.name, change),
        Code::conflicting_declaration);
  }

 private:
  const Numbering& numbers(TypeId stored, TypeId type) {
    const auto [entry, fresh] = numbers_.try_emplace({stored, type});
    Numbering& numbering = entry->second;
    if (!fresh) return numbering;
    numbering.numbers.reserve(constants_[stored].size());
    for (const std::string_view text : constants_[stored]) {
      const Value number = model_.vocabulary.intern(type, text).value_or(-1);
      if (number != std::ssize(numbering.numbers)) numbering.unchanged = false;
      numbering.numbers.push_back(number);
    }
    return numbering;
  }

  [[gnu::noinline]] std::vector<const Numbering*> fit(const StoredTable& table,
                                                      const std::vector<TypeId>& types) {
    if (table.types.size() != types.size()) refuse(table, "its number of arguments has changed");
    std::vector<const Numbering*> columns(types.size());
    for (std::size_t i = 0; i < types.size(); ++i) {
      const TypeId stored = table.types[i];
      if (is_symbolic(stored) && stored < constants_.size() && is_symbolic(types[i])) {
        columns[i] = &numbers(stored, types[i]);
      } else if (stored != types[i] || is_symbolic(stored)) {
        refuse(table, fmt::format("the type of argument {} has changed", i + 1));
      }
    }
    return columns;
  }

  Value constant(Reader& in, const Numbering& column, const StoredTable& table) const {
    const std::size_t stored = in.number_below(column.numbers.size());
    if (column.unchanged) return static_cast<Value>(stored);
    const Value value = column.numbers[stored];
    if (value < 0) refuse(table, "it has a constant that a closed type now lacks");
    return value;
  }

  static Value number(Reader& in, TypeId type) {
    if (type == kDoubleType) return from_real(finite_real(in));
    const std::uint64_t folded = in.number();
    return static_cast<Value>((folded >> 1) ^ -(folded & 1));
  }

  const std::string& file_;
  Model& model_;
  std::vector<std::vector<std::string_view>> constants_;  // By stored type.
  std::map<std::pair<TypeId, TypeId>, Numbering> numbers_;
};

[[gnu::flatten]] void restore_weights(Restorer& restorer, const StoredTable& table, WeightId id,
                                      Model& model) {
  const Weight& declared = model.program.weights[id];
  const BlockShape& shape = model.weights.shape(id);
  model.weights.reserve(id, table.keys(shape));
  WeightBatch batch(model.weights, id);
  restorer.read(table, declared.types, [&](Tuple row, std::size_t shared, Reader& in) {
    const double value = finite_real(in);
    if (!declared.admits(value)) restorer.refuse(table, "a value has the wrong sign");
    batch.add(row, shared >= shape.key_size, value);
  });
  batch.flush();
}

}  // namespace

std::string store_constants(const Model& model) {
  Writer out;
  for (TypeId type = kDoubleType + 1; type < model.program.types.size(); ++type) {
    const Symbols& symbols = model.vocabulary[type];
    out.text(model.program.types[type].name);
    out.number(symbols.size());
    for (std::size_t id = 0; id < symbols.size(); ++id) out.text(symbols[id]);
  }
  return std::move(out.bytes);
}

std::string store_globals(const Model& model) {
  Writer out;
  for (PredicateId id = 0; id < model.program.predicates.size(); ++id) {
    const Facts& facts = model.globals[id];
    if (!facts.listed) continue;
    RowWriter rows(model.program.predicates[id].types);
    for (std::size_t row = 0; row < facts.atoms.size(); ++row) rows.add(facts.atoms[row]);
    rows.finish(model.program.predicates[id].name, out);
  }
  return std::move(out.bytes);
}

std::string store_weights(const Model& model) {
  Writer out;
  for (WeightId id = 0; id < model.program.weights.size(); ++id) {
    RowWriter rows(model.program.weights[id].types);
    model.weights.for_each(id, [&](Tuple arguments, double value) {
      rows.add(arguments);
      rows.add_value(value);
    });
    rows.finish(model.program.weights[id].name, out);
  }
  return std::move(out.bytes);
}

std::vector<std::string> table_names(std::string_view section, const std::string& file) {
  std::vector<std::string> names;
  for (const StoredTable& table : list_tables(section, file)) names.emplace_back(table.name);
  return names;
}

std::vector<std::string> split_tables(std::string_view section, const std::string& file) {
  std::vector<std::string> tables;
  for (const StoredTable& table : list_tables(section, file)) tables.emplace_back(table.whole);
  return tables;
}

void restore(StoredTables stored, const std::string& file, Model& model) {
  Restorer restorer(stored.constants, file, model);
  const NameIndex predicates(model.program.predicates);
  const NameIndex weights(model.program.weights);
  for (const StoredTable& table : list_tables(stored.globals, file)) {
    const std::optional<PredicateId> id = predicates.find(table.name);
    if (!id) continue;
    const Predicate& predicate = model.program.predicates[*id];
    if (predicate.kind != PredicateKind::global) restorer.refuse(table, "it is not global now");
    Facts& facts = model.globals[*id];
    facts.listed = true;
    restorer.read(table, predicate.types, [&](Tuple row, std::size_t, Reader& in) {
      for (std::size_t i = 0; i < row.size(); ++i) {
        if (predicate.types[i] != kIntType || std::in_range<std::int32_t>(row[i])) continue;
        in.refuse("an Int is out of range");
      }
      facts.atoms.add(row);
    });
  }
  model.globals.finish();

  std::vector<std::tuple<WeightId, StoredTable, std::string*>> tables;
  std::size_t slots = model.weights.values.size();
  for (std::string& bytes : stored.weights) {
    const StoredTable table = list_tables(bytes, file).front();
    const std::optional<WeightId> id = weights.find(table.name);
    if (!id || table.count == 0) continue;
    // Room is made for the rows before they are read.
    if (table.count > table.rows.size() / (1 + sizeof(double))) {
      Reader({}, file).refuse("a table is cut short");
    }
    tables.emplace_back(*id, table, &bytes);
    slots += table.keys(model.weights.shape(*id)) * model.weights.shape(*id).width;
  }
  model.weights.values.reserve(slots);
  model.weights.listed.reserve(slots);
  for (const auto& [id, table, bytes] : tables) {
    restore_weights(restorer, table, id, model);
    std::string().swap(*bytes);
  }
}

}  // namespace kumiko::model_file

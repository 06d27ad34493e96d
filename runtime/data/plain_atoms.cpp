#include "runtime/data/plain_atoms.h"

#include <algorithm>

#include "base/text.h"
#include "corpus_io/atoms/atoms_file.h"

namespace kumiko {
namespace {

// "inf" and "Nan" are words here.
bool is_numeral(std::string_view text) { return to_number<double>(text) && is_digit(text.back()); }

std::vector<PlainAtom> in_order(std::vector<PlainAtom> atoms) {
  std::ranges::sort(atoms);
  atoms.erase(std::unique(atoms.begin(), atoms.end()), atoms.end());
  return atoms;
}

}  // namespace

std::string PlainAtom::text() const {
  std::string spelt = predicate + '(';
  for (const std::string& field : fields) {
    if (&field != fields.data()) spelt += ", ";
    if (is_numeral(field)) {
      spelt += field;
    } else {
      atoms::append_constant(field, false, spelt);
    }
  }
  return spelt + ')';
}

std::optional<int> PlainAtom::integer(std::size_t field) const {
  return field < fields.size() ? to_number(fields[field]) : std::nullopt;
}

std::string_view PlainAtom::role() const {
  return fields.size() < 2 || is_numeral(fields.back()) ? std::string_view() : fields.back();
}

std::vector<PlainAtom> atoms_in_tables(const DocumentPiece& world,
                                       std::span<const std::string> predicates) {
  std::vector<PlainAtom> found;
  const atoms::Text text = atoms::text_of(world);
  for (atoms::Tables tables(text); const auto table = tables.next();) {
    if (std::ranges::count(predicates, table->name) == 0) continue;
    for (atoms::Rows rows(text, *table); rows.next();) {
      std::vector<std::string> fields;
      while (!rows.row_ends()) fields.emplace_back(rows.field(0));
      if (fields.size() == 1 && fields[0] == atoms::kEmptyRow) fields.clear();
      found.push_back({std::string(table->name), std::move(fields)});
    }
  }
  return in_order(std::move(found));
}

std::vector<PlainAtom> plain_atoms(const Program& program, const World& world,
                                   std::span<const Table> tables,
                                   std::span<const std::string> predicates) {
  std::vector<PlainAtom> found;
  for (PredicateId id = 0; id < tables.size(); ++id) {
    const Predicate& predicate = program.predicates[id];
    if (std::ranges::count(predicates, predicate.name) == 0) continue;
    std::ranges::move(plain_atoms(predicate, world, tables[id]), std::back_inserter(found));
  }
  return in_order(std::move(found));
}

std::vector<PlainAtom> plain_atoms(const Predicate& predicate, const World& world,
                                   const Table& table) {
  std::vector<PlainAtom> found(table.size(), {predicate.name});
  for (std::size_t row = 0; row < table.size(); ++row) {
    for (const TypeId type : predicate.types) {
      const Value value = table[row][found[row].fields.size()];
      found[row].fields.push_back(is_symbolic(type) ? std::string(world.text(type, value))
                                                    : world.spell(type, value));
    }
  }
  return found;
}

std::vector<std::string> predicates_to_find(const Program& program,
                                            std::span<const std::string> given) {
  std::vector<std::string> names;
  for (const Predicate& predicate : program.predicates) {
    if (predicate.kind == PredicateKind::hidden && std::ranges::count(given, predicate.name) == 0) {
      names.push_back(predicate.name);
    }
  }
  return names;
}

}  // namespace kumiko

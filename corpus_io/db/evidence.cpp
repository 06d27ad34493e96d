#include "corpus_io/db/evidence.h"

#include <cmath>

#include "corpus_io/db/atom_syntax.h"
#include "formulas/read_source.h"

namespace kumiko::db {
namespace {

using mln::fail;
using mln::Lexeme;

constexpr std::size_t kMaxWarnings = 10;

SourceFile read_file(const std::string& path, std::string_view encoding) {
  SourceFile file = read_source(path, kMaxEvidenceBytes, encoding);
  if (file.text.size() > kMaxEvidenceBytes) {
    throw InputError({file.name}, "a .db file may hold at most 1 GiB; split it into several");
  }
  return file;
}

class EvidenceReader {
 public:
  EvidenceReader(mln::Mln& model, Evidence& evidence) : model_(model), evidence_(evidence) {}

  void read(std::uint32_t file) {
    AtomScanner scanner(evidence_.sources.files[file].text, file);
    while (!scanner.at_end()) {
      read_line(scanner);
      scanner.take('.');
      if (!scanner.peek().starts_line) scanner.refuse("a new line after the atom");
    }
  }

 private:
  void read_line(AtomScanner& scanner) {
    const Lexeme first = scanner.take();
    if (scanner.take('=')) return read_function_value(first, scanner);
    Listing listing{.truth = Truth::yes};
    Lexeme name = first;
    if (first.text == "!" || first.text == "?" || mln::is_number(first)) {
      if (scanner.peek().starts_line) scanner.refuse("an atom");
      name = scanner.take();
      listing.truth = first.text == "!" ? Truth::no : Truth::unknown;
      if (mln::is_number(first)) listing = with_probability(first);
    }
    const PredicateId id = predicate_named(model_, name);
    if (model_.declarations[id].is_function) {
      fail(name.location, "'{0}' is a function, and its value comes first: Value = {0}(...)",
           name.text);
    }
    scanner.read_arguments();
    listing.location = scanner.since(first);
    add(id, scanner.arguments, listing);
  }

  static Listing with_probability(const Lexeme& number) {
    const double chance = mln::to_finite_number(number.text).value_or(-1);
    if (chance < 0 || chance > 1) fail(number.location, "a probability lies between 0 and 1");
    if (chance == 0 || chance == 1) return {.truth = chance == 1 ? Truth::yes : Truth::no};
    return {.truth = Truth::soft, .value = from_real(std::log(chance / (1 - chance)))};
  }

  void read_function_value(const Lexeme& value, AtomScanner& scanner) {
    const Lexeme name = scanner.take();
    const PredicateId id = predicate_named(model_, name);
    const mln::Declaration& function = model_.declarations[id];
    if (!function.is_function) fail(name.location, "'{}' is no function", name.text);
    scanner.read_arguments();
    add(id, scanner.arguments,
        {Truth::yes, scanner.since(value), constant(function.types.back(), value)});
  }

  Value constant(TypeId type, const Lexeme& word) {
    if (!mln::is_constant(word) && !mln::is_word(word)) {
      throw mln::Fault{word.location, mln::complaint("a constant", word)};
    }
    if (word.kind == Lexeme::Kind::name && model_.dialect == mln::Dialect::alchemy) {
      fail(word.location,
           "evidence has no variables; write a constant with a capital, or in quotes");
    }
    if (word.kind == Lexeme::Kind::name) return model_.domains[type].add(quoted(word.text));
    return model_.domains[type].add(word.text);
  }

  // In a formula, the bare word would be a variable.
  const std::string& quoted(std::string_view word) {
    return spelling_.assign("\"").append(word).append("\"");
  }

  void add(PredicateId id, std::span<const Lexeme> arguments, const Listing& listing) {
    model_.check_arity(id, arguments.size(), listing.location);
    tuple_.clear();
    for (const Lexeme& word : arguments) {
      tuple_.push_back(constant(model_.declarations[id].types[tuple_.size()], word));
    }
    Listings& listings = evidence_.predicates[id];
    const std::uint32_t row = listings.arguments.insert(tuple_);
    if (row == listings.rows.size()) return listings.rows.push_back(listing);
    Listing& old = listings.rows[row];
    if (old.truth != listing.truth || old.value != listing.value) warn_of_change(old, listing);
    old = listing;
  }

  void warn_of_change(const Listing& old, const Listing& listing) {
    std::vector<std::string>& warnings = evidence_.warnings;
    if (warnings.size() == kMaxWarnings) warnings.emplace_back("warning: more lines do the same");
    if (warnings.size() > kMaxWarnings) return;
    warnings.push_back(evidence_.sources.report(
        listing.location, "warning",
        "this line overrides " + to_string(evidence_.sources.position(old.location))));
  }

  mln::Mln& model_;
  Evidence& evidence_;
  std::vector<Value> tuple_;
  std::string spelling_;
};

void check_block(const mln::Declaration& declaration, const Listings& listings,
                 const Sources& sources) {
  TupleSet blocks(std::ranges::count(declaration.exclusive, false));
  std::vector<Location> places;
  std::vector<Value> key;
  for (std::size_t row = 0; row < listings.rows.size(); ++row) {
    if (listings.rows[row].truth != Truth::yes) continue;
    key.clear();
    for (std::size_t i = 0; i < declaration.arity(); ++i) {
      if (!declaration.exclusive[i]) key.push_back(listings.arguments.rows()[row][i]);
    }
    const std::uint32_t block = blocks.insert(key);
    if (block < places.size()) {
      fail(listings.rows[row].location,
           "this and the atom at {} are both true, but the '!' in the declaration of '{}' allows "
           "only one",
           to_string(sources.position(places[block])), declaration.name);
    }
    places.push_back(listings.rows[row].location);
  }
}

}  // namespace

Evidence read_evidence(std::span<const std::string> paths, std::string_view encoding,
                       mln::Mln& model) {
  Evidence evidence;
  for (const mln::Declaration& declaration : model.declarations) {
    evidence.predicates.push_back({TupleSet(declaration.arity())});
  }
  try {
    EvidenceReader reader(model, evidence);
    for (const std::string& path : paths) {
      evidence.sources.files.push_back(read_file(path, encoding));
      reader.read(evidence.sources.files.size() - 1);
    }
    for (PredicateId id = 0; id < model.declarations.size(); ++id) {
      if (!model.declarations[id].has_block()) continue;
      check_block(model.declarations[id], evidence.predicates[id], evidence.sources);
    }
  } catch (const mln::Fault& fault) {
    throw InputError(evidence.sources.report(fault.location, "error", fault.message));
  }
  return evidence;
}

}  // namespace kumiko::db

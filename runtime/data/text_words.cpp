#include "runtime/data/text_words.h"

#include <re2/re2.h>

#include <numeric>

#include "base/error.h"

namespace kumiko {
namespace {

void add_values_of_type(TypeId type, const Predicate& predicate, const Table& atoms,
                        Table& values) {
  for (std::size_t column = 0; column < predicate.types.size(); ++column) {
    for (std::size_t row = 0; predicate.types[column] == type && row < atoms.size(); ++row) {
      values.add({atoms[row][column]});
    }
  }
}

}  // namespace

TextWords::TextWords(const Model& model) : model_(model) {
  const std::optional<PredicateId> id = model.program.find_predicate("eachWord");
  if (!id) return;
  const Predicate& words = model.program.predicates[*id];
  const std::vector<TypeId>& types = words.types;
  const bool fits = (types.size() == 2 || (types.size() == 3 && types[1] == kIntType)) &&
                    is_symbolic(types.front()) && is_symbolic(types.back());
  if (!fits || words.kind != PredicateKind::observed || words.declared || words.supplied) return;
  id_ = id;
  if (std::ranges::count(model.program.text_functions, types[0], &TextFunction::to) == 0) return;
  throw InputError(model.program.sources.diagnose(
      words.location, Severity::error, Code::wrong_type,
      "'eachWord' cuts only the data's own texts, but a function makes others of their type; apply "
      "the function to the words, as in lower(eachWord(s))"));
}

void TextWords::add_to(World& world) const {
  if (!id_ || world[*id_].listed) return;
  const Program& program = model_.program;
  const std::vector<TypeId>& types = program.predicates[*id_].types;
  Table texts(1);
  // The constants of the formulas have the first numbers.
  texts.extend(program.types[types[0]].constants.size());
  std::iota(texts.cells().begin(), texts.cells().end(), 0);
  for (PredicateId id = 0; id < program.predicates.size(); ++id) {
    const Predicate& predicate = program.predicates[id];
    if (predicate.is_unknown()) continue;
    add_values_of_type(types[0], predicate, world[id].atoms, texts);
    add_values_of_type(types[0], predicate, model_.globals[id].atoms, texts);
  }
  texts.normalise();

  static const RE2 kWord(R"(([\pL\pN\pM]+|[^\pZ\s]))");
  Facts& facts = world[*id_];
  for (const Value constant : texts.cells()) {
    // Adding a constant may move the world's own texts.
    const std::string text(world.text(types[0], constant));
    re2::StringPiece rest(text);
    re2::StringPiece found;
    for (Value place = 0; RE2::FindAndConsume(&rest, kWord, &found); ++place) {
      const std::optional<Value> word = world.constant(types.back(), {found.data(), found.size()});
      if (word && types.size() == 2) facts.atoms.add({constant, *word});
      if (word && types.size() == 3) facts.atoms.add({constant, place, *word});
    }
  }
  facts.listed = true;
  world.finish();
}

}  // namespace kumiko

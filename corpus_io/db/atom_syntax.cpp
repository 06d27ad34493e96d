#include "corpus_io/db/atom_syntax.h"

#include <utility>

namespace kumiko::db {

mln::Lexeme AtomScanner::take() {
  last_end_ = next_.location.end;
  return std::exchange(next_, lexer_.next());
}

bool AtomScanner::take(char symbol) {
  if (next_.starts_line || next_.text.size() != 1 || next_.text[0] != symbol) return false;
  take();
  return true;
}

void AtomScanner::refuse(std::string_view expected) const {
  const bool is_cut_short = next_.starts_line && next_.kind != mln::Lexeme::Kind::invalid;
  const mln::Lexeme found =
      is_cut_short ? mln::Lexeme{.location = {next_.location.file, last_end_, last_end_}} : next_;
  throw mln::Fault{found.location, mln::complaint(expected, found)};
}

bool AtomScanner::read_arguments() {
  arguments.clear();
  if (!take('(')) return false;
  if (take(')')) return true;
  do {
    if (!mln::is_constant(next_) && !mln::is_word(next_)) refuse("a constant");
    arguments.push_back(take());
  } while (take(','));
  if (!take(')')) refuse("',' or ')'");
  return true;
}

PredicateId predicate_named(const mln::Mln& model, const mln::Lexeme& name) {
  if (!mln::is_word(name)) throw mln::Fault{name.location, mln::complaint("an atom", name)};
  const std::optional<PredicateId> id = model.find(name.text);
  if (!id) throw mln::Fault{name.location, model.undeclared(name.text)};
  return *id;
}

}  // namespace kumiko::db

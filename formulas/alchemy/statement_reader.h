#pragma once

#include <map>

#include "formulas/alchemy/lexer.h"
#include "formulas/alchemy/mln.h"

namespace kumiko::mln {

// Adds declarations and formulas to a model, one statement at a time.
class StatementReader {
 public:
  explicit StatementReader(Mln& model) : model_(model) {}

  // The lexemes stop with an `end`. Throws a Fault.
  void read(std::span<Lexeme> statement);

 private:
  [[nodiscard]] const Lexeme& ahead(std::size_t steps) const {
    return *std::min<const Lexeme*>(next_ + steps, end_);
  }
  bool take(std::string_view text);
  const Lexeme& expect(bool found, std::string_view expected);
  [[nodiscard]] Location since(const Lexeme* first) const;
  TypeId type_named(const Lexeme& name);

  void read_constants();
  void read_range(Domain& domain, const Lexeme& from);
  [[nodiscard]] bool is_declaration() const;
  void read_declaration();
  void read_rule(Sentence sentence);
  void define_test(Node head, Node body);
  void expand_tests(Node& node) const;
  void read_weight(Sentence& sentence);
  Sentence::Count read_count();
  void read_sentence();

  Mln& model_;
  Numbering types_;
  std::map<std::string_view, std::pair<Node, Node>> tests_;  // RockIt's: the head and the body.
  const Lexeme* next_ = nullptr;
  Lexeme* end_ = nullptr;
};

}  // namespace kumiko::mln

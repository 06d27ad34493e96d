#pragma once

#include <string>
#include <vector>

#include "tests/engine/reference/dice.h"

namespace kumiko::reference {

// A type is one letter, with which its variables' names begin too.
inline constexpr char kInt = 'i';
inline constexpr char kDouble = 'd';
inline constexpr char kRole = 'r';  // Closed.
inline constexpr char kWord = 'w';  // Open.

[[nodiscard]] std::string type_name(char type);

struct Signature {
  std::string name;
  std::string types;
};

// What a random program's statements may name.
struct Lexicon {
  std::vector<Signature> facts;
  std::vector<Signature> hidden;
  std::vector<Signature> weights;
  std::vector<std::string> roles;
  std::vector<std::string> ints;  // Those that the data holds.
  bool has_domains = false;
  bool has_short_forms = false;  // Lookups, sets and ranges.
};

// Writes the random parts of one statement, so that types agree and every variable has a limit.
class FormulaWriter {
 public:
  FormulaWriter(Dice& dice, const Lexicon& lexicon) : dice_(dice), lexicon_(lexicon) {}

  // Brings variables into scope, among them one of each type in `types`.
  std::string condition(const std::string& types = "");
  // Has a hidden atom, and may bring free variables into scope.
  std::string formula(int depth);
  // One more part for the condition, which may read the formula's free variables.
  std::string afterthought() { return dice_.percent(25) ? equation() : test(1); }
  std::string term(char type, int depth);
  // An atom over the variables in scope, with no wildcard.
  std::string head(const Signature& predicate);

  // Brings a variable into scope, for text that was not written here.
  void adopt(const std::string& name) { scope_.push_back({.name = name, .is_used = true}); }
  void use(const std::string& name);
  // Those in scope; or only those that were used since the condition was written.
  [[nodiscard]] std::vector<std::string> variables(bool only_used = false) const;

 private:
  struct Name {
    std::string name;
    bool is_free = false;  // An Int that takes its values from hidden atoms.
    bool is_used = false;
  };

  std::string declare(char type, bool is_free = false);
  std::string bind_locally(const std::string& name);
  void forget(const std::string& name);
  std::string variable_or_constant(char type, bool for_arithmetic = false);
  std::string constant(char type);
  std::string operation(char type, int depth);
  std::string aggregate(char type);
  std::string relation() { return dice_.pick({"<", "<=", "<=", "==", "!=", ">=", ">=", ">"}); }

  Signature with_column(const std::vector<Signature>& predicates, char type);
  template <class Argument>
  std::string atom(const Signature& predicate, const std::string& variable, Argument&& argument);
  std::string binding_fact();
  std::string fact(const std::string& variable = "");
  std::string hidden_atom(const std::string& variable = "");
  std::string guard(const std::string& variable);
  std::string equation();
  std::string lookup(char type);
  std::string membership(const std::string& member, char type);
  std::string comparison();
  std::string test(int depth);
  std::string connect(std::string left, std::string right);
  std::string quantified_test(int depth);
  std::string quantified_formula(int depth);

  Dice& dice_;
  const Lexicon& lexicon_;
  std::vector<Name> scope_;
  int names_ = 0;
};

}  // namespace kumiko::reference

#pragma once

// A checked program: names are resolved, every term has a type, and every variable gets values
// from somewhere. The engine and the plain checker both start from this.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formulas/sources.h"
#include "formulas/value.h"

namespace kumiko {

struct Type {
  std::string name;
  bool closed = false;
  // Those that the formulas name. A constant's Value is its index here. `Ga` and `"Ga"` are one.
  std::vector<std::string> constants;
  bool inferred = false;  // No declaration names it.

  // Whether the constant was most likely meant as an Int, in a column that nothing gives a type.
  [[nodiscard]] bool is_numeral(std::string_view constant) const {
    return inferred && !constant.empty() &&
           constant.find_first_not_of("0123456789") == std::string_view::npos;
  }
};

enum class PredicateKind : std::uint8_t {
  observed,
  global,
  defined,
  label,  // A task's gold annotation, which only `gold` formulas read.
  hidden,
  latent,
};

struct Predicate {
  std::string name;
  std::vector<TypeId> types;
  PredicateKind kind = PredicateKind::observed;
  Location location;       // Its declaration, or else its first use.
  bool declared = false;   // By a `predicate` statement.
  bool supplied = false;   // By the task. With neither, a table in the data has to supply it.
  bool auxiliary = false;  // Training completes its gold atoms from the hard implications.
  bool used = false;       // A factor, a domain, a stage or the task reads it, perhaps indirectly.
  bool layer = false;      // Its atoms are relations of a document: written if hidden, else read.

  // Whether inference decides its atoms.
  [[nodiscard]] bool is_unknown() const { return kind >= PredicateKind::hidden; }
};

enum class Sign : std::uint8_t { any, non_negative, non_positive };

// Declaring `w` again with other types starts a second weight, whose name is `w.2`.
inline constexpr char kRedeclaredMark = '.';

// The nearest value that has the sign.
constexpr double within_sign(double value, Sign sign) {
  return sign == (value < 0 ? Sign::non_negative : Sign::non_positive) ? 0 : value;
}

struct Weight {
  std::string name;
  std::vector<TypeId> types;
  Sign sign = Sign::any;
  Location location;
  std::optional<bool> collect_all;    // `set collector.all.NAME`
  bool tested_for_undefined = false;  // Some condition has `undefined(NAME(...))`.
  bool declared = false;              // By a `weight` statement.

  [[nodiscard]] bool admits(double value) const { return within_sign(value, sign) == value; }
};

// A function on the constants of one type. Each constant's value is worked out once, when the
// constant is first seen, so text that it makes is a constant like any other.
struct TextFunction {
  enum class Kind : std::uint8_t { lower, prefix, suffix, shape, match, length, matches };

  Kind kind = Kind::lower;
  TypeId from = 0;
  TypeId to = 0;        // Int for `length`, and for `matches`, which gives 0 or 1.
  Value count = 0;      // The characters of a prefix or suffix.
  std::string pattern;  // Of `match` and `matches`.

  auto operator<=>(const TextFunction&) const = default;
};

struct Formula;

struct Term {
  enum class Kind : std::uint8_t {
    constant,
    variable,
    wildcard,  // Only as a whole argument of an atom that is not hidden or latent.
    // Operands have the term's own type: the checker inserts to_double where Int meets Double.
    add,
    subtract,
    multiply,
    divide,
    negate,
    min,
    max,
    abs,
    log,
    exp,
    pow,
    to_double,
    bins,  // An Int. The operands are Doubles: the bounds, then the value.
    // These two stand only as the whole right side of an `==`.
    text,   // The text function `value` of the operand. Where it has no value, the `==` is false.
    range,  // Any Int from the first operand to the second, both included.
    // Aggregates over the distinct values of `variables` that meet `condition`; all but count have
    // one operand. They stand only in comparisons and in atoms that are not hidden or latent, and
    // an empty least or greatest makes that comparison or atom false.
    count,
    sum,
    least,
    greatest,
  };

  Kind kind = Kind::constant;
  TypeId type = kIntType;
  Value value = 0;  // A constant's value, or a variable's id.
  std::vector<Term> operands;
  std::vector<VariableId> variables;
  std::vector<Formula> condition;  // One formula in an aggregate, otherwise none.
  Location location;

  [[nodiscard]] bool is_aggregate() const { return kind >= Kind::count; }
};

enum class Relation : std::uint8_t { less, at_most, equal, unequal, at_least, greater };

struct Formula {
  enum class Kind : std::uint8_t {
    atom,        // predicate(terms)
    comparison,  // terms[0] relation terms[1], of one type
    undefined,   // undefined(weight(terms))
    negation,
    conjunction,  // Of any number of operands; true if there are none.
    disjunction,  // Likewise; false if there are none.
    implication,
    equivalence,
    exists,
    forall,
    // |variables: operands[0]| relation terms[0]. The operand has a hidden or latent atom, and the
    // bound is an Int. Other counts are terms.
    count,
    // `predicate acyclic`, over its first two arguments. Only ever a hard factor's whole formula.
    acyclic,
  };

  Kind kind = Kind::conjunction;
  PredicateId predicate = 0;
  WeightId weight = 0;
  Relation relation = Relation::equal;
  std::vector<Term> terms;
  std::vector<Formula> operands;
  std::vector<VariableId> variables;  // Those that a quantifier or count binds.
  // The Ints among `variables` that the operand (negated, for forall) does not confine to the
  // values of its positive atoms and equations. They get values as Factor::free_ints do.
  std::vector<VariableId> free_ints;
  Location location;
};

// Whether it is `x in a..b`.
inline bool is_in_range(const Formula& formula) {
  return formula.kind == Formula::Kind::comparison && formula.terms[1].kind == Term::Kind::range;
}

struct Variable {
  std::string name;
  TypeId type = kIntType;
  Location location;  // Where it is first written.
};

// What factors and rules share.
struct Statement {
  std::string name;  // May be empty, and need not be unique.
  Location location;
  // Indexed by VariableId. Each quantifier, count and aggregate has ids of its own.
  std::vector<Variable> variables;
  // Has no hidden or latent atom. A symbolic variable that it does not bind ranges over its type.
  Formula condition;
};

struct Factor : Statement {
  enum class Kind : std::uint8_t {
    hard,
    weighted,
    gold,  // Each grounding that an answer breaks adds `scale` to the loss.
  };

  Kind kind = Kind::hard;
  // One grounding for each distinct value of these; the condition's other variables are
  // existential, and occur nowhere else.
  std::vector<VariableId> binding;
  // The Ints of `binding` that the condition does not bind. A binding counts if each of them is a
  // whole argument of some atom of `formula` that exists (hidden, latent) or is listed (the rest).
  // For that test, an argument matches anything unless it is a constant or a variable of `binding`
  // that is an Int or that the condition's atoms and equations bind.
  std::vector<VariableId> free_ints;
  Formula formula;
  // A true grounding scores scale * weight(weight_arguments), or just scale if there is no weight.
  std::optional<WeightId> weight;
  std::vector<Term> weight_arguments;
  Term scale{.type = kDoubleType, .value = from_real(1)};
  bool ground_all = false;  // The hint `[ground-all]`.
};

// `define`, `domain` or `stage`: the head holds wherever the condition does.
struct Rule : Statement {
  PredicateId predicate = 0;
  std::vector<Term> head;
  Term stage;  // An Int, in `stage` rules only.
  // In `stage` rules only: the Ints that the condition does not bind. Each is a whole argument of
  // the head, and takes its values from the atoms that exist.
  std::vector<VariableId> free_ints;
};

// Defines that depend on each other, and otherwise only on earlier strata.
struct Stratum {
  std::vector<Rule> rules;
  bool recursive = false;
};

// A statement of a script, which the engine ignores. `save corpus (0-9) to dump "x";` has the words
// save, corpus, to, dump and the values 0, 9, x. A dotted name is one word.
struct ScriptCommand {
  struct Argument {
    // `any` is `*`, and a parameter is `$1`.
    enum class Kind : std::uint8_t { integer, real, string, boolean, any, parameter };

    Kind kind = Kind::string;
    std::string text;  // Without quotes.
  };

  std::vector<std::string> words;
  std::vector<Argument> values;
  Location location;
};

enum class WorldUnit : std::uint8_t { sentence, passage, document };

// `task: japanese;`, or one pair of `training: learner = lbfgs, l2 = 10;`. The engine ignores them.
struct StatedOption {
  std::string name;
  std::string value;
  Location location;
};

// `columns: word, _, tag;` says what the columns hold in a file with a token to a line.
struct TokenColumns {
  // Each has two arguments: the token's number, an Int, and the column's value. Nothing for a
  // column that is skipped. Empty if there is no such statement.
  std::vector<std::optional<PredicateId>> predicates;
  bool last_takes_rest = false;  // The last one stands for all remaining columns.
  Location location;
};

struct Program {
  Sources sources;
  std::vector<Type> types{{.name = "Int"}, {.name = "Double"}};
  std::vector<Predicate> predicates;
  std::vector<Weight> weights;
  std::vector<Factor> factors;
  std::vector<Stratum> defines;
  std::vector<Rule> domains;
  std::vector<Rule> stages;
  std::vector<TextFunction> text_functions;
  TokenColumns columns;
  WorldUnit world_unit = WorldUnit::sentence;
  std::optional<StatedOption> task;
  std::vector<StatedOption> training;   // In reading order.
  std::vector<ScriptCommand> commands;  // In reading order; all but `set collector.all.NAME`.
  std::vector<std::string> removed;     // Sorted: the names in statements that `without` removed.

  [[nodiscard]] std::optional<PredicateId> find_predicate(std::string_view name) const {
    return find(predicates, name);
  }
  [[nodiscard]] std::optional<WeightId> find_weight(std::string_view name) const {
    return find(weights, name);
  }
  [[nodiscard]] std::optional<TypeId> find_type(std::string_view name) const {
    return find(types, name);
  }

 private:
  template <class Named>
  static std::optional<std::uint32_t> find(const std::vector<Named>& all, std::string_view name) {
    for (std::uint32_t id = 0; id < all.size(); ++id) {
      if (all[id].name == name) return id;
    }
    return std::nullopt;
  }
};

}  // namespace kumiko

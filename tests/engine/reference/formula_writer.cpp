#include "tests/engine/reference/formula_writer.h"

#include <algorithm>

namespace kumiko::reference {
namespace {

// The checker's time grows exponentially with this.
constexpr std::size_t kEnoughVariables = 3;

}  // namespace

std::string type_name(char type) {
  if (type == kInt) return "Int";
  if (type == kDouble) return "Double";
  return type == kRole ? "Role" : "Word";
}

std::vector<std::string> FormulaWriter::variables(bool only_used) const {
  std::vector<std::string> names;
  for (const Name& variable : scope_) {
    if (variable.is_used || !only_used) names.push_back(variable.name);
  }
  return names;
}

void FormulaWriter::use(const std::string& name) {
  std::ranges::find(scope_, name, &Name::name)->is_used = true;
}

std::string FormulaWriter::declare(char type, bool is_free) {
  scope_.push_back({type + std::to_string(++names_), is_free && type == kInt, true});
  return scope_.back().name;
}

std::string FormulaWriter::bind_locally(const std::string& name) {
  return dice_.percent(50) ? name : type_name(name[0]) + " " + name;
}

void FormulaWriter::forget(const std::string& name) {
  std::erase_if(scope_, [&](const Name& variable) { return variable.name == name; });
}

std::string FormulaWriter::constant(char type) {
  if (type == kInt) return dice_.pick(lexicon_.ints);
  if (type == kDouble) return dice_.pick({"0.5", "1.0", "1.5", "-0.5", "-2.0"});
  return type == kRole ? dice_.pick(lexicon_.roles) : dice_.pick({"X", "\"X\"", "\"犬\""});
}

std::string FormulaWriter::variable_or_constant(char type, bool for_arithmetic) {
  std::vector<Name*> fitting;
  for (Name& variable : scope_) {
    const bool is_barred = for_arithmetic && variable.is_free && !lexicon_.has_domains;
    if (variable.name[0] == type && !is_barred) fitting.push_back(&variable);
  }
  if (fitting.empty() || dice_.percent(10)) return constant(type);
  Name* const chosen = dice_.pick(fitting);
  chosen->is_used = true;
  return chosen->name;
}

std::string FormulaWriter::term(char type, int depth) {
  const bool is_number = type == kInt || type == kDouble;
  if (lexicon_.has_short_forms && dice_.percent(8)) return lookup(type);
  return is_number && depth > 0 ? operation(type, depth) : variable_or_constant(type);
}

// A predicate as a function, or a function on text.
std::string FormulaWriter::lookup(char type) {
  const std::string position = variable_or_constant(kInt, true);
  if (type == kDouble) return "size(" + position + ")";
  if (type == kRole) return "label(" + position + ", _)";
  const std::string word =
      dice_.percent(50) ? variable_or_constant(kWord) : "word(" + position + ")";
  if (type == kInt) return dice_.percent(70) ? "edge(" + position + ")" : "length(" + word + ")";
  if (dice_.percent(40)) return "word(" + position + ")";
  if (dice_.percent(40)) return "match(" + word + ", \"[XZ]\")";
  return dice_.pick({"lower(", "shape("}) + word + ")";
}

std::string FormulaWriter::membership(const std::string& member, char type) {
  const std::string first = variable_or_constant(type, true);
  if (type != kInt || dice_.percent(30))
    return concatenate({member, " in {", first, ", ", constant(type), "}"});
  return concatenate({member, " in ", first, dice_.pick({" - 1", ""}), "..min(", first, " + 1, ",
                      constant(type), ")"});
}

// Every result is finite, whatever values the variables have.
std::string FormulaWriter::operation(char type, int depth) {
  const auto operand = [&](char of) {
    return depth > 1 && dice_.percent(40) ? operation(of, depth - 1)
                                          : variable_or_constant(of, true);
  };
  const auto number = [&] { return operand(dice_.percent(50) ? kInt : kDouble); };
  switch (dice_.below(type == kInt ? 7 : 10)) {
    case 0:
    case 1:
      return concatenate(
          {"(", operand(type), dice_.pick({" + ", " - ", " * "}), operand(kInt), ")"});
    case 2:
      return concatenate({"(", operand(type), dice_.pick({" + 1", " - 1"}), ")"});
    case 3:
      return concatenate({dice_.pick({"min(", "max("}), operand(type), ", ", operand(type), ")"});
    case 4:
      return concatenate({"abs(", operand(type), " - ", operand(type), ")"});
    case 5:
      return concatenate({"(-(", operand(type), "))"});
    case 6:
      if (type == kDouble) return concatenate({"double(", operand(kInt), ")"});
      return concatenate({dice_.pick({"bins(0, 1, ", "bins(0.5, ", "bins(0, inf, "}), number(),
                          " - ", operand(kInt), ")"});
    case 7:
      return concatenate({"(", number(), " / (1 + abs(", number(), ")))"});
    case 8:
      return concatenate({"pow(", number(), ", 2)"});
    default:
      return concatenate({dice_.pick({"log(1 + abs(", "exp(-abs("}), number(), "))"});
  }
}

std::string FormulaWriter::aggregate(char type) {
  const std::string variable = declare(dice_.pick(std::vector{kInt, kInt, kRole, kWord, type}));
  std::string inside = concatenate({bind_locally(variable), ": ", guard(variable)});
  if (dice_.percent(30)) inside += " & " + fact();
  const bool is_count = type == kInt && dice_.percent(50);
  // Sums of other reals would depend on the order of adding.
  if (!is_count) inside += ", " + term(type, type == kInt ? dice_.between(0, 1) : 0);
  forget(variable);
  return is_count ? "|" + inside + "|" : dice_.pick({"sum(", "min(", "max("}) + inside + ")";
}

// Any predicate if none has a column of the type.
Signature FormulaWriter::with_column(const std::vector<Signature>& predicates, char type) {
  std::vector<Signature> fitting;
  for (const Signature& predicate : predicates) {
    if (predicate.types.find(type) != std::string::npos) fitting.push_back(predicate);
  }
  return dice_.pick(fitting.empty() ? predicates : fitting);
}

// Puts `variable`, if there is one, in a column of its type, and `argument(type)` in the others.
template <class Argument>
std::string FormulaWriter::atom(const Signature& predicate, const std::string& variable,
                                Argument&& argument) {
  const std::size_t place =
      dice_.percent(50) ? predicate.types.find(variable[0]) : predicate.types.rfind(variable[0]);
  std::vector<std::string> arguments;
  for (const char type : predicate.types) {
    arguments.push_back(arguments.size() == place ? variable : argument(type));
  }
  return predicate.name + "(" + join(arguments, ", ") + ")";
}

std::string FormulaWriter::head(const Signature& predicate) {
  return atom(predicate, "", [&](char type) { return term(type, dice_.percent(12) ? 1 : 0); });
}

std::string FormulaWriter::binding_fact() {
  return atom(dice_.pick(lexicon_.facts), "", [&](char type) -> std::string {
    const bool is_first = std::ranges::none_of(
        scope_, [&](const Name& variable) { return variable.name[0] == type; });
    if (dice_.percent(12)) return "_";
    if (scope_.size() < kEnoughVariables && (is_first || dice_.percent(50))) return declare(type);
    return is_first ? "_" : variable_or_constant(type);
  });
}

std::string FormulaWriter::fact(const std::string& variable) {
  return atom(with_column(lexicon_.facts, variable[0]), variable, [&](char type) -> std::string {
    if (dice_.percent(type == kInt ? 25 : 50)) return "_";
    return term(type, variable.empty() && type == kInt && dice_.percent(15) ? 1 : 0);
  });
}

std::string FormulaWriter::hidden_atom(const std::string& variable) {
  return atom(with_column(lexicon_.hidden, variable[0]), variable, [&](char type) {
    const bool is_first =
        std::ranges::none_of(scope_, [&](const Name& other) { return other.name[0] == type; });
    if (scope_.size() < kEnoughVariables && dice_.percent(is_first ? 80 : 15)) {
      return declare(type, true);
    }
    return term(type, dice_.percent(6) ? 1 : 0);
  });
}

// Limits the variable's values.
std::string FormulaWriter::guard(const std::string& variable) {
  if (dice_.percent(85)) return fact(variable);
  return concatenate({"(", fact(variable), " || ", fact(variable), ")"});
}

std::string FormulaWriter::equation() {
  const char type = dice_.pick(std::vector{kInt, kInt, kInt, kDouble, kRole});
  if (lexicon_.has_short_forms && dice_.percent(40)) {
    const std::string values = membership("", type);
    return declare(type) + values;
  }
  const bool aggregates = type != kRole && dice_.percent(50);
  const std::string value = aggregates ? aggregate(type) : term(type, dice_.between(0, 2));
  const std::string variable = declare(type);
  return dice_.percent(80) ? variable + " == " + value : value + " == " + variable;
}

std::string FormulaWriter::comparison() {
  const char type = scope_.empty() ? kInt : dice_.pick(scope_).name[0];
  if (lexicon_.has_short_forms && dice_.percent(30)) {
    const std::string member = term(type, 0);
    return type == kWord && dice_.percent(50) ? member + " matches \"[XY]\""
                                              : membership(member, type);
  }
  if (type == kRole || type == kWord) {
    return concatenate({term(type, 0), dice_.pick({" == ", " != ", " != "}), term(type, 0)});
  }
  const std::string left = dice_.percent(20) ? aggregate(type) : term(type, dice_.between(0, 1));
  return concatenate({left, " ", relation(), " ", term(type, dice_.percent(20) ? 1 : 0)});
}

std::string FormulaWriter::connect(std::string left, std::string right) {
  if (dice_.percent(50)) std::swap(left, right);
  return "(" + left + dice_.pick({" & ", " & ", " || ", " => ", " => ", " <=> "}) + right + ")";
}

// A formula with no hidden atom, which binds nothing.
std::string FormulaWriter::test(int depth) {
  switch (dice_.below(depth > 0 ? 7 : 3)) {
    case 0:
      return fact();
    case 1:
      return "!" + fact();
    case 2:
      return comparison();
    case 3:
      return "!(" + test(depth - 1) + ")";
    case 4:
      return quantified_test(depth);
    default:
      const std::string left = test(depth - 1);
      return connect(left, test(depth - 1));
  }
}

std::string FormulaWriter::quantified_test(int depth) {
  const std::string variable = declare(dice_.pick(std::vector{kInt, kInt, kRole, kWord}));
  const bool is_forall = dice_.percent(50);
  std::string body = guard(variable);
  if ((is_forall && variable[0] == kInt) || dice_.percent(75))
    body += (is_forall ? " => " : " & ") + test(depth - 1);
  forget(variable);
  return (is_forall ? "(forall " : "(exists ") + bind_locally(variable) + ": " + body + ")";
}

std::string FormulaWriter::condition(const std::string& types) {
  std::vector<std::string> parts;
  for (const char type : types) parts.push_back(guard(declare(type)));
  for (int count = dice_.between(types.empty() ? 1 : 0, types.empty() ? 2 : 1); count > 0;
       --count) {
    parts.push_back(binding_fact());
  }
  if (dice_.percent(20)) parts.push_back(equation());
  if (dice_.percent(40)) parts.push_back(test(dice_.between(0, 2)));
  if (!lexicon_.weights.empty() && dice_.percent(8)) {
    const std::string weight = head(dice_.pick(lexicon_.weights));
    parts.push_back(dice_.pick({"undefined(", "!undefined("}) + weight + ")");
  }
  for (Name& variable : scope_) variable.is_used = false;
  dice_.shuffle(parts);
  return join(parts, " & ");
}

std::string FormulaWriter::formula(int depth) {
  if (depth == 0) return concatenate({dice_.pick({"", "", "", "!"}), hidden_atom()});
  if (dice_.percent(10)) return "!(" + formula(depth - 1) + ")";
  if (dice_.percent(40)) return quantified_formula(depth);
  const std::string left = formula(depth - 1);
  return connect(left, dice_.percent(15) ? test(1) : formula(dice_.between(0, depth - 1)));
}

std::string FormulaWriter::quantified_formula(int depth) {
  std::string types = dice_.pick(lexicon_.hidden).types;
  if (types.empty()) types = kRole;
  const bool is_guarded = dice_.percent(50);
  std::vector<std::string> variables;
  std::vector<std::string> declared;
  std::string body;
  const std::string word = dice_.pick({"exists", "forall", "", ""});
  do {
    variables.push_back(declare(types[dice_.below(types.size())], !is_guarded));
    declared.push_back(bind_locally(variables.back()));
    const std::string sign = dice_.pick({"", "", "", "!"});
    const std::string literal = sign + hidden_atom(variables.back());
    body = body.empty() ? literal : connect(body, literal);
  } while (variables.size() < 2 && dice_.percent(12));
  if (depth > 1 || dice_.percent(25)) body = connect(body, formula(depth - 1));
  for (const std::string& variable : variables) {
    if (is_guarded) body = concatenate({guard(variable), word == "forall" ? " => " : " & ", body});
    forget(variable);
  }
  const std::string inside = join(declared, ", ") + ": " + body;
  if (!word.empty()) return "(" + word + " " + inside + ")";
  const std::string bound =
      dice_.percent(80) ? dice_.pick({"0", "1", "1", "1", "2"}) : term(kInt, dice_.between(0, 1));
  return "(|" + inside + "| " + relation() + " " + bound + ")";
}

}  // namespace kumiko::reference

#include "workbench/editor/names.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "base/text.h"
#include "formulas/descriptions.h"
#include "formulas/functions.h"
#include "workbench/editor/keywords.h"

namespace kumiko::editor {
namespace {

using Kind = Meaning::Kind;

// A list of words may be thousands of rules for one predicate.
constexpr std::size_t kMostDefinitions = 100;

Kind kind_of(Declaration::Kind declared) {
  constexpr std::array kKinds{Kind::predicate, Kind::predicate, Kind::weight, Kind::type,
                              Kind::constant,  Kind::constant,  Kind::label};
  return kKinds[static_cast<std::size_t>(declared)];
}

// The start of a statement, for a name that has no types to show.
std::string excerpt_of(std::string_view statement) {
  std::size_t size = 200;
  if (statement.size() <= size) return std::string(statement);
  while (continues_character(statement[size])) --size;
  return std::string(statement.substr(0, size)) + " ...";
}

std::string signature_of(const std::string& name, const std::vector<TypeId>& types,
                         const Program& program) {
  std::vector<std::string_view> names;
  names.reserve(types.size());
  for (const TypeId type : types) names.emplace_back(program.types[type].name);
  return fmt::format("{}({})", name, fmt::join(names, ", "));
}

bool holds_location(Location outer, Location inner) {
  return outer.file == inner.file && outer.begin <= inner.begin && inner.end <= outer.end;
}

}  // namespace

Names::Names(const CheckedFile& checked)
    : checked_(checked),
      tokens_(pml::tokenize(checked.text(), checked.file)),
      statements_(statements_of(tokens_)) {
  if (checked.task != nullptr) facts_ = checked.task->supplied();
  add_declared();
  add_compiled();
  add_built_in();
}

Meaning& Names::entry(Kind kind, std::string_view name) {
  const auto [place, is_new] = places_.try_emplace({kind, std::string(name)}, meanings_.size());
  if (is_new) meanings_.push_back({kind, std::string(name)});
  return meanings_[place->second];
}

const Meaning* Names::find(Kind kind, std::string_view name) const {
  const auto place = places_.find({kind, std::string(name)});
  return place == places_.end() ? nullptr : &meanings_[place->second];
}

// `hidden: role;` is where a predicate comes from only if nothing else declares it.
void Names::add_declared() {
  const Sources& sources = checked_.program.sources;
  std::vector<Declaration> declarations = declarations_in(sources);
  const auto is_listing = [](const Declaration& one) {
    return one.kind == Declaration::Kind::listing;
  };
  std::ranges::stable_partition(declarations, std::not_fn(is_listing));
  for (const Declaration& declared : declarations) {
    Meaning& meaning = entry(kind_of(declared.kind), declared.name);
    const bool is_first = meaning.definitions.empty();
    if (is_first || (!is_listing(declared) && meaning.definitions.size() < kMostDefinitions)) {
      meaning.definitions.push_back(declared.location);
    }
    if (!is_first) continue;
    meaning.signature = excerpt_of(sources.text(declared.statement));
    if (declared.kind == Declaration::Kind::constant) continue;  // The comment is on its type.
    meaning.description = comment_at(sources, declared.statement);
  }
}

void Names::add_compiled() {
  const Program& program = checked_.program;
  for (const SuppliedPredicate& fact : facts_) {
    const std::optional<PredicateId> id = program.find_predicate(fact.name);
    if (id && !program.predicates[*id].supplied) continue;
    Meaning& meaning = entry(Kind::predicate, fact.name);
    meaning.signature =
        fmt::format("{}({}): {}", fact.name, fmt::join(fact.types, ", "), name_of(fact.kind));
    meaning.description = fmt::format("{}\nFor example {}", fact.description, fact.example);
    meaning.is_from_task = true;
  }
  for (const Predicate& predicate : program.predicates) {
    Meaning& meaning = entry(Kind::predicate, predicate.name);
    meaning.signature = fmt::format(
        "{}: {}", signature_of(predicate.name, predicate.types, program), name_of(predicate.kind));
    if (meaning.definitions.empty() && !predicate.supplied)
      meaning.definitions = {predicate.location};
  }
  for (const Weight& weight : program.weights) {
    // The weight of a feature has a name that no file spells.
    if (!weight.declared && !program.sources.text(weight.location).starts_with(weight.name))
      continue;
    Meaning& meaning = entry(Kind::weight, weight.name);
    meaning.signature = signature_of(weight.name, weight.types, program) + ": weight";
    if (meaning.definitions.empty()) meaning.definitions = {weight.location};
  }
  for (const Type& type : program.types) {
    if (type.inferred || find(Kind::type, type.name) != nullptr) continue;
    entry(Kind::type, type.name).signature = "type " + type.name;
  }
}

void Names::add_built_in() {
  for (const pml::Function& function : pml::kFunctions) {
    const std::string_view arguments = function.takes_more  ? "bound, ..., value"
                                       : function.arity > 1 ? "a, b"
                                                            : "a";
    entry(Kind::function, function.name).signature =
        fmt::format("{}({})", function.name, arguments);
  }
  for (const pml::NamedTextFunction& function : pml::kTextFunctions) {
    entry(Kind::function, function.name).signature = function.example;
  }
  for (const Keyword& keyword : kKeywordNotes) {
    Meaning& meaning = entry(Kind::keyword, keyword.word);
    meaning.signature = keyword.example;
    meaning.description = keyword.description;
  }
}

Tokens Names::statement_at(std::size_t offset) const {
  const auto after = std::ranges::upper_bound(
      statements_, offset, {},
      [](Tokens statement) -> std::size_t { return statement[0].location.begin; });
  if (after == statements_.begin()) return {};
  const Tokens statement = *std::prev(after);
  const auto count = [&](std::string_view text) {
    return std::ranges::count(statement, text, &pml::Token::text);
  };
  const bool is_finished = count("{") <= count("}") &&
                           (statement.back().text == ";" ||
                            (statement.back().text == "}" && statement[0].text == "features"));
  return is_finished && offset >= statement.back().location.end ? Tokens() : statement;
}

const pml::Token* Names::word_at(std::size_t offset) const {
  auto token = std::ranges::lower_bound(
      tokens_, offset, {}, [](const pml::Token& one) -> std::size_t { return one.location.end; });
  for (; token != tokens_.end() && token->location.begin <= offset; ++token) {
    if (is_word(*token) || token->kind == pml::Token::Kind::string) return &*token;
  }
  return nullptr;
}

std::optional<Meaning> Names::meaning_of(const pml::Token& token) const {
  const Tokens statement = statement_at(token.location.begin);
  if (statement.empty()) return std::nullopt;
  const std::string_view keyword = statement[0].text;
  const auto first_of = [&](std::initializer_list<Kind> kinds) -> std::optional<Meaning> {
    for (const Kind kind : kinds) {
      if (const Meaning* meaning = find(kind, bare_text(token))) return *meaning;
    }
    return std::nullopt;
  };
  if (&token == statement.data()) return first_of({Kind::keyword});
  if (keyword == "include") return included_file(token);
  if (keyword == "without") return first_of({Kind::label, Kind::weight});
  if (token.kind == pml::Token::Kind::string) return first_of({Kind::constant});
  const bool has_formulas =
      is_one_of(keyword, "factor", "gold", "features", "define", "domain", "stage");
  const std::string_view before = (&token - 1)->text;
  const std::string_view after = (&token + 1)->text;
  if (has_formulas && before == keyword && is_one_of(after, ":", "[", "for"))
    return first_of({Kind::label});
  if (token.kind == pml::Token::Kind::capitalised) {
    // In a formula, a type stands only before a variable.
    const bool is_type = has_formulas ? (&token + 1)->kind == pml::Token::Kind::name &&
                                            !is_one_of(after, "add", "if")
                                      : keyword != "type" || before == keyword;
    return is_type ? first_of({Kind::type, Kind::constant})
                   : first_of({Kind::constant, Kind::type});
  }
  if (keyword == "weight" || (before == "*" && find(Kind::weight, token.text) != nullptr)) {
    return first_of({Kind::weight});
  }
  if (is_call(token) || !has_formulas || before == "like" || after == "acyclic") {
    return first_of({Kind::predicate, Kind::weight, Kind::function, Kind::keyword});
  }
  if (std::optional<Meaning> found = variable(token, statement)) return found;
  return first_of({Kind::weight, Kind::keyword});
}

std::optional<Meaning> Names::included_file(const pml::Token& name) const {
  const std::vector<SourceFile>& files = checked_.program.sources.files;
  const std::vector<Location> includes = pml::find_includes(checked_.text(), checked_.file);
  const std::size_t at =
      std::ranges::find(includes, name.location.begin, &Location::begin) - includes.begin();
  if (!checked_.is_loaded || at >= files[checked_.file].includes.size()) return std::nullopt;
  const Location start{files[checked_.file].includes[at]};
  return Meaning{Kind::file,
                 std::string(name.text),
                 files[start.file].name,
                 comment_at(checked_.program.sources, start),
                 {start}};
}

// Quantifiers may use a name again, so the nearest variable that starts before it is meant. Each
// line of a block of features is a statement of its own, which shares the block's condition.
std::optional<Meaning> Names::variable(const pml::Token& name, Tokens statement) const {
  const Program& program = checked_.program;
  const Location whole{checked_.file, statement[0].location.begin, statement.back().location.end};
  const Variable* best = nullptr;
  const auto rank = [&](const Variable& one) {
    return one.location.begin <= name.location.begin ? one.location.begin + 1 : 0;
  };
  const auto look_in = [&](const Statement& compiled) {
    if (!holds_location(whole, compiled.location)) return;
    for (const Variable& one : compiled.variables) {
      if (one.name == name.text && (best == nullptr || rank(one) > rank(*best))) best = &one;
    }
  };
  std::ranges::for_each(program.factors, look_in);
  std::ranges::for_each(program.domains, look_in);
  std::ranges::for_each(program.stages, look_in);
  for (const Stratum& stratum : program.defines) std::ranges::for_each(stratum.rules, look_in);
  if (best == nullptr) return std::nullopt;
  return Meaning{.kind = Kind::variable,
                 .name = best->name,
                 .signature = fmt::format("{} {}", program.types[best->type].name, best->name),
                 .definitions = {best->location}};
}

const Type* Names::type_of_argument(std::string_view name, std::size_t argument) const {
  const Program& program = checked_.program;
  std::span<const TypeId> types;
  if (const std::optional<WeightId> id = program.find_weight(name))
    types = program.weights[*id].types;
  if (const auto id = program.find_predicate(name)) types = program.predicates[*id].types;
  if (argument < types.size()) return &program.types[types[argument]];
  const auto fact = std::ranges::find(facts_, name, &SuppliedPredicate::name);
  if (fact == facts_.end() || argument >= fact->types.size()) return nullptr;
  const std::optional<TypeId> type = program.find_type(fact->types[argument]);
  return type ? &program.types[*type] : nullptr;
}

std::string list_facts_of(const Task& task) {
  std::string text =
      fmt::format("// The facts of the task {}, which kumiko works out itself.\n\n", task.name());
  for (const SuppliedPredicate& fact : task.supplied()) {
    text += fmt::format("predicate {}: {};  // {}. For example {}\n", fact.name,
                        fmt::join(fact.types, " x "), fact.description, fact.example);
  }
  return text;
}

}  // namespace kumiko::editor

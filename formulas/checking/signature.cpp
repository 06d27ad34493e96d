#include "formulas/checking/signature.h"

#include <algorithm>
#include <limits>
#include <ranges>

#include "formulas/program_limits.h"

namespace kumiko::pml {
namespace {

constexpr TypeId kToBeInferred = std::numeric_limits<TypeId>::max();

std::optional<PredicateKind> listed_kind(std::string_view keyword) {
  if (keyword == "observed") return PredicateKind::observed;
  if (keyword == "global") return PredicateKind::global;
  if (keyword == "hidden" || keyword == "auxiliary") return PredicateKind::hidden;
  if (keyword == "latent") return PredicateKind::latent;
  return std::nullopt;
}

// Whether a table of one type can be read as a table of the other.
bool is_same_shape(TypeId declared, const std::string& supplied) {
  if (supplied == "Int") return declared == kIntType;
  return supplied == "Double" ? declared == kDoubleType : is_symbolic(declared);
}

}  // namespace

Signature::Signature(Program& program, const Reading& reading, const CompileOptions& options,
                     TypeSolver& solver, Diagnostics& errors)
    : program_(program), reading_(reading), solver_(solver), errors_(errors) {
  for (const SuppliedPredicate& one : options.supplied) supplied_.emplace(one.name, &one);
  for (const Node& statement : reading.statements) {
    if (statement.text == "type") declare_type(statement);
    yield_to_own_predicates(statement);
    for (const Node& part : statement.children) {
      if (part.kind == Node::Kind::score) continue;
      part.walk([&](const Node& node) {
        if (node.kind == Node::Kind::call) first_calls_.try_emplace(node.text, &node);
      });
    }
  }
  for (const Node& statement : reading.statements) {
    if (statement.text == "predicate") declare_predicate(statement);
    if (statement.text == "weight") declare_weight(statement);
  }
  const auto latest_first = std::views::reverse(reading.statements);
  const auto columns = std::ranges::find(latest_first, "columns", &Node::text);
  if (columns != latest_first.end()) declare_token_columns(*columns);
  for (const Node& statement : reading.statements) {
    if (!listed_kind(statement.text)) continue;
    for (const Node& name : statement.children) declare_kind(name, statement.text);
  }
  for (const Node& statement : reading.statements) {
    if (statement.text == "define") declare_defined(*statement.part(Node::Kind::call));
  }
  for (const Node& statement : reading.statements) {
    if (statement.text != "layer") continue;
    for (const Node& name : statement.children) declare_layer(name);
  }
  if (columns != latest_first.end()) check_token_columns(*columns);
  for (const std::string& name : options.read_by_task) {
    const auto found = predicates_.find(name);
    if (found == predicates_.end()) continue;
    Predicate& predicate = program_.predicates[found->second];
    predicate.used = predicate.kind == PredicateKind::defined;
  }
  rewind();
}

void Signature::yield_to_own_predicates(const Node& statement) {
  if (statement.text == "define") supplied_.erase(statement.part(Node::Kind::call)->text);
  const bool is_layer = statement.text == "layer";
  if (!is_layer && statement.text != "predicate" && !listed_kind(statement.text)) return;
  for (const Node& name : statement.children) {
    const auto found = supplied_.find(name.text);
    if (found != supplied_.end() && (is_layer || found->second->yields)) supplied_.erase(found);
  }
}

void Signature::declare_token_columns(const Node& statement) {
  TokenColumns& columns = program_.columns;
  columns.location = statement.location;
  columns.last_takes_rest = statement.part(Node::Kind::ellipsis) != nullptr;
  for (const Node& name : statement.children) {
    if (name.kind == Node::Kind::wildcard) columns.predicates.emplace_back();
    if (name.kind != Node::Kind::name) continue;
    if (!predicates_.contains(name.text)) {
      add(Predicate{.name = std::string(name.text),
                    .types = {kIntType, kToBeInferred},
                    .location = name.location,
                    .declared = true},
          name.text);
    }
    columns.predicates.emplace_back(predicates_.at(name.text));
  }
}

void Signature::check_token_columns(const Node& statement) {
  for (const Node& name : statement.children) {
    if (name.kind != Node::Kind::name) continue;
    const Predicate& predicate = program_.predicates[predicates_.at(name.text)];
    if (predicate.types.size() != 2 || predicate.types[0] != kIntType) {
      errors_.add(name.location, Code::wrong_type,
                  "a column's predicate holds a token's number and a value; declare it as "
                  "'predicate {}: Int x Value;'",
                  name.text);
    } else if (predicate.kind != PredicateKind::observed &&
               predicate.kind != PredicateKind::hidden) {
      errors_.add(name.location, Code::conflicting_declaration,
                  "a column is observed or hidden, so '{}' cannot be defined, global or latent",
                  name.text);
    }
  }
}

void Signature::declare_layer(const Node& name) {
  const auto found = predicates_.find(name.text);
  Predicate* const predicate =
      found == predicates_.end() ? nullptr : &program_.predicates[found->second];
  if (predicate == nullptr || !predicate->declared || predicate->types.size() != 3 ||
      predicate->types[0] != kIntType || predicate->types[1] != kIntType ||
      !program_.types[predicate->types[2]].closed) {
    if (reading_.is_incomplete) return;
    return errors_.add(name.location, Code::wrong_type,
                       "a layer joins two phrases by a relation of a closed type; write "
                       "'predicate {}: Int x Int x Kind;' and list the relations in 'type Kind'",
                       name.text);
  }
  if (predicate->kind != PredicateKind::observed && predicate->kind != PredicateKind::hidden) {
    return errors_.add(name.location, Code::conflicting_declaration,
                       "a layer is either hidden or read from the document, so '{}' cannot be "
                       "defined, global or latent",
                       name.text);
  }
  predicate->layer = true;
  predicate->supplied = predicate->kind == PredicateKind::observed;
}

TypeId Signature::type(std::string_view name) {
  const auto [found, is_new] = types_.try_emplace(name, program_.types.size());
  if (is_new) program_.types.push_back({.name = std::string(name)});
  return found->second;
}

std::optional<Value> Signature::constant(TypeId type, std::string_view text) {
  if (program_.types[type].closed && !constants_[type].contains(text)) return std::nullopt;
  return add_constant(type, text);
}

Value Signature::add_constant(TypeId type, std::string_view text) {
  constants_.resize(program_.types.size());
  std::vector<std::string>& constants = program_.types[type].constants;
  const auto [found, is_new] = constants_[type].try_emplace(text, constants.size());
  if (is_new) constants.emplace_back(text);
  return found->second;
}

void Signature::declare_type(const Node& statement) {
  const Node& name = statement.children[0];
  const bool is_new = !types_.contains(name.text);
  const TypeId id = type(name.text);
  if (!is_symbolic(id)) {
    return errors_.add(name.location, Code::conflicting_declaration,
                       "'{}' is built in; choose another name", name.text);
  }
  bool& closed = program_.types[id].closed;
  closed = (is_new || closed) && !statement.part(Node::Kind::ellipsis) &&
           !reading_.unsure.contains(name.text);
  for (const Node& constant : std::span(statement.children).subspan(1)) {
    if (constant.kind != Node::Kind::ellipsis) add_constant(id, constant_text(constant));
  }
}

std::vector<TypeId> Signature::column_types(std::span<const Node> names) {
  std::vector<TypeId> types;
  for (const Node& name : names) types.push_back(type(name.text));
  return types;
}

void Signature::declare_predicate(const Node& statement) {
  const Node& name = statement.children[0];
  Predicate predicate{.name = std::string(name.text), .location = name.location, .declared = true};
  if (const Node* columns = statement.part(Node::Kind::columns)) {
    predicate.types = column_types(columns->children);
  }
  if (const auto found = predicates_.find(name.text); found != predicates_.end()) {
    const Predicate& first = program_.predicates[found->second];
    if (first.types == predicate.types) return;
    return errors_.add(name.location, Code::conflicting_declaration,
                       "'{}' was declared with other types at {}; rename one", name.text,
                       errors_.place(first.location));
  }
  if (const auto found = supplied_.find(name.text); found != supplied_.end()) {
    accept_supplied(predicate, *found->second);
  }
  add(std::move(predicate), name.text);
}

void Signature::accept_supplied(Predicate& predicate, const SuppliedPredicate& supplied) {
  predicate.supplied = true;
  predicate.kind = supplied.kind;
  if (std::ranges::equal(predicate.types, supplied.types, is_same_shape)) return;
  std::string types;
  for (const std::string& name : supplied.types) types += (types.empty() ? "" : " x ") + name;
  errors_.add(predicate.location, Code::conflicting_declaration,
              "the task supplies '{}' as {}; remove this declaration, or choose another name",
              predicate.name, types);
}

void Signature::declare_weight(const Node& statement) {
  const Node& name = statement.children[0];
  std::span<const Node> columns = statement.part(Node::Kind::columns)->children;
  const Node* result = statement.part(Node::Kind::capitalised);
  if (result == nullptr && columns.size() == 1 && columns[0].text == "Double") {
    columns = {};
  } else if (result == nullptr || result->text != "Double") {
    errors_.add((result != nullptr ? *result : columns.back()).location, Code::wrong_type,
                "a weight's value is a Double; end the declaration with '-> Double'");
  }
  Weight weight{.name = std::string(name.text),
                .types = column_types(columns),
                .location = name.location,
                .declared = true};
  if (const Node* sign = statement.part(Node::Kind::sign)) {
    weight.sign = sign->text == "+" ? Sign::non_negative : Sign::non_positive;
  }
  if (const auto found = weights_.find(name.text); found != weights_.end()) {
    const Weight& last = program_.weights[found->second];
    if (last.types == weight.types && last.sign == weight.sign) {
      declarations_[&statement] = found->second;
      return;
    }
    // As in thebeast, this is another weight. No formula can spell its name.
    weight.name += fmt::format("{}{}", kRedeclaredMark, ++redeclarations_[name.text] + 1);
  }
  declarations_[&statement] = add(std::move(weight), name.text);
}

void Signature::reach(const Node& weight_declaration) {
  weights_[weight_declaration.children[0].text] = declarations_.at(&weight_declaration);
}

void Signature::rewind() {
  for (const Node& statement : std::views::reverse(reading_.statements)) {
    if (statement.text == "weight") reach(statement);
  }
}

void Signature::declare_kind(const Node& name, std::string_view keyword) {
  const std::optional<PredicateId> id = find_or_infer(name.text);
  if (!id) {
    if (reading_.unsure.contains(name.text) || reading_.removed.contains(name.text) ||
        reading_.is_incomplete) {
      return;
    }
    const auto names = [&] {
      std::vector<std::string_view> all = names_of(program_.predicates)();
      for (const auto& call : first_calls_) all.push_back(call.first);
      std::ranges::sort(all);
      return all;
    };
    return errors_.add(name.location, Code::unknown_name, "'{}' is neither declared nor used{}",
                       name.text,
                       errors_.suggest(name.text, names, "; use it in a formula, or remove it"));
  }
  Predicate& predicate = program_.predicates[*id];
  const PredicateKind kind = *listed_kind(keyword);
  const auto [first, is_new] = kind_listings_.try_emplace(name.text, &name);
  if (!is_new && predicate.kind != kind) {
    return errors_.add(name.location, Code::conflicting_declaration,
                       "'{}' cannot be {}, as it has another kind at {}; keep one", name.text,
                       keyword, errors_.place(first->second->location));
  }
  if (predicate.kind == PredicateKind::label && kind < PredicateKind::hidden) {
    return errors_.add(name.location, Code::conflicting_declaration,
                       "'{}' is one of the task's gold labels, so it cannot be {}; remove it here",
                       name.text, keyword);
  }
  predicate.kind = kind;
  predicate.auxiliary = predicate.auxiliary || keyword == "auxiliary";
}

void Signature::declare_defined(const Node& head) {
  const PredicateId id = *find_or_infer(head.text);
  if (const auto listing = kind_listings_.find(head.text); listing != kind_listings_.end()) {
    const bool unknown = program_.predicates[id].is_unknown();
    return errors_.add(
        head.location, Code::conflicting_declaration,
        "'{}' is listed at {}, so it cannot also be defined; {}", head.text,
        errors_.place(listing->second->location),
        unknown ? "use 'domain' to say which of its atoms exist" : "remove it from that list");
  }
  program_.predicates[id].kind = PredicateKind::defined;
}

std::optional<PredicateId> Signature::find_or_infer(std::string_view name) {
  if (const auto found = predicates_.find(name); found != predicates_.end()) return found->second;
  const auto call = first_calls_.find(name);
  const auto supplied = supplied_.find(name);
  Predicate predicate{.name = std::string(name), .location = kNowhere};
  if (call != first_calls_.end()) predicate.location = call->second->first_token();
  const bool is_own = supplied == supplied_.end() ||
                      (supplied->second->yields && call != first_calls_.end() &&
                       call->second->children.size() != supplied->second->types.size());
  if (!is_own) {
    for (const std::string& column : supplied->second->types) {
      predicate.types.push_back(type(column));
    }
    accept_supplied(predicate, *supplied->second);
  } else if (call != first_calls_.end()) {
    predicate.types.assign(call->second->children.size(), kToBeInferred);
  } else {
    return std::nullopt;
  }
  return add(std::move(predicate), name);
}

std::optional<PredicateId> Signature::predicate(const Node& use) {
  // An atom inside a weight term was not among the first calls.
  if (use.kind == Node::Kind::call) first_calls_.try_emplace(use.text, &use);
  const std::optional<PredicateId> id = find_or_infer(use.text);
  if (!id) {
    errors_.add(use.first_token(), Code::unknown_name, "'{}' is neither declared nor used{}",
                use.text, errors_.suggest(use.text, names_of(program_.predicates)));
  } else if (const Predicate& found = program_.predicates[*id];
             use.kind == Node::Kind::call &&
             !check_arity(use, found.types.size(), found.supplied ? kNowhere : found.location)) {
    return std::nullopt;
  }
  return id;
}

std::optional<WeightId> Signature::weight(const Node& use) {
  const auto found = weights_.find(use.text);
  if (found == weights_.end()) {
    return add(Weight{.name = std::string(use.text),
                      .types = std::vector<TypeId>(use.children.size(), kToBeInferred),
                      .location = use.first_token()},
               use.text);
  }
  const Weight& weight = program_.weights[found->second];
  if (!check_arity(use, weight.types.size(), weight.location)) return std::nullopt;
  return found->second;
}

std::optional<WeightId> Signature::find_weight(std::string_view name) const {
  const auto found = weights_.find(name);
  return found == weights_.end() ? std::nullopt : std::optional(found->second);
}

bool Signature::is_declared_weight(std::string_view name) const {
  const std::optional<WeightId> id = find_weight(name);
  return id && program_.weights[*id].declared;
}

bool Signature::names_unknown(const Node& expression) const {
  bool found = false;
  expression.walk([&](const Node& node) {
    if (found || node.kind != Node::Kind::call) return;
    const auto id = predicates_.find(node.text);
    found = id != predicates_.end() && program_.predicates[id->second].is_unknown();
  });
  return found;
}

bool Signature::check_arity(const Node& use, std::size_t arity, Location first) {
  if (use.children.size() == arity) return true;
  const std::string where =
      first.file == kNowhere.file ? "in the task" : "at " + errors_.place(first);
  const std::string has =
      fmt::format("'{}' has {} argument{} {}", use.text, arity, arity == 1 ? "" : "s", where);
  const bool is_function = !use.children.empty() && use.children.back().kind == Node::Kind::value &&
                           use.children.back().location.begin == use.location.begin;
  if (is_function) {
    errors_.add(
        use.location, Code::wrong_arguments,
        "{}, and a function leaves out the last, but here it has {}{}", has,
        use.children.size() - 1,
        use.children.size() == arity + 1 ? "; an atom is no term, but can stand after 'if'" : "");
  } else {
    errors_.add(use.location, Code::wrong_arguments, "{}, but {} here", has, use.children.size());
  }
  return false;
}

PredicateId Signature::add(Predicate predicate, std::string_view name) {
  predicate_columns_.push_back(add_columns(name, predicate.types, predicate.location));
  for (const Slot slot : predicate_columns_.back()) solver_.note_predicate_column(slot);
  program_.predicates.push_back(std::move(predicate));
  return predicates_[name] = program_.predicates.size() - 1;
}

WeightId Signature::add(Weight weight, std::string_view name) {
  weight_columns_.push_back(add_columns(name, weight.types, weight.location));
  program_.weights.push_back(std::move(weight));
  return weights_[name] = program_.weights.size() - 1;
}

std::vector<Slot> Signature::add_columns(std::string_view owner, std::span<const TypeId> types,
                                         Location location) {
  if (types.size() > kMaxArity) {
    errors_.add(location, Code::past_limit, "'{}' has {} arguments; the limit is {}", owner,
                types.size(), kMaxArity);
  }
  std::vector<Slot> slots;
  for (const TypeId type : types) {
    slots.push_back(type == kToBeInferred ? solver_.add() : solver_.add(type));
    if (type == kToBeInferred) {
      solver_.offer_name(slots.back(), fmt::format("{:.64}_{}", owner, slots.size()), location);
    }
  }
  return slots;
}

void Signature::finish() {
  const auto resolve = [&](auto& owners, const std::vector<std::vector<Slot>>& columns) {
    for (std::size_t id = 0; id < owners.size(); ++id) {
      std::ranges::transform(columns[id], owners[id].types.begin(),
                             [&](Slot slot) { return *solver_.type(slot); });
    }
  };
  resolve(program_.predicates, predicate_columns_);
  resolve(program_.weights, weight_columns_);
}

}  // namespace kumiko::pml

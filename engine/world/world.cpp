#include "engine/world/world.h"

#include <fmt/ranges.h>

#include <cassert>

namespace kumiko {

World::World(const Program& program, const Vocabulary& vocabulary)
    : program_(&program),
      vocabulary_(&vocabulary),
      own_text_values_(vocabulary.text_values().fresh()) {
  facts_.reserve(program.predicates.size());
  for (const Predicate& predicate : program.predicates) {
    const Table empty(predicate.types.size());
    facts_.push_back({.atoms = empty, .known_true = empty, .known_false = empty});
  }
}

std::optional<Value> World::own_constant(TypeId type, std::string_view text) {
  const std::optional<Value> constant = add_own(type, text);
  if (!constant || !own_text_values_.has_functions()) return constant;
  own_text_values_.catch_up(own_, [this](TypeId made_type, std::string_view made) {
    const std::uint32_t id = (*vocabulary_)[made_type].find(made);
    return id != kNoId ? std::optional<Value>(id) : add_own(made_type, made);
  });
  return constant;
}

std::optional<Value> World::add_own(TypeId type, std::string_view text) {
  if (vocabulary_->is_closed(type)) return std::nullopt;
  own_.resize(vocabulary_->type_count());
  own_from_.resize(vocabulary_->type_count());
  own_from_[type] = (*vocabulary_)[type].size();
  return own_from_[type] + own_[type].intern(text);
}

std::string_view World::text(TypeId type, Value constant) const {
  const Symbols& known = (*vocabulary_)[type];
  const auto id = static_cast<std::size_t>(constant);
  assert(is_symbolic(type) && id < type_size(type));
  return id < known.size() ? known[id] : own_[type][id - known.size()];
}

std::string World::spell(TypeId type, Value value) const {
  if (type == kIntType) return std::to_string(value);
  if (type == kDoubleType) return fmt::format("{}", to_real(value));
  if (program_->types[type].is_numeral(text(type, value))) return std::string(text(type, value));
  return fmt::format("\"{}\"", text(type, value));
}

std::string World::spell_atom(PredicateId predicate, Tuple arguments) const {
  const Predicate& declared = program_->predicates[predicate];
  std::vector<std::string> spelt;
  spelt.reserve(arguments.size());
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    spelt.push_back(spell(declared.types[i], arguments[i]));
  }
  return fmt::format("{}({})", declared.name, fmt::join(spelt, ", "));
}

const PartialLabels* World::find_partial_labels(PredicateId predicate) const {
  const auto found = std::ranges::find(partial_labels, predicate, &PartialLabels::predicate);
  return found == partial_labels.end() ? nullptr : &*found;
}

void World::finish() {
  for (PartialLabels& nodes : partial_labels) {
    nodes.labelled.normalise();
    nodes.given.normalise();
  }
  for (Facts& facts : facts_) {
    for (Table* table : {&facts.atoms, &facts.known_true, &facts.known_false}) {
      if (table->size() > 1) table->normalise();
    }
  }
}

void World::clear() {
  name.clear();
  partial_labels.clear();
  for (Facts& facts : facts_) {
    for (Table* table : {&facts.atoms, &facts.known_true, &facts.known_false}) table->clear();
    facts.listed = facts.given = false;
  }
  for (Symbols& symbols : own_) symbols.clear();
  own_text_values_.clear();
}

void World::move_constants_to(Vocabulary& vocabulary) {
  std::vector<std::vector<Value>> renumbered(own_.size());
  for (TypeId type = 0; type < own_.size(); ++type) {
    for (std::size_t id = 0; id < own_[type].size(); ++id) {
      renumbered[type].push_back(*vocabulary.intern(type, own_[type][id]));
    }
  }
  const auto renumber = [&](Table& table, const std::vector<TypeId>& types) {
    const std::span<Value> cells = table.cells();
    for (std::size_t column = 0; column < types.size(); ++column) {
      const std::vector<Value>& numbers = renumbered[types[column]];
      if (numbers.empty()) continue;
      const auto first = static_cast<Value>(own_from_[types[column]]);
      for (std::size_t at = column; at < cells.size(); at += types.size()) {
        if (cells[at] >= first) cells[at] = numbers[cells[at] - first];
      }
    }
  };
  for (PredicateId id = 0; id < facts_.size() && !own_.empty(); ++id) {
    for (Table* table : {&facts_[id].atoms, &facts_[id].known_true, &facts_[id].known_false}) {
      renumber(*table, program_->predicates[id].types);
    }
  }
  for (PartialLabels& nodes : partial_labels) {
    for (Table* table : {&nodes.labelled, &nodes.given}) {
      if (!own_.empty()) renumber(*table, {program_->predicates[nodes.predicate].types[0]});
    }
  }
  own_ = std::vector<Symbols>();
  own_text_values_ = own_text_values_.fresh();
  vocabulary_ = &vocabulary;
  finish();
}

}  // namespace kumiko

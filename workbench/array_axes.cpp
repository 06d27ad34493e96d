#include "workbench/array_axes.h"

#include <fmt/ranges.h>

#include "engine/ground/logic.h"
#include "engine/learn/parallel.h"
#include "engine/solve/disjoint_sets.h"
#include "formulas/diagnostics.h"
#include "formulas/spelling.h"
#include "formulas/walk.h"

namespace kumiko {
namespace {

constexpr std::size_t kChunksPerThread = 8;

PredicateId predicate_named(const Program& program, const std::string& name) {
  if (const std::optional<PredicateId> id = program.find_predicate(name)) return *id;
  const std::vector<std::string_view> names = pml::names_of(program.predicates)();
  throw UsageError(
      fmt::format("the model has no predicate '{}'{}", name, did_you_mean(name, names)));
}

PredicateId hidden_named(const Program& program, const std::string& name) {
  const PredicateId id = predicate_named(program, name);
  if (program.predicates[id].is_unknown()) return id;
  throw UsageError(fmt::format("'{}' is not hidden, so there is nothing to decode", name));
}

bool holds_reals(const Predicate& predicate) {
  return !predicate.is_unknown() && !predicate.types.empty() &&
         predicate.types.back() == kDoubleType;
}

std::span<const TypeId> axes_of(const Predicate& predicate) {
  return std::span(predicate.types)
      .first(predicate.types.size() - (holds_reals(predicate) ? 1 : 0));
}

std::span<const TypeId> checked_axes(const Program& program, PredicateId id) {
  const Predicate& predicate = program.predicates[id];
  for (const TypeId type : axes_of(predicate)) {
    if (type == kIntType || (is_symbolic(type) && program.types[type].closed)) continue;
    throw UsageError(fmt::format(
        "'{}' cannot be an array, as an axis is Int or a closed type, and {} is neither",
        predicate.name, program.types[type].name));
  }
  return axes_of(predicate);
}

// The first array that has a batch sets `worlds`. Without any, none counts as shared.
FactArray fact_array(const Program& program, const InputArray& array, bool may_be_shared,
                     std::optional<std::size_t>& worlds) {
  const PredicateId id = predicate_named(program, array.predicate);
  if (program.predicates[id].kind != PredicateKind::observed) {
    throw UsageError(fmt::format("'{}' is not observed, so it takes no array", array.predicate));
  }
  const std::span<const TypeId> axes = checked_axes(program, id);
  const bool is_shared = may_be_shared && array.shape.size() == axes.size();
  bool fits = is_shared || (array.shape.size() == axes.size() + 1 &&
                            array.shape[0] == worlds.value_or(array.shape[0]));
  const std::span lengths = std::span(array.shape).last(fits ? axes.size() : 0);
  std::vector<std::string> wanted{worlds ? std::to_string(*worlds) : "batch"};
  for (const TypeId type : axes) {
    const std::size_t constants = program.types[type].constants.size();
    fits = fits && (type == kIntType || lengths[wanted.size() - 1] == constants);
    wanted.push_back(type == kIntType ? "any" : std::to_string(constants));
  }
  if (!fits) {
    throw UsageError(fmt::format("the array for '{}' has the shape ({}), but needs ({})",
                                 array.predicate, fmt::join(array.shape, ", "),
                                 fmt::join(wanted, ", ")));
  }
  if (!is_shared) worlds = array.shape[0];
  return {{id, {lengths.begin(), lengths.end()}},
          holds_reals(program.predicates[id]),
          is_shared,
          array.elements};
}

void refuse_missing_facts(const LoadedModel& model, const std::vector<FactArray>& inputs) {
  if (!model.settings.given.empty() || !model.trained_given.empty()) {
    throw UsageError("a model with " + option("given") +
                     " needs labels, which arrays cannot supply");
  }
  for (PredicateId id = 0; id < model.program().predicates.size(); ++id) {
    const Predicate& predicate = model.program().predicates[id];
    if (!predicate.used) continue;
    if (predicate.kind == PredicateKind::observed &&
        std::ranges::count(inputs, id, &FactArray::predicate) == 0) {
      throw UsageError(
          fmt::format("the formulas read '{}', and there is no array for it", predicate.name));
    }
    if (predicate.kind == PredicateKind::global && !model.model->globals[id].listed) {
      throw UsageError(fmt::format("the formulas read '{}', and {} has no table for it",
                                   predicate.name, option("global")));
    }
  }
}

// Which Int arguments of predicates range over the same things.
class ArgumentLinks {
 public:
  enum class Closeness : std::uint8_t { by_domain, by_variable, at_all, not_at_all };

  ArgumentLinks(const Program& program, PredicateId hidden, std::size_t argument) {
    for (const Predicate& predicate : program.predicates) {
      firsts_.push_back(closeness_.size());
      closeness_.resize(closeness_.size() + predicate.types.size(), Closeness::not_at_all);
    }
    own_ = firsts_[hidden] + argument;
    sets_.reset(closeness_.size() + kMaxVariables);
    for (const Rule& rule : program.domains)
      link(rule, &rule, rule.predicate == hidden ? Closeness::by_domain : Closeness::by_variable);
    for (const Factor& factor : program.factors) link(factor, nullptr, Closeness::by_variable);
    for (const Stratum& stratum : program.defines) {
      for (const Rule& rule : stratum.rules) link(rule, &rule, Closeness::by_variable);
    }
  }

  Closeness of(PredicateId predicate, std::size_t argument) {
    const std::uint32_t place = firsts_[predicate] + argument;
    const bool is_linked = sets_.root(place) == sets_.root(own_);
    return std::min(closeness_[place], is_linked ? Closeness::at_all : Closeness::not_at_all);
  }

 private:
  // Of a term such as `i` or `i + 1`.
  static std::optional<VariableId> only_variable(const Term& term) {
    const VariableSet variables = free_variables(term);
    if (term.type != kIntType || variables.count() != 1 || term.is_aggregate()) return std::nullopt;
    return members(variables)[0];
  }

  template <class Part>
  void link(const Part& statement, const Rule* head, Closeness closeness) {
    // Variables follow the arguments in `sets_`. A set's least item is its root, so none of these
    // stays in the way of the next statement.
    const std::uint32_t first_variable = closeness_.size();
    for (std::uint32_t id = 0; id < statement.variables.size(); ++id)
      sets_.attach(first_variable + id, first_variable + id);
    std::vector<std::pair<std::uint32_t, Value>> whole;  // Arguments that are just a variable.
    const auto link_atom = [&](PredicateId predicate, std::span<const Term> terms) {
      for (std::uint32_t i = 0; i < terms.size(); ++i) {
        const std::optional<VariableId> id = only_variable(terms[i]);
        if (id) sets_.join(firsts_[predicate] + i, first_variable + *id);
        if (id && terms[i].operands.empty()) whole.emplace_back(firsts_[predicate] + i, *id);
      }
    };
    if (head != nullptr) link_atom(head->predicate, head->head);
    for_each_formula(statement, [&](const Formula& part) {
      if (part.kind == Formula::Kind::atom) link_atom(part.predicate, part.terms);
      if (part.kind == Formula::Kind::acyclic)
        sets_.join(firsts_[part.predicate], firsts_[part.predicate] + 1);
      if (part.kind != Formula::Kind::comparison) return;
      const std::optional<VariableId> left = only_variable(part.terms[0]);
      const std::optional<VariableId> right = only_variable(part.terms[1]);
      if (left && right) sets_.join(first_variable + *left, first_variable + *right);
    });
    for (const auto& [place, id] : whole) {
      if (std::ranges::count(whole, std::pair(own_, id)) == 0) continue;
      closeness_[place] = std::min(closeness_[place], closeness);
    }
  }

  std::vector<std::uint32_t> firsts_;  // By predicate: the place of its first argument.
  std::vector<Closeness> closeness_;   // By place.
  std::uint32_t own_ = 0;
  DisjointSets sets_;
};

// By closeness to the argument of `links`: the longest Int axis of the facts.
std::map<ArgumentLinks::Closeness, std::size_t> longest_axes(const Program& program,
                                                             ArgumentLinks& links,
                                                             const ArrayBatch& batch) {
  std::map<ArgumentLinks::Closeness, std::size_t> longest;
  for (const FactArray& array : batch.facts) {
    for (std::size_t axis = 0; axis < array.lengths.size(); ++axis) {
      if (program.predicates[array.predicate].types[axis] != kIntType) continue;
      std::size_t& length = longest[links.of(array.predicate, axis)];
      length = std::max(length, array.lengths[axis]);
    }
  }
  return longest;
}

std::size_t length_of_int_axis(const Program& program, PredicateId hidden, std::size_t argument,
                               const ArrayBatch& batch) {
  ArgumentLinks links(program, hidden, argument);
  const auto longest = longest_axes(program, links, batch);
  return longest.empty() ? 0 : longest.begin()->second;
}

// Whether the formulas take some argument from a longer axis, and do not link it to this array's.
bool is_too_short(const Program& program, PredicateId hidden, const FactArray& array,
                  const ArrayBatch& batch) {
  constexpr auto kUnlinked = ArgumentLinks::Closeness::not_at_all;
  for (std::size_t axis = 0; axis < array.lengths.size(); ++axis) {
    if (program.predicates[hidden].types[axis] != kIntType) continue;
    ArgumentLinks links(program, hidden, axis);
    if (links.of(array.predicate, axis) != kUnlinked) continue;
    const auto [closeness, length] = *longest_axes(program, links, batch).begin();
    if (closeness != kUnlinked && length > array.lengths[axis]) return true;
  }
  return false;
}

}  // namespace

ArrayBatch batch_of(const LoadedModel& model, const std::vector<InputArray>& inputs,
                    bool must_be_brief) {
  if (model.front_end) throw UsageError("a .mln model reads evidence, and not arrays");
  if (inputs.empty()) throw UsageError("decoding needs at least one array");
  const Program& program = model.program();
  const bool has_batch = std::ranges::any_of(inputs, [&](const InputArray& array) {
    return array.shape.size() >
           axes_of(program.predicates[predicate_named(program, array.predicate)]).size();
  });
  ArrayBatch batch;
  std::optional<std::size_t> worlds;
  for (const InputArray& array : inputs)
    batch.facts.push_back(fact_array(program, array, has_batch, worlds));
  batch.size = worlds.value_or(0);
  refuse_missing_facts(model, batch.facts);
  batch.must_be_brief = must_be_brief;
  std::size_t elements = 0;
  for (const FactArray& array : batch.facts) elements += batch.size * array.size();
  if (must_be_brief && elements > kMostBriefCells) throw NotBrief();
  return batch;
}

ArrayLayout hidden_layout(const Program& program, const std::string& name,
                          const ArrayBatch& batch) {
  ArrayLayout layout{hidden_named(program, name)};
  for (const TypeId type : checked_axes(program, layout.predicate)) {
    layout.lengths.push_back(type == kIntType ? length_of_int_axis(program, layout.predicate,
                                                                   layout.lengths.size(), batch)
                                              : program.types[type].constants.size());
  }
  return layout;
}

ArrayLayout decoded_layout(const Program& program, const std::string& name,
                           const ArrayBatch& batch) {
  ArrayLayout layout{hidden_named(program, name)};
  const std::span<const TypeId> axes = checked_axes(program, layout.predicate);
  std::size_t longest = 0;
  for (const FactArray& array : batch.facts) {
    const std::span<const TypeId> own = axes_of(program.predicates[array.predicate]);
    if (!array.is_shared && std::ranges::equal(own, axes) &&
        !is_too_short(program, layout.predicate, array, batch)) {
      return {layout.predicate, array.lengths};
    }
    for (std::size_t axis = 0; axis < own.size(); ++axis) {
      if (own[axis] == kIntType) longest = std::max(longest, array.lengths[axis]);
    }
  }
  for (const TypeId type : axes) {
    layout.lengths.push_back(type == kIntType ? longest : program.types[type].constants.size());
  }
  return layout;
}

std::map<std::string, std::vector<bool>> linked_axes(const Program& program,
                                                     const std::string& hidden,
                                                     std::optional<std::size_t> argument) {
  const PredicateId own = hidden_named(program, hidden);
  const std::span<const TypeId> types = checked_axes(program, own);
  const std::size_t chosen = argument.value_or(std::ranges::find(types, kIntType) - types.begin());
  if (chosen >= types.size() || types[chosen] != kIntType) {
    throw UsageError(fmt::format("'{}' has no such Int axis to pad", hidden));
  }
  ArgumentLinks links(program, own, chosen);
  std::map<std::string, std::vector<bool>> linked;
  for (PredicateId id = 0; id < program.predicates.size(); ++id) {
    std::vector<bool>& flags = linked[program.predicates[id].name];
    for (std::size_t axis = 0; axis < axes_of(program.predicates[id]).size(); ++axis) {
      flags.push_back(links.of(id, axis) != ArgumentLinks::Closeness::not_at_all);
    }
  }
  return linked;
}

void for_each_world(Shapes& shapes, const ArrayBatch& batch, const InferenceOptions& options,
                    const std::function<void(ArrayWorld&, std::size_t)>& solve) {
  const std::size_t threads = batch.must_be_brief ? 1 : thread_count();
  const std::size_t chunks = std::min(batch.size, threads == 1 ? 1 : kChunksPerThread * threads);
  const auto solve_chunk = [&](std::size_t chunk) {
    ArrayWorld& world = shapes.world();
    world.scored.set_options(options);
    for (std::size_t i = chunk * batch.size / chunks; i < (chunk + 1) * batch.size / chunks; ++i) {
      options.solver.interruption.check();
      const Watch watch(options.solver.time_limit, options.solver.interruption);
      world.read(batch, i);
      solve(world, i);
    }
  };
  if (chunks == 1) return solve_chunk(0);
  if (chunks > 1) for_each_index(chunks, solve_chunk);
}

void refuse_outside(const World& world, const ArrayLayout& layout, Tuple atom) {
  throw InputError(world.position,
                   fmt::format("{} of world '{}' lies outside an array of the shape (batch, {})",
                               world.spell_atom(layout.predicate, atom), world.name,
                               fmt::join(layout.lengths, ", ")));
}

}  // namespace kumiko

#include "workbench/decode.h"

#include <fmt/format.h>

#include <cmath>
#include <functional>
#include <numeric>

#include "engine/learn/parallel.h"
#include "formulas/diagnostics.h"
#include "formulas/spelling.h"
#include "runtime/formats/answers.h"
#include "workbench/infer.h"

namespace kumiko {
namespace {

constexpr std::size_t kChunksPerThread = 8;

// How one world's atoms of a predicate lie in an array.
struct Layout {
  PredicateId predicate = 0;
  std::vector<TypeId> axes;
  std::vector<std::size_t> lengths;  // By axis.
  bool holds_reals = false;

  [[nodiscard]] std::size_t size() const {
    return std::accumulate(lengths.begin(), lengths.end(), std::size_t{1}, std::multiplies());
  }
};

PredicateId predicate_named(const Program& program, const std::string& name) {
  if (const std::optional<PredicateId> id = program.find_predicate(name)) return *id;
  const std::vector<std::string_view> names = pml::names_of(program.predicates)();
  throw UsageError(
      fmt::format("the model has no predicate '{}'{}", name, did_you_mean(name, names)));
}

Layout axes_of(const Program& program, PredicateId id) {
  const Predicate& predicate = program.predicates[id];
  Layout layout{.predicate = id, .axes = predicate.types};
  layout.holds_reals =
      !predicate.is_unknown() && !layout.axes.empty() && layout.axes.back() == kDoubleType;
  if (layout.holds_reals) layout.axes.pop_back();
  for (const TypeId type : layout.axes) {
    if (type == kIntType || (is_symbolic(type) && program.types[type].closed)) continue;
    throw UsageError(fmt::format(
        "'{}' cannot be an array, as an axis is Int or a closed type, and {} is neither",
        predicate.name, program.types[type].name));
  }
  return layout;
}

Layout input_layout(const Program& program, const InputArray& array, const InputArray& first) {
  const PredicateId id = predicate_named(program, array.predicate);
  if (program.predicates[id].kind != PredicateKind::observed) {
    throw UsageError(fmt::format("'{}' is not observed, so it takes no array", array.predicate));
  }
  Layout layout = axes_of(program, id);
  bool fits = array.shape.size() == layout.axes.size() + 1 && array.shape[0] == first.shape[0];
  std::vector<std::string> wanted{&array == &first ? "batch" : std::to_string(first.shape[0])};
  for (const TypeId type : layout.axes) {
    const std::size_t constants = program.types[type].constants.size();
    fits = fits && (type == kIntType || array.shape[wanted.size()] == constants);
    wanted.push_back(type == kIntType ? "any" : std::to_string(constants));
  }
  if (!fits) {
    throw UsageError(fmt::format("the array for '{}' has the shape ({}), but needs ({})",
                                 array.predicate, fmt::join(array.shape, ", "),
                                 fmt::join(wanted, ", ")));
  }
  layout.lengths.assign(array.shape.begin() + 1, array.shape.end());
  return layout;
}

Layout output_layout(const Program& program, const std::string& name,
                     const std::vector<Layout>& inputs) {
  const PredicateId id = predicate_named(program, name);
  if (!program.predicates[id].is_unknown()) {
    throw UsageError(fmt::format("'{}' is not hidden, so there is nothing to decode", name));
  }
  Layout layout = axes_of(program, id);
  std::size_t longest = 0;
  for (const Layout& input : inputs) {
    if (input.axes == layout.axes) return {id, layout.axes, input.lengths};
    for (std::size_t axis = 0; axis < input.axes.size(); ++axis) {
      if (input.axes[axis] == kIntType) longest = std::max(longest, input.lengths[axis]);
    }
  }
  for (const TypeId type : layout.axes) {
    layout.lengths.push_back(type == kIntType ? longest : program.types[type].constants.size());
  }
  return layout;
}

void refuse_missing_facts(const LoadedModel& model, const std::vector<Layout>& inputs) {
  if (!model.settings.given.empty() || !model.trained_given.empty()) {
    throw UsageError("a model with " + option("given") +
                     " needs labels, which arrays cannot supply");
  }
  for (PredicateId id = 0; id < model.program().predicates.size(); ++id) {
    const Predicate& predicate = model.program().predicates[id];
    if (!predicate.used) continue;
    if (predicate.kind == PredicateKind::observed &&
        std::ranges::count(inputs, id, &Layout::predicate) == 0) {
      throw UsageError(
          fmt::format("the formulas read '{}', and there is no array for it", predicate.name));
    }
    if (predicate.kind == PredicateKind::global && !model.model->globals[id].listed) {
      throw UsageError(fmt::format("the formulas read '{}', and {} has no table for it",
                                   predicate.name, option("global")));
    }
  }
}

void add_atoms(const Layout& layout, const InputArray& array, std::size_t number, World& world) {
  Facts& facts = world[layout.predicate];
  facts.listed = true;
  std::vector<Value> atom(facts.atoms.arity());
  for (const double element : std::span(array.elements + number * layout.size(), layout.size())) {
    if (element == HUGE_VAL) {
      throw InputError(world.position,
                       fmt::format("'{}' holds infinity in world '{}'", array.predicate, number));
    }
    if (layout.holds_reals) atom.back() = from_real(element);
    if (layout.holds_reals ? !std::isnan(element) : std::isfinite(element) && element != 0)
      facts.atoms.add(atom);
    for (std::size_t axis = layout.axes.size(); axis-- > 0;) {
      if (++atom[axis] < static_cast<Value>(layout.lengths[axis])) break;
      atom[axis] = 0;
    }
  }
}

// Where the atom is in the whole batch's array.
std::size_t place_in_array(Tuple atom, const Layout& layout, const World& world,
                           std::size_t number) {
  std::size_t place = number;
  for (std::size_t axis = 0; axis < atom.size(); ++axis) {
    if (static_cast<std::size_t>(atom[axis]) >= layout.lengths[axis]) {
      throw InputError(
          world.position,
          fmt::format("{} of world '{}' lies outside an array of the shape (batch, {})",
                      world.spell_atom(layout.predicate, atom), number,
                      fmt::join(layout.lengths, ", ")));
    }
    place = place * layout.lengths[axis] + atom[axis];
  }
  return place;
}

void store(const Answer& answer, const Layout& layout, const World& world, std::size_t number,
           OutputArray& array) {
  if (answer.marginals.empty()) {
    const Table& atoms = answer.atoms[layout.predicate];
    for (std::size_t row = 0; row < atoms.size(); ++row)
      array.truth[place_in_array(atoms[row], layout, world, number)] = 1;
    return;
  }
  const auto& [atoms, probabilities, errors] = answer.marginals[layout.predicate];
  for (std::size_t row = 0; row < atoms.size(); ++row) {
    array.probabilities[place_in_array(atoms[row], layout, world, number)] = probabilities[row];
  }
}

class BatchDecoder {
 public:
  BatchDecoder(const Runtime& runtime, const DecodeRequest& request)
      : runtime_(runtime), model_(*runtime.model().model), request_(request) {
    if (request.inputs.empty()) throw UsageError("decoding needs at least one array");
    for (const InputArray& array : request.inputs) {
      inputs_.push_back(input_layout(model_.program, array, request.inputs[0]));
    }
    refuse_missing_facts(runtime.model(), inputs_);
    warnings_.resize(request.inputs[0].shape[0]);
    for (const std::string& name : request.outputs) add_output(name);
  }

  std::vector<OutputArray> run(const Listener& listener) && {
    InferenceOptions options = request_.options;
    options.absolute_scores = false;
    options.shows_best = !options.marginals;
    options.infinite_scores = holds_minus_infinity();
    const Runtime::Plans plans(runtime_, options);
    const std::size_t worlds = warnings_.size();
    const std::size_t chunks = std::min(worlds, kChunksPerThread * thread_count());
    for_each_index(chunks, [&](std::size_t chunk) {
      World world(model_.program, model_.vocabulary);
      world.position.file = "<arrays>";
      Answer answer;
      for (std::size_t i = chunk * worlds / chunks; i < (chunk + 1) * worlds / chunks; ++i) {
        solve(plans.inference(), i, world, answer);
      }
    });
    for (const std::unique_ptr<Diagnostic>& warning : warnings_) {
      if (warning) listener.message(*warning);
    }
    return std::move(arrays_);
  }

 private:
  [[nodiscard]] bool holds_minus_infinity() const {
    for (std::size_t i = 0; i < inputs_.size(); ++i) {
      const std::span elements(request_.inputs[i].elements, warnings_.size() * inputs_[i].size());
      if (inputs_[i].holds_reals && std::ranges::count(elements, -HUGE_VAL) > 0) return true;
    }
    return false;
  }

  void add_output(const std::string& name) {
    const Layout& layout = outputs_.emplace_back(output_layout(model_.program, name, inputs_));
    OutputArray& array = arrays_.emplace_back(OutputArray{.shape = layout.lengths});
    array.shape.insert(array.shape.begin(), warnings_.size());
    if (request_.options.marginals) {
      array.probabilities.resize(warnings_.size() * layout.size());
    } else {
      array.truth.resize(warnings_.size() * layout.size());
    }
  }

  void solve(const Inference& inference, std::size_t number, World& world, Answer& answer) {
    request_.options.solver.interruption.check();
    world.clear();
    world.name = std::to_string(number);
    for (std::size_t i = 0; i < inputs_.size(); ++i)
      add_atoms(inputs_[i], request_.inputs[i], number, world);
    world.finish();
    inference.solve(world, answer);
    if (!has_answer(answer.status)) throw InputError(describe_shortfall(world, answer));
    if (std::optional<Diagnostic> warning = describe_imprecision(world, answer)) {
      warnings_[number] = std::make_unique<Diagnostic>(std::move(*warning));
    } else if (answer.status == Status::limit_reached && !answer.summation) {
      warnings_[number] = std::make_unique<Diagnostic>(describe_shortfall(world, answer));
    }
    for (std::size_t i = 0; i < outputs_.size(); ++i)
      store(answer, outputs_[i], world, number, arrays_[i]);
  }

  const Runtime& runtime_;
  const Model& model_;
  const DecodeRequest& request_;
  std::vector<Layout> inputs_;
  std::vector<Layout> outputs_;
  std::vector<OutputArray> arrays_;
  std::vector<std::unique_ptr<Diagnostic>> warnings_;  // By world.
};

}  // namespace

std::vector<OutputArray> decode(const Runtime& runtime, const DecodeRequest& request,
                                const Listener& listener) {
  if (runtime.model().front_end) throw UsageError("a .mln model reads evidence, and not arrays");
  BatchDecoder decoder(runtime, request);
  warn_of_no_weights(runtime.model(), listener);
  return std::move(decoder).run(listener);
}

}  // namespace kumiko

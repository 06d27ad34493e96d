#include "workbench/decode.h"

#include <cmath>
#include <mutex>

#include "runtime/formats/answers.h"
#include "workbench/infer.h"

namespace kumiko {
namespace {

void store(const Answer& answer, const ArrayLayout& layout, const World& world, std::size_t number,
           OutputArray& array) {
  const bool has_marginals = !answer.marginals.empty();
  const Table& atoms =
      has_marginals ? answer.marginals[layout.predicate].atoms : answer.atoms[layout.predicate];
  const std::size_t first = number * layout.size();
  for (std::size_t row = 0; row < atoms.size(); ++row) {
    const std::optional<std::size_t> place = layout.place_of(atoms[row]);
    if (!place) refuse_outside(world, layout, atoms[row]);
    if (has_marginals) {
      array.probabilities[first + *place] = answer.marginals[layout.predicate].probabilities[row];
    } else {
      array.truth[first + *place] = 1;
    }
  }
}

std::optional<Diagnostic> describe_flaw(const World& world, const Answer& answer) {
  if (answer.summation) return describe_imprecision(world, answer);
  if (answer.status < Status::limit_reached) return std::nullopt;
  return describe_shortfall(world, answer);
}

class BatchDecoder {
 public:
  BatchDecoder(const Runtime& runtime, const DecodeRequest& request)
      : runtime_(runtime),
        options_(request.options),
        batch_(batch_of(runtime.model(), request.inputs, request.must_be_brief)),
        warnings_(batch_.size) {
    options_.absolute_scores = false;
    options_.shows_best = !options_.marginals;
    for (const std::string& name : request.outputs) {
      outputs_.push_back(decoded_layout(runtime.model().program(), name, batch_));
      arrays_.push_back(output_array(outputs_.back(), batch_.size, options_.marginals));
    }
  }

  std::vector<OutputArray> run(const Listener& listener) && {
    const Runtime::ArrayPlans kept(runtime_, batch_.must_be_brief);
    const DoubleRoles& roles = kept.shapes().roles();
    const bool has_shapes = !roles.looks_up && !roles.merges_ties &&
                            runtime_.model().program().stages.empty() &&
                            options_.solver.choice == SolverChoice::automatic;
    for_each_world(kept.shapes(), batch_, options_, [&](ArrayWorld& world, std::size_t number) {
      if (!has_shapes || !solve_by_shape(world, number)) solve_alone(world.as_facts(), number);
    });
    for (const std::unique_ptr<Diagnostic>& warning : warnings_) {
      if (warning) listener.message(*warning);
    }
    return std::move(arrays_);
  }

 private:
  void report(std::optional<Diagnostic> flaw, Status status, std::size_t number) {
    if (!flaw) return;
    if (!has_answer(status)) throw InputError(std::move(*flaw));
    warnings_[number] = std::make_unique<Diagnostic>(std::move(*flaw));
  }

  bool solve_by_shape(ArrayWorld& world, std::size_t number) {
    Finding finding{.status = Status::unsolved};
    try {
      if (!world.open({.needs_sums = options_.marginals, .has_other_way = true})) return false;
      const auto lies_outside = [&](const ArrayLayout& layout) {
        return world.for_each_atom(layout, [](std::uint32_t, std::size_t) {}).has_value();
      };
      if (std::ranges::any_of(outputs_, lies_outside)) return false;
      finding = options_.marginals ? world.scored.find_marginals(false, false).value()
                                   : world.scored.find_best();
    } catch (const OutOfTime&) {
      return false;  // The other way then says what there was no time for.
    }
    if (!options_.marginals && world.scored.is_imprecise(finding)) return false;
    report(describe_finding(world, finding), finding.status, number);
    for (std::size_t i = 0; i < outputs_.size(); ++i)
      store_earned(world, outputs_[i], number, arrays_[i]);
    return true;
  }

  void solve_alone(const World& world, std::size_t number) {
    if (batch_.must_be_brief) throw NotBrief();
    std::call_once(is_planned_, [&] {
      InferenceOptions options = options_;
      options.infinite_scores = std::ranges::any_of(batch_.facts, [&](const FactArray& array) {
        const std::span elements(array.elements,
                                 (array.is_shared ? 1 : batch_.size) * array.size());
        return array.holds_reals && std::ranges::count(elements, -HUGE_VAL) > 0;
      });
      plans_.emplace(runtime_, options);
    });
    Answer answer;
    plans_.value().inference().solve(world, answer);
    report(describe_flaw(world, answer), answer.status, number);
    for (std::size_t i = 0; i < outputs_.size(); ++i)
      store(answer, outputs_[i], world, number, arrays_[i]);
  }

  const Runtime& runtime_;
  InferenceOptions options_;
  ArrayBatch batch_;
  std::vector<ArrayLayout> outputs_;
  std::vector<OutputArray> arrays_;
  std::vector<std::unique_ptr<Diagnostic>> warnings_;  // By world.
  std::once_flag is_planned_;
  std::optional<Runtime::Plans> plans_;
};

}  // namespace

OutputArray output_array(const ArrayLayout& layout, std::size_t worlds, bool holds_probabilities) {
  OutputArray array{.shape = layout.lengths};
  array.shape.insert(array.shape.begin(), worlds);
  if (holds_probabilities) {
    array.probabilities.resize(worlds * layout.size());
  } else {
    array.truth.resize(worlds * layout.size());
  }
  return array;
}

std::optional<Tuple> store_earned(ArrayWorld& world, const ArrayLayout& layout, std::size_t number,
                                  OutputArray& array) {
  const double* earned = world.scored.earned().data();
  if (array.probabilities.empty()) {
    std::uint8_t* truth = array.truth.data() + number * layout.size();
    return world.for_each_atom(layout, [=](std::uint32_t cell, std::size_t place) {
      truth[place] = earned[cell] > 0 ? 1 : 0;
    });
  }
  double* probabilities = array.probabilities.data() + number * layout.size();
  return world.for_each_atom(layout, [=](std::uint32_t cell, std::size_t place) {
    probabilities[place] = earned[cell] < 1 ? earned[cell] : 1;
  });
}

std::optional<Diagnostic> describe_finding(ArrayWorld& world, const Finding& finding) {
  const bool is_precise = !finding.summation || finding.summation->precision <= Precision::sampled;
  if (finding.status == Status::optimal && is_precise) return std::nullopt;
  return describe_flaw(world.as_facts(), {.status = finding.status,
                                          .score = finding.value,
                                          .bound = finding.bound,
                                          .summation = finding.summation});
}

std::vector<OutputArray> decode(const Runtime& runtime, const DecodeRequest& request,
                                const Listener& listener) {
  BatchDecoder decoder(runtime, request);
  warn_of_no_weights(runtime.model(), listener);
  return std::move(decoder).run(listener);
}

}  // namespace kumiko

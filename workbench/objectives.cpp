#include "workbench/objectives.h"

#include <fmt/ranges.h>

#include <cmath>
#include <set>

#include "engine/ground/logic.h"
#include "formulas/walk.h"

namespace kumiko {
namespace {

void refuse_without_gradients(const Program& program, const DoubleRoles& roles) {
  if (!program.stages.empty()) {
    throw UsageError("a model with stages has no gradients, as each stage reads a best answer");
  }
  if (!roles.looks_up) return;
  throw InputError(program.sources.diagnose(
      *roles.looks_up, Severity::error, Code::bad_formula,
      "this needs a Double to equal another value exactly, so it has no gradient; compare them "
      "with < or >"));
}

// The predicate of which a hard formula chooses exactly one atom.
std::optional<PredicateId> chosen_predicate(const Program& program, const Formula& formula) {
  if (formula.kind != Formula::Kind::count || formula.relation != Relation::equal ||
      formula.terms[0].kind != Term::Kind::constant || formula.terms[0].value != 1) {
    return std::nullopt;
  }
  for (const Formula* atom : atoms_of(formula)) {
    if (program.predicates[atom->predicate].is_unknown()) return atom->predicate;
  }
  return std::nullopt;
}

std::vector<FactorId> doubted_formulas(const Program& program,
                                       const std::optional<std::vector<std::string>>& granted) {
  std::vector<FactorId> doubted;
  std::set<PredicateId> chosen;
  std::set<std::string> names;
  for (FactorId id = 0; id < program.factors.size(); ++id) {
    const Factor& factor = program.factors[id];
    if (factor.kind != Factor::Kind::hard) continue;
    names.insert(factor.name);
    const std::optional<PredicateId> predicate = chosen_predicate(program, factor.formula);
    const bool is_granted = granted ? std::ranges::count(*granted, factor.name) > 0
                                    : predicate && chosen.insert(*predicate).second;
    if (!is_granted) doubted.push_back(id);
  }
  for (const std::string& name : granted.value_or(std::vector<std::string>())) {
    if (!names.contains(name))
      throw UsageError(fmt::format("no hard formula is called '{}'", name));
  }
  return doubted;
}

struct AtomArray {
  ArrayLayout layout;
  const double* elements;

  [[nodiscard]] std::span<const double> of(std::size_t world) const {
    return {elements + world * layout.size(), layout.size()};
  }
};

class BatchObjective {
 public:
  BatchObjective(const Runtime& runtime, const ObjectiveRequest& request)
      : runtime_(runtime),
        program_(runtime.model().program()),
        request_(request),
        batch_(batch_of(runtime.model(), request.inputs, request.must_be_brief)),
        gold_(atom_arrays(request.gold)),
        bonuses_(atom_arrays(request.bonuses)),
        warnings_(batch_.size) {
    batch_.boxes = request.boxes;
    batch_.weights = request.weights;
    const Quantity quantity = request.quantity;
    if (quantity == Quantity::lawfulness) doubted_ = doubted_formulas(program_, request.granted);
    const std::size_t copies = quantity == Quantity::samples ? request.options.samples : 1;
    for (const std::string& name : request.outputs) {
      outputs_.push_back(hidden_layout(program_, name, batch_));
      result_.atoms.push_back(
          output_array(outputs_.back(), copies * batch_.size, quantity == Quantity::marginals));
    }
    result_.values.resize(batch_.size);
    result_.findings.resize(batch_.size);
    if (!request.has_gradients) return;
    for (const FactArray& array : batch_.facts) {
      result_.gradients.emplace_back(array.holds_reals ? batch_.size * array.size() : 0);
    }
    result_.gradients.emplace_back(batch_.size * batch_.weights.size());
  }

  ObjectiveResult run(const Listener& listener) && {
    const Runtime::ArrayPlans kept(runtime_, batch_.must_be_brief);
    refuse_without_gradients(program_, kept.shapes().roles());
    for_each_world(kept.shapes(), batch_, request_.options,
                   [&](ArrayWorld& world, std::size_t number) { settle(world, number); });
    for (const std::unique_ptr<Diagnostic>& warning : warnings_) {
      if (warning) listener.message(*warning);
    }
    return std::move(result_);
  }

 private:
  [[nodiscard]] std::vector<AtomArray> atom_arrays(const std::vector<InputArray>& arrays) const {
    std::vector<AtomArray> fitted;
    for (const InputArray& array : arrays) {
      fitted.push_back({hidden_layout(program_, array.predicate, batch_), array.elements});
      const std::vector<std::size_t> shape = output_array(fitted.back().layout, 0, false).shape;
      if (array.shape.empty() || array.shape[0] != batch_.size ||
          !std::ranges::equal(std::span(array.shape).subspan(1), std::span(shape).subspan(1))) {
        throw UsageError(fmt::format("the gold for '{}' has the shape ({}), but needs ({}{}{})",
                                     array.predicate, fmt::join(array.shape, ", "), batch_.size,
                                     shape.size() > 1 ? ", " : "",
                                     fmt::join(std::span(shape).subspan(1), ", ")));
      }
    }
    return fitted;
  }

  // Calls `visit(cell, element)` for each atom that the arrays speak of.
  template <class Visit>
  static void for_each_element(ArrayWorld& world, const AtomArray& array, std::size_t number,
                               Visit visit) {
    const std::span<const double> elements = array.of(number);
    const std::optional<Tuple> outside = world.for_each_atom(
        array.layout, [&](std::uint32_t cell, std::size_t place) { visit(cell, elements[place]); });
    if (outside) refuse_outside(world.as_facts(), array.layout, *outside);
  }

  void require_gold(ArrayWorld& world, std::size_t number) const {
    for (const AtomArray& gold : gold_) {
      std::ptrdiff_t missing = std::ranges::count(gold.of(number), 1);
      for_each_element(world, gold, number, [&](std::uint32_t cell, double label) {
        if (label == 0 || label == 1) world.scored.require(cell, label == 1);
        missing -= label == 1 ? 1 : 0;
      });
      if (missing > 0) world.scored.rule_out();
    }
  }

  void add_costs(ArrayWorld& world, std::size_t number) const {
    for (const AtomArray& gold : gold_) {
      for_each_element(world, gold, number, [&](std::uint32_t cell, double label) {
        if (label == 0) world.scored.add_score(cell, request_.cost);
        if (label != 1) return;
        world.scored.add_score(cell, -request_.cost);
        world.scored.add_constant(request_.cost);
      });
    }
  }

  void store_atoms(ArrayWorld& world, std::size_t number) {
    for (std::size_t i = 0; i < outputs_.size(); ++i) {
      const std::optional<Tuple> outside =
          store_earned(world, outputs_[i], number, result_.atoms[i]);
      if (outside) refuse_outside(world.as_facts(), outputs_[i], *outside);
    }
  }

  // Asks the world's present scores, and adds `sign` times the gradient.
  Finding ask(ArrayWorld& world, bool is_sum, double sign) const {
    const bool may_sample = request_.quantity == Quantity::marginals;
    const std::optional<Finding> finding =
        is_sum ? world.scored.find_marginals(request_.has_gradients, may_sample)
               : world.scored.find_best();
    if (!finding) {
      throw InputError(arrays_position(),
                       fmt::format("world '{}' is too dense for an exact sum, which this value or "
                                   "gradient needs; the hinge needs none",
                                   world.as_facts().name),
                       Code::past_limit);
    }
    if (request_.has_gradients && has_answer(finding->status)) world.add_gradient(sign);
    return *finding;
  }

  // `is_gold_at_fault` is set while a world that has answers may have none with its gold.
  Finding find(ArrayWorld& world, std::size_t number, bool& is_gold_at_fault) {
    const Quantity quantity = request_.quantity;
    const bool is_sum = quantity != Quantity::best && quantity != Quantity::hinge;
    world.open({.needs_sums = is_sum});
    for (const AtomArray& bonus : bonuses_) {
      for_each_element(world, bonus, number, [&](std::uint32_t cell, double score) {
        world.scored.add_score(cell, score);
      });
    }
    if (quantity == Quantity::samples) {
      std::size_t drawn = 0;
      return world.scored.draw(request_.options.samples,
                               mix(request_.options.sampling.seed, number),
                               [&] { store_atoms(world, batch_.size * drawn++ + number); });
    }
    if (quantity == Quantity::hinge) add_costs(world, number);
    const double sign = quantity == Quantity::likelihood ? -1 : 1;
    const Finding whole = ask(world, is_sum, sign);
    if (!has_answer(whole.status)) return whole;
    if (quantity <= Quantity::marginals) {
      store_atoms(world, number);
      return whole;
    }
    if (quantity == Quantity::lawfulness) {
      world.open({.needs_sums = true, .left_out = doubted_});
    } else {
      world.rescore();
      require_gold(world, number);
    }
    const Finding other = ask(world, is_sum, -sign);
    is_gold_at_fault = other.status == Status::infeasible;
    Finding worse = other.status > whole.status ? other : whole;
    const double gap = worse.bound - worse.value;
    worse.value = sign * (whole.value - other.value);
    worse.bound = worse.value + gap;
    return worse;
  }

  void settle(ArrayWorld& world, std::size_t number) {
    Finding& finding = result_.findings[number];
    bool is_gold_at_fault = false;
    try {
      finding = find(world, number, is_gold_at_fault);
    } catch (const OutOfTime&) {
      finding = {.status = Status::unsolved};
    }
    std::optional<Diagnostic> flaw = describe_finding(world, finding);
    if (is_gold_at_fault) {
      flaw = Diagnostic::warning(
          Code::gold_out_of_reach,
          fmt::format("in world '{}', no answer that obeys the hard formulas agrees with the gold",
                      number),
          arrays_position());
    }
    if (flaw) {
      flaw->severity = Severity::warning;
      warnings_[number] = std::make_unique<Diagnostic>(std::move(*flaw));
    }
    const double worst = request_.quantity == Quantity::hinge ? HUGE_VAL : -HUGE_VAL;
    result_.values[number] = has_answer(finding.status) ? finding.value : worst;
    if (!request_.has_gradients || !has_answer(finding.status)) return;
    for (std::size_t i = 0; i < batch_.facts.size(); ++i) {
      if (!batch_.facts[i].holds_reals) continue;
      world.write_gradient(i, result_.gradients[i].data() + number * batch_.facts[i].size());
    }
    std::ranges::copy(world.gradient_of_weights(batch_.weights.size()),
                      result_.gradients.back().begin() + number * batch_.weights.size());
  }

  const Runtime& runtime_;
  const Program& program_;
  const ObjectiveRequest& request_;
  ArrayBatch batch_;
  std::vector<AtomArray> gold_;
  std::vector<AtomArray> bonuses_;
  std::vector<ArrayLayout> outputs_;
  std::vector<FactorId> doubted_;
  ObjectiveResult result_;
  std::vector<std::unique_ptr<Diagnostic>> warnings_;  // By world.
};

}  // namespace

ObjectiveResult find_objective(const Runtime& runtime, const ObjectiveRequest& request,
                               const Listener& listener) {
  return BatchObjective(runtime, request).run(listener);
}

}  // namespace kumiko

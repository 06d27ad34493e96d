#include "engine/ground/grounder.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "engine/ground/graphs.h"
#include "engine/ground/logic.h"
#include "engine/ground/transitivity.h"
#include "engine/ground/weigher.h"
#include "engine/world/watch.h"

namespace kumiko {
namespace {

// Training keeps a whole grounding for all epochs, but must ground a world anew each time if
// anything is held back. So it holds a formula back only past this many groundings.
constexpr std::size_t kKeptGroundingsPerAtom = 8;
constexpr std::size_t kKeptGroundings = 256;

// An answer that ignores transitivity may break millions of groundings, of which a sample already
// rules it out. Past this many, and this many for each atom, a round adds only a sample.
constexpr std::size_t kMostViolations = 100'000;
constexpr std::size_t kMostViolationsPerAtom = 2;
constexpr std::size_t kSampledViolations = 20'000;

// A sample of other formulas, such as of the pairs that exclude each other, could make an easy
// world hard.
bool is_triangular(const Factor& factor) {
  const std::vector<const Formula*> atoms = atoms_of(factor.formula);
  return factor.kind == Factor::Kind::hard && atoms.size() == 3 && factor.binding.size() == 3 &&
         atoms[0]->predicate == atoms[1]->predicate && atoms[0]->predicate == atoms[2]->predicate &&
         atoms[0]->terms.size() == 2 &&
         (free_variables(*atoms[0]) & free_variables(*atoms[1]) & free_variables(*atoms[2])).none();
}

std::size_t factor_count(const Network& network) { return FactorCounts(network).total(); }

}  // namespace

Grounder::Grounder(const CompiledModel& compiled)
    : compiled_(compiled),
      program_(compiled.program),
      context_(compiled.context(grounding_.network.fixed)),
      main_(compiled.main_plan, context_),
      for_answers_(compiled.answer_plan, context_),
      derivation_(compiled, context_, main_),
      writer_(grounding_.network, grounding_.gates),
      true_atoms_(program_.predicates.size()) {
  for (const Factor& factor : program_.factors) added_.emplace_back(factor.binding.size());
  profile_.factors.resize(program_.factors.size());
}

template <class Action>
void Grounder::for_factor(FactorId id, Action&& action) {
  if (!compiled_.options.profile)
    return blaming(program_.factors[id], program_, *context_.world, action);
  const Stopwatch stopwatch(true, profile_.factors[id].seconds);
  const std::size_t before = factor_count(grounding_.network);
  blaming(program_.factors[id], program_, *context_.world, action);
  profile_.factors[id].rows += factor_count(grounding_.network) - before;
}

Grounding& Grounder::ground(const World& world, std::size_t kept) {
  start(world);
  return ground_all_but({}, kept);
}

Evaluator& Grounder::start(const World& world) {
  context_.world = &world;
  main_.reset();
  const Stopwatch stopwatch(compiled_.options.profile, profile_.fact_seconds);
  derivation_.run();
  derivation_.find_stages(grounding_.stages);
  context_.atoms.fix(world, grounding_.network.fixed);
  return main_;
}

Grounding& Grounder::ground_all_but(std::span<const FactorId> left_out, std::size_t kept) {
  kept_ = kept;
  Network& network = grounding_.network;
  network.clear_factors();
  clear(grounding_.scores);
  clear(grounding_.losses);
  fit(grounding_.scores, network);
  grounding_.features.clear();
  writer_.reset();
  held_back_.clear();
  grounding_.origins.clear();

  for (FactorId id = 0; id < program_.factors.size(); ++id) {
    if (program_.factors[id].kind == Factor::Kind::gold && !compiled_.options.training) continue;
    if (std::ranges::count(left_out, id) > 0) continue;
    const std::size_t before = factor_count(network);
    if (before > kStepsBetweenCheckpoints) checkpoint();
    main_.trim();
    for_factor(id, [&] {
      ground_factor(id);
      writer_.check_size();
    });
    if (compiled_.options.ground_all && factor_count(network) > before) {
      grounding_.origins.emplace_back(id, FactorCounts(network));
    }
  }
  main_.release();
  finish_scores();
  return grounding_;
}

void Grounder::ground_factor(FactorId id) {
  const Factor& factor = program_.factors[id];
  const FactorPlan& plan = compiled_.factors[id];
  const auto weigher_of = [&](const Walk& walk) {
    return Weigher(compiled_, id, walk, main_, *context_.world, grounding_);
  };
  if (plan.constant && compiled_.options.absolute_scores && main_.rows(plan.constant->step) > 0) {
    weigher_of(*plan.constant).add_constant();
  }
  if (plan.violated && should_hold_back(id)) {
    held_back_.push_back(id);
    added_[id].clear();
    return;
  }
  const std::size_t rows = main_.rows(plan.all.step);
  if (rows == 0) return;
  profile_.factors[id].groundings += rows * plan.all.width;
  if (plan.all.atom_block != kNoId) return weigher_of(plan.all).add_blocks();
  if (factor.formula.kind == Formula::Kind::acyclic) {
    return grounding_.network.graphs.push_back(graph_of(context_.atoms, factor.formula.predicate));
  }
  writer_.select(plan.all.circuit, main_);
  if (factor.kind == Factor::Kind::hard) {
    for_each_step(rows, [&](std::size_t row) { writer_.require(row); });
    return;
  }
  Weigher weigher = weigher_of(plan.all);
  // Those who ask for all groundings want to know which formula each factor comes from.
  if (!compiled_.options.ground_all && !plan.violated) weigher.share_pairs();
  for (std::size_t first = 0; first < rows; first += kStepsBetweenCheckpoints) {
    if (first > 0) checkpoint();
    weigher.add(first, std::min(first + kStepsBetweenCheckpoints, rows), writer_);
  }
}

bool Grounder::should_hold_back(FactorId id) {
  const FactorPlan& plan = compiled_.factors[id];
  if (compiled_.options.training) {
    const std::size_t usual =
        kKeptGroundingsPerAtom * context_.atoms.atom_count() + kKeptGroundings;
    return !main_.has_at_most(std::max(usual, kept_), plan.all.step);
  }
  return kept_ == 0 || plan.triangle || !main_.has_at_most(kept_, plan.all.step);
}

void Grounder::finish_scores() {
  Scores& scores = grounding_.scores;
  fit(scores, grounding_.network);
  if (compiled_.options.training) fit(grounding_.losses, grounding_.network);
  scores.variables[0] = 0;
  grounding_.features.close();
  if (!std::isfinite(scores.constant) || !scores.are_within(kMaxScore)) {
    throw InputError(context_.world->position,
                     "weights times scales add up to more than 1e100 in this world",
                     Code::overflow);
  }
}

void Grounder::publish_answer(const Assignment& values) {
  for (const PredicateId id : context_.atoms.unknown_predicates()) {
    if (!compiled_.is_read[second_table(program_, id)]) continue;
    context_.atoms.list(id, values, true_atoms_[id]);
    context_.database.set_table(second_table(program_, id), true_atoms_[id]);
  }
  for_answers_.reset();
}

// Adds the wanted rows of the walk that no earlier round added, and returns whether there was one.
template <class IsWanted>
bool Grounder::add_new(FactorId id, const Walk& walk, Evaluator& evaluator, IsWanted&& is_wanted) {
  const std::size_t rows = evaluator.rows(walk.step);
  if (rows == 0) return false;
  profile_.factors[id].groundings += rows;
  writer_.select(walk.circuit, evaluator);
  const bool is_hard = program_.factors[id].kind == Factor::Kind::hard;
  std::optional<Weigher> weigher;
  if (!is_hard) weigher.emplace(compiled_, id, walk, evaluator, *context_.world, grounding_);

  const std::size_t before = added_[id].size();
  std::vector<Value> binding(walk.binding.size());
  for (std::size_t row = 0; row < rows; ++row) {
    checkpoint_at(row);
    if (!is_wanted(row)) continue;
    for (std::size_t i = 0; i < binding.size(); ++i) {
      binding[i] = evaluator.column(walk.step, walk.binding[i].second)[row];
    }
    const std::size_t fresh = added_[id].size();
    if (added_[id].insert(binding) != fresh) continue;
    if (is_hard) {
      writer_.require(row);
    } else {
      weigher->add(row, row + 1, writer_);
    }
  }
  writer_.check_size();
  return added_[id].size() > before;
}

bool Grounder::add_violated(const Assignment& values) {
  checkpoint();
  publish_answer(values);
  bool added = false;
  for (const FactorId id : held_back_) {
    const bool is_hard = program_.factors[id].kind == Factor::Kind::hard;
    const Walk& walk = *compiled_.factors[id].violated;
    for_answers_.trim();
    for_factor(id, [&] {
      const auto add_each = [&](std::size_t stride) {
        return add_new(id, walk, for_answers_, [&](std::size_t row) {
          return (stride == 1 || row % stride == 0) && writer_.holds(row, values) != is_hard;
        });
      };
      const std::size_t rows = for_answers_.rows(walk.step);
      const std::size_t most =
          std::max(kMostViolations, kMostViolationsPerAtom * atoms().atom_count());
      const std::size_t sample = std::max<std::size_t>(kSampledViolations, added_[id].size());
      const bool is_sampled = rows > most && is_triangular(program_.factors[id]);
      added |= (is_sampled && add_each(1 + rows / sample)) || add_each(1);
      if (is_sampled) for_answers_.release(0);
    });
  }
  for_answers_.release();
  if (added) finish_scores();
  return added;
}

bool Grounder::add_rest(std::size_t most_groundings) {
  // The search on a hard world needs the memory more than the next world does.
  for_answers_.release(0);
  bool added = false;
  for (const FactorId id : held_back_) {
    const FactorPlan& plan = compiled_.factors[id];
    main_.trim();
    for_factor(id, [&] {
      if (!main_.has_at_most(most_groundings, plan.all.step)) return;
      added |= add_new(id, plan.all, main_, [](std::size_t) { return true; });
    });
  }
  main_.release(0);
  if (added) finish_scores();
  return added;
}

std::vector<AcyclicGraph> Grounder::relations() const {
  std::set<PredicateId> predicates;
  for (const FactorId id : held_back_) {
    if (program_.factors[id].kind != Factor::Kind::hard) continue;
    for (const Formula* atom : atoms_of(program_.factors[id].formula)) {
      const Predicate& predicate = program_.predicates[atom->predicate];
      if (predicate.is_unknown() && predicate.types.size() == 2 &&
          predicate.types[0] == predicate.types[1]) {
        predicates.insert(atom->predicate);
      }
    }
  }
  std::vector<AcyclicGraph> graphs;
  graphs.reserve(predicates.size());
  for (const PredicateId id : predicates) graphs.push_back(graph_of(context_.atoms, id));
  return graphs;
}

std::optional<AcyclicGraph> Grounder::as_equivalence(std::span<const FactorId> formulas) {
  const PredicateId predicate = compiled_.factors[formulas[0]].triangle.value().predicate;
  TransitivityCheck check(context_.atoms, predicate, grounding_.network);
  if (!check.is_symmetric()) return std::nullopt;
  const auto note_groundings = [&](FactorId id) {
    const Walk& walk = compiled_.factors[id].violated.value();
    const Triangle triangle = compiled_.factors[id].triangle.value();
    if (for_answers_.rows(walk.step) == 0) return;
    std::map<VariableId, const Value*> columns;
    for (const auto& [variable, column] : walk.binding) {
      columns[variable] = for_answers_.column(walk.step, column);
    }
    const std::array of{columns.at(triangle.middle), columns.at(triangle.from),
                        columns.at(triangle.to)};
    add_new(id, walk, for_answers_,
            [&](std::size_t row) { return check.note(of[0][row], of[1][row], of[2][row]); });
  };
  for (std::uint32_t node = 0; node < check.node_count(); ++node) {
    checkpoint();
    check.start_node(node, true_atoms_[predicate]);
    context_.database.set_table(second_table(program_, predicate), true_atoms_[predicate]);
    for_answers_.reset();
    for (const FactorId id : formulas) for_factor(id, [&] { note_groundings(id); });
    if (!check.is_node_covered()) return std::nullopt;
  }
  return check.relation();
}

std::vector<AcyclicGraph> Grounder::find_equivalences(std::size_t most_groundings) {
  omitted_.clear();
  std::map<PredicateId, std::vector<FactorId>> transitive;
  for (const FactorId id : held_back_) {
    const std::optional<Triangle>& triangle = compiled_.factors[id].triangle;
    (triangle ? transitive[triangle->predicate] : omitted_).push_back(id);
  }
  std::vector<AcyclicGraph> equivalences;
  for (const auto& [predicate, formulas] : transitive) {
    if (std::optional<AcyclicGraph> relation = as_equivalence(formulas)) {
      equivalences.push_back(std::move(*relation));
      continue;
    }
    for (const FactorId id : formulas) {
      const FactorPlan& plan = compiled_.factors[id];
      for_factor(id, [&] {
        if (!main_.has_at_most(most_groundings, plan.all.step)) return omitted_.push_back(id);
        add_new(id, plan.all, main_, [](std::size_t) { return true; });
      });
    }
  }
  main_.release();
  for_answers_.release();
  finish_scores();
  return equivalences;
}

double Grounder::omitted_score(const Assignment& values) {
  checkpoint();
  publish_answer(values);
  double score = 0;
  for (const FactorId id : omitted_) {
    const Walk& walk = compiled_.factors[id].violated.value();
    const bool is_hard = program_.factors[id].kind == Factor::Kind::hard;
    for_factor(id, [&] {
      const std::size_t rows = for_answers_.rows(walk.step);
      if (rows == 0) return;
      writer_.select(walk.circuit, for_answers_);
      const Weigher weigher(compiled_, id, walk, for_answers_, *context_.world, grounding_);
      for_each_step(rows, [&](std::size_t row) {
        if (writer_.holds(row, values) != is_hard)
          score += is_hard ? -HUGE_VAL : weigher.score(row);
      });
    });
  }
  return score;
}

bool Grounder::breaks(FactorId id, const Assignment& values) {
  const Factor& factor = program_.factors[id];
  const FactorPlan& plan = compiled_.factors[id];
  if (plan.violated) publish_answer(values);
  const Walk& walk = plan.violated ? *plan.violated : plan.all;
  Evaluator& evaluator = plan.violated ? for_answers_ : main_;
  bool broken = false;
  for_factor(id, [&] {
    const std::size_t rows = evaluator.rows(walk.step);
    if (rows == 0) return;
    if (factor.formula.kind == Formula::Kind::acyclic) {
      broken = has_cycle(graph_of(context_.atoms, factor.formula.predicate), values);
      return;
    }
    writer_.select(walk.circuit, evaluator);
    for (std::size_t row = 0; row < rows && !broken; ++row) {
      checkpoint_at(row);
      broken = !writer_.holds(row, values);
    }
  });
  return broken;
}

}  // namespace kumiko

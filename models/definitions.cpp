#include "models/definitions.h"

#include <algorithm>
#include <ranges>
#include <utility>

#include "engine/ground/derivation.h"
#include "formulas/walk.h"

namespace kumiko {
namespace {

void copy_table(const World& from, PredicateId id, std::span<const TypeId> types, World& to) {
  const Table& rows = from[id].atoms;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    Value* const cells = to[id].atoms.extend(1);
    for (std::size_t i = 0; i < types.size(); ++i) {
      const Value value = rows[row][i];
      cells[i] = is_symbolic(types[i]) ? *to.constant(types[i], from.text(types[i], value)) : value;
    }
  }
}

}  // namespace

// A list of words is the same in every world. So it becomes a global table, which is indexed once.
struct Definitions::Reduced {
  Reduced(Program whole, std::span<const PredicateId> wanted) : program(std::move(whole)) {
    program.factors.clear();
    program.domains.clear();
    program.stages.clear();
    for (Predicate& predicate : program.predicates) predicate.used = false;
    for (const PredicateId id : wanted) program.predicates[id].used = true;
    std::vector<Stratum> strata = std::exchange(program.defines, {});
    for (Stratum& stratum : std::views::reverse(strata)) keep_if_used(std::move(stratum));
    std::ranges::reverse(program.defines);
  }

  void keep_if_used(Stratum stratum) {
    const auto is_used = [&](const Rule& rule) { return program.predicates[rule.predicate].used; };
    if (std::ranges::none_of(stratum.rules, is_used)) return;
    if (is_plain_list(stratum)) {
      program.predicates[stratum.rules.front().predicate].kind = PredicateKind::global;
      lists.push_back(std::move(stratum));
      return;
    }
    for (const Rule& rule : stratum.rules) {
      for_each_predicate_use(
          rule, [&](const Formula& atom) { program.predicates[atom.predicate].used = true; });
    }
    program.defines.push_back(std::move(stratum));
  }

  Program program;
  std::vector<Stratum> lists;
};

struct Definitions::Workspace {
  explicit Workspace(const CompiledModel& compiled)
      : world(compiled.program, compiled.model.vocabulary),
        context(compiled.context(nothing_fixed)),
        evaluator(compiled.main_plan, context),
        derivation(compiled, context, evaluator) {
    context.world = &world;
  }

  World world;
  std::vector<Fixed> nothing_fixed;
  GroundingContext context;
  Evaluator evaluator;
  Derivation derivation;
};

Definitions::Definitions(Program program, std::span<const PredicateId> wanted, const World* globals)
    : Definitions(Reduced(std::move(program), wanted), globals) {}

Definitions::Definitions(Reduced reduced, const World* globals)
    : model_(std::move(reduced.program)) {
  for (PredicateId id = 0; globals != nullptr && id < program().predicates.size(); ++id) {
    const Predicate& predicate = program().predicates[id];
    if (predicate.used) copy_table(*globals, id, predicate.types, model_.globals);
  }
  for (const Stratum& list : reduced.lists) {
    for (const Rule& fact : list.rules) {
      std::ranges::transform(fact.head, model_.globals[fact.predicate].atoms.extend(1),
                             &Term::value);
    }
  }
  model_.globals.move_constants_to(model_.vocabulary);
  compiled_ = std::make_unique<CompiledModel>(model_, GroundingOptions());
}

Definitions::~Definitions() = default;

std::unique_ptr<Definitions::Workspace> Definitions::take_workspace() const {
  const std::scoped_lock lock(mutex_);
  if (idle_.empty()) return std::make_unique<Workspace>(*compiled_);
  std::unique_ptr<Workspace> workspace = std::move(idle_.back());
  idle_.pop_back();
  return workspace;
}

std::unique_ptr<Definitions::Result> Definitions::derive(
    const std::function<void(World&)>& fill) const {
  std::unique_ptr<Workspace> workspace = take_workspace();
  workspace->world.clear();
  fill(workspace->world);
  workspace->evaluator.reset();
  workspace->derivation.run();
  return std::make_unique<Result>(*this, std::move(workspace));
}

Definitions::Result::Result(const Definitions& owner, std::unique_ptr<Workspace> workspace)
    : owner_(owner), workspace_(std::move(workspace)) {}

Definitions::Result::~Result() {
  const std::scoped_lock lock(owner_.mutex_);
  owner_.idle_.push_back(std::move(workspace_));
}

DefinedTable Definitions::Result::operator[](PredicateId id) const {
  const Predicate& predicate = owner_.program().predicates[id];
  const bool is_list = predicate.kind == PredicateKind::global;
  return {is_list ? &owner_.model_.globals[id].atoms : &workspace_->derivation.facts_of(id),
          &workspace_->world, predicate.types};
}

}  // namespace kumiko

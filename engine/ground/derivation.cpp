#include "engine/ground/derivation.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstring>

#include "engine/world/watch.h"

namespace kumiko {
namespace {

void check_fact_count(std::size_t count) {
  if (count <= kMaxGroundings) return;
  throw GroundingFault(
      fmt::format("this brings the defined facts past the limit of {}", kMaxGroundings));
}

}  // namespace

void refuse(const Statement& statement, const Program& program, const World& world,
            const GroundingFault& fault) {
  std::string where = world.name.empty() ? "the world" : "the world " + world.name;
  if (!world.position.file.empty()) where += " at " + to_string(world.position);
  throw InputError(program.sources.diagnose(statement.location, Severity::error, Code::past_limit,
                                            fmt::format("in {}, {}", where, fault.what())));
}

Derivation::Derivation(const CompiledModel& compiled, GroundingContext& context, Evaluator& main)
    : compiled_(compiled),
      program_(compiled.program),
      context_(context),
      main_(main),
      loop_(compiled.loop_plan, context) {
  for (const Predicate& predicate : program_.predicates) {
    recursive_.emplace_back(predicate.types.size());
    listed_.emplace_back(predicate.types.size());
  }
  derived_ = recursive_;
}

void Derivation::run(bool with_gold) {
  for (PredicateId id = 0; id < program_.predicates.size(); ++id) {
    if (program_.predicates[id].kind != PredicateKind::defined) {
      context_.database.set_table(id, (*context_.world)[id].atoms);
    } else if (!has_lists_) {
      context_.database.set_table(id, listed_[id]);
    }
  }
  fact_count_ = 0;
  for (const StratumPlan& stratum : compiled_.strata) {
    if (stratum.is_list && has_lists_) continue;
    stratum.repeated.empty() ? derive(stratum) : derive_recursively(stratum);
    main_.trim();
  }
  has_lists_ = true;
  find_atoms(with_gold);
}

void Derivation::derive(const StratumPlan& stratum) {
  const PredicateId id = stratum.predicates.front();
  Table& facts = listed_[id];
  facts.clear();
  std::size_t distinct = 0;  // The first so many facts are known to differ.
  for (const RulePlan& rule : stratum.once) {
    blaming(*rule.statement, program_, *context_.world, [&] {
      const std::size_t rows = main_.rows(rule.step);
      if (rows == 0) return;
      const Columns head = head_of(rule, main_);
      if (facts.empty()) distinct = rows;
      Value* const cells = facts.extend(rows);
      for (std::size_t i = 0; i < head.size(); ++i) {
        for (std::size_t row = 0; row < rows; ++row) cells[row * head.size() + i] = head[i][row];
      }
      if (fact_count_ + facts.size() <= kMaxGroundings) return;
      drop_repeats(facts);
      check_fact_count(fact_count_ + (distinct = facts.size()));
    });
  }
  if (distinct < facts.size()) drop_repeats(facts);
  fact_count_ += facts.size();
  context_.database.set_table(id, facts);
}

void Derivation::drop_repeats(Table& facts) {
  const std::size_t width = facts.arity();
  Value* const cells = facts.cells().data();
  const auto cell = [=](std::size_t row, std::size_t i) { return cells[row * width + i]; };
  kept_rows_.resize(facts.size());
  const std::size_t kept = first_rows_.find(facts.size(), width, cell, kept_rows_.data());
  if (kept == facts.size()) return;
  Table distinct(width);
  Value* out = distinct.extend(kept);
  for (const std::uint32_t row : std::span(kept_rows_).first(kept))
    out = std::ranges::copy(facts[row], out).out;
  facts = std::move(distinct);
}

void Derivation::derive_recursively(const StratumPlan& stratum) {
  for (const PredicateId id : stratum.predicates) recursive_[id].clear();
  for (const RulePlan& rule : stratum.once) add_facts(rule, main_, recursive_[rule.predicate]);
  for (const PredicateId id : stratum.predicates) {
    fact_count_ += recursive_[id].size();
    context_.database.set_table(id, recursive_[id].rows());
    context_.database.set_table(second_table(program_, id), recursive_[id].rows());
  }
  // A head with arithmetic can recurse for ever, a fact at a time.
  blaming(*stratum.repeated.front().statement, program_, *context_.world, [&] {
    const std::size_t indexed_before = context_.database.indexed_values();
    std::size_t computed = 0;
    for (std::size_t round = 1; derive_more(stratum); ++round) {
      computed += loop_.value_count();
      const std::size_t work = computed + context_.database.indexed_values() - indexed_before;
      if (round < kMaxRecursionRounds && work <= kMaxRecursionWork) continue;
      throw GroundingFault(
          fmt::format("this recursion does not end within the limits of {} rounds and {} steps",
                      kMaxRecursionRounds, kMaxRecursionWork));
    }
  });
}

// Semi-naive: joins only what the last round added. Returns whether this one added any.
bool Derivation::derive_more(const StratumPlan& stratum) {
  checkpoint();
  loop_.reset();
  for (const PredicateId id : stratum.predicates) derived_[id].clear();
  for (const RulePlan& rule : stratum.repeated) add_facts(rule, loop_, derived_[rule.predicate]);
  const std::size_t before = fact_count_;
  for (const PredicateId id : stratum.predicates) {
    listed_[id].clear();
    for (std::size_t row = 0; row < derived_[id].size(); ++row) {
      checkpoint_at(row);
      const Tuple fact = derived_[id].rows()[row];
      const std::size_t fresh = recursive_[id].size();
      if (recursive_[id].insert(fact) == fresh) listed_[id].add(fact);
    }
    fact_count_ += listed_[id].size();
    context_.database.set_table(id, recursive_[id].rows());
    context_.database.set_table(second_table(program_, id), listed_[id]);
  }
  return fact_count_ > before;
}

Columns Derivation::head_of(const RulePlan& rule, Evaluator& evaluator) {
  const Columns head = evaluator.columns(rule.step, rule.head);
  const std::vector<TypeId>& types = program_.predicates[rule.predicate].types;
  if (std::ranges::count(types, kDoubleType) == 0) return head;
  for_each_tuple(head, evaluator.rows(rule.step), [&](std::size_t, const auto& fact) {
    for (std::size_t i = 0; i < fact.size(); ++i) {
      if (types[i] != kDoubleType) continue;
      const double real = to_real(fact[i]);
      if (compiled_.options.infinite_scores ? !std::isnan(real) : std::isfinite(real)) continue;
      throw GroundingFault(context_.world->spell_atom(rule.predicate, fact) +
                           " has a value that is not finite");
    }
  });
  return head;
}

void Derivation::add_facts(const RulePlan& rule, Evaluator& evaluator, TupleSet& facts) {
  blaming(*rule.statement, program_, *context_.world, [&] {
    const std::size_t rows = evaluator.rows(rule.step);
    if (rows == 0) return;
    for_each_tuple(head_of(rule, evaluator), rows, [&](std::size_t, const auto& fact) {
      check_fact_count(fact_count_ + facts.insert(fact));
    });
  });
}

void Derivation::find_atoms(bool with_gold) {
  AtomSpace& atoms = context_.atoms;
  atoms.clear();
  filled_blocks_.clear();
  for (const RulePlan& rule : compiled_.existence.once) add_atoms(rule, main_);
  for (const PredicateId id : atoms.unknown_predicates()) {
    const auto create = [&](const Table& table) {
      for (std::size_t row = 0; row < table.size(); ++row) atoms.create(id, table[row]);
    };
    create((*context_.world)[id].known_true);
    if (with_gold) create((*context_.world)[id].atoms);
  }
  for (std::size_t before = SIZE_MAX; before != atoms.atom_count();) {
    before = atoms.atom_count();
    publish_atoms();
    if (compiled_.existence.repeated.empty()) return;
    checkpoint();
    loop_.reset();
    for (const RulePlan& rule : compiled_.existence.repeated) add_atoms(rule, loop_);
  }
}

void Derivation::add_atoms(const RulePlan& rule, Evaluator& evaluator) {
  blaming(*rule.statement, program_, *context_.world, [&] {
    const std::size_t rows = evaluator.rows(rule.step);
    if (rows == 0) return;
    // Most local formulas of a model name the same atoms, by walks that turn out to be the same.
    if (&evaluator == &main_ && rule.place == kNoId) {
      const std::size_t fresh = filled_blocks_.size();
      const std::array<Value, 2> walk = {rule.block, evaluator.same_as(rule.step)};
      if (filled_blocks_.insert(walk) != fresh) return;
    }
    AtomSpace& atoms = context_.atoms;
    const Value* blocks = evaluator.add_atom_blocks(rule.step, rule.block);
    if (rule.place == kNoId) {
      const std::size_t width = atoms.shape(rule.predicate).width;
      for (std::size_t row = 0; row < rows; ++row) {
        // Most blocks are whole already, by the row before or by an earlier rule.
        if (row > 0 && blocks[row] == blocks[row - 1]) continue;
        if (std::memchr(&atoms.exists()[blocks[row]], 0, width) == nullptr) continue;
        for (std::size_t place = 0; place < width; ++place) atoms.create(blocks[row] + place);
      }
    } else {
      const Value* places = evaluator.column(rule.step, rule.place);
      for (std::size_t row = 0; row < rows; ++row) atoms.create(blocks[row] + places[row]);
    }
  });
}

void Derivation::publish_atoms() {
  for (const PredicateId id : context_.atoms.unknown_predicates()) {
    if (!compiled_.is_read[id]) continue;
    context_.atoms.list(id, context_.atoms.exists(), listed_[id]);
    context_.database.set_table(id, listed_[id]);
  }
}

void Derivation::find_stages(std::vector<Value>& stages) {
  stages.clear();
  if (compiled_.stages.empty()) return;
  stages.resize(context_.atoms.exists().size(), INT64_MIN);
  for (const RulePlan& rule : compiled_.stages) {
    blaming(*rule.statement, program_, *context_.world, [&] {
      const std::size_t rows = main_.rows(rule.step);
      const Columns columns =
          main_.columns(rule.step, std::array{rule.block, rule.place, rule.stage});
      for (std::size_t row = 0; row < rows; ++row) {
        Value& stage = stages[columns[0][row] + columns[1][row]];
        stage = std::max(stage, columns[2][row]);
      }
    });
  }
  std::ranges::replace(stages, INT64_MIN, 0);
}

}  // namespace kumiko

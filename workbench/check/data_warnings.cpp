#include "workbench/check/data_warnings.h"

#include <fmt/core.h>

#include "formulas/spelling.h"
#include "formulas/walk.h"

namespace kumiko {
namespace {

constexpr int kSteepGrowth = 3;
constexpr std::size_t kManyGroundings = 500'000;
constexpr std::string_view kRemedy =
    "join its variables in the condition, or state the candidates with `domain`";

void warn(const Program& program, Location location, const std::string& message,
          std::vector<Diagnostic>& found) {
  if (program.sources.files[location.file].name.starts_with(kShippedPrefix)) return;
  found.push_back(
      program.sources.diagnose(location, Severity::warning, Code::suspicious_formula, message));
}

bool is_open_constant(const Program& program, const Term& term) {
  return term.kind == Term::Kind::constant && is_symbolic(term.type) &&
         !program.types[term.type].closed;
}

}  // namespace

std::vector<Diagnostic> growth_warnings(const CompiledModel& compiled) {
  std::vector<Diagnostic> found;
  for (FactorId id = 0; id < compiled.factors.size(); ++id) {
    const int degree = growth_degree(compiled, id);
    if (degree < kSteepGrowth) continue;
    warn(compiled.program, compiled.program.factors[id].location,
         fmt::format("this formula's groundings grow as a world's size to the power of {}; {}. "
                     "With {}, they are counted",
                     degree, kRemedy, option("data")),
         found);
  }
  return found;
}

DataSurvey::DataSurvey(const CompiledModel& compiled)
    : compiled_(compiled),
      peaks_(compiled.factors.size()),
      constants_(compiled.program.types.size()) {}

void DataSurvey::add_constants(const World& world) {
  const Program& program = compiled_.program;
  for (PredicateId id = 0; id < program.predicates.size(); ++id) {
    const std::vector<TypeId>& types = program.predicates[id].types;
    const Table& table = world[id].atoms;
    for (std::size_t column = 0; column < types.size(); ++column) {
      const Type& type = program.types[types[column]];
      const bool is_wanted = !type.constants.empty() || !program.text_functions.empty();
      if (type.closed || !is_symbolic(types[column]) || !is_wanted) continue;
      for (std::size_t row = 0; row < table.size(); ++row) {
        constants_[types[column]].intern(world.text(types[column], table[row][column]));
      }
    }
  }
}

void DataSurvey::add_made_texts() {
  const Program& program = compiled_.program;
  for (TypeId type = 0; type < constants_.size(); ++type) {
    if (!program.types[type].closed) continue;
    for (const std::string& constant : program.types[type].constants)
      constants_[type].intern(constant);
  }
  TextValues(program).catch_up(constants_, [&](TypeId type, std::string_view text) {
    return program.types[type].closed ? std::nullopt
                                      : std::optional<Value>(constants_[type].intern(text));
  });
}

void DataSurvey::add(const World& world, GroundingCounter& counter) {
  add_constants(world);
  counter.open(world);
  for (FactorId id = 0; id < peaks_.size(); ++id) {
    const std::size_t count = counter.count(id);
    if (count > peaks_[id].groundings) peaks_[id] = {count, world.name};
  }
}

void DataSurvey::add(const DataSurvey& other) {
  for (FactorId id = 0; id < peaks_.size(); ++id) {
    if (other.peaks_[id].groundings > peaks_[id].groundings) peaks_[id] = other.peaks_[id];
  }
  for (TypeId type = 0; type < constants_.size(); ++type) {
    for (std::size_t id = 0; id < other.constants_[type].size(); ++id)
      constants_[type].intern(other.constants_[type][id]);
  }
}

void DataSurvey::warn_of_constants(const Formula& formula, std::vector<Diagnostic>& found) const {
  const Program& program = compiled_.program;
  for_each_formula(formula, [&](const Formula& part) {
    if (part.kind == Formula::Kind::atom && program.predicates[part.predicate].is_unknown()) return;
    for (const Term& term : part.terms) {
      if (!is_open_constant(program, term)) continue;
      const std::string& text = program.types[term.type].constants[term.value];
      const Symbols& seen = constants_[term.type];
      if (seen.find(text) != kNoId) continue;
      std::vector<std::string_view> known(seen.size());
      for (std::size_t id = 0; id < seen.size(); ++id) known[id] = seen[id];
      warn(program, term.location,
           fmt::format("this constant is nowhere in the data{}", did_you_mean(text, known)), found);
    }
  });
}

std::vector<Diagnostic> DataSurvey::warnings() const {
  const Program& program = compiled_.program;
  DataSurvey whole = *this;
  whole.add_constants(compiled_.model.globals);
  std::vector<const Rule*> rules;
  for (const Stratum& stratum : program.defines) {
    for (const Rule& rule : stratum.rules) rules.push_back(&rule);
  }
  for (const Rule& rule : program.domains) rules.push_back(&rule);
  for (const Rule* rule : rules) {
    for (const Term& term : rule->head) {
      if (is_open_constant(program, term))
        whole.constants_[term.type].intern(program.types[term.type].constants[term.value]);
    }
  }
  whole.add_made_texts();

  std::vector<Diagnostic> found;
  for (const Rule* rule : rules) whole.warn_of_constants(rule->condition, found);
  for (FactorId id = 0; id < peaks_.size(); ++id) {
    const Factor& factor = program.factors[id];
    const auto& [groundings, world] = peaks_[id];
    whole.warn_of_constants(factor.condition, found);
    whole.warn_of_constants(factor.formula, found);
    if (groundings == 0 && !compiled_.factors[id].violated) {
      warn(program, factor.location, "this formula never fires in this data", found);
    } else if (groundings > kManyGroundings) {
      warn(program, factor.location,
           fmt::format("this formula takes {}{} groundings in the world {}; {}",
                       groundings > GroundingCounter::kMostCounted ? "at least " : "", groundings,
                       world, kRemedy),
           found);
    }
  }
  return found;
}

}  // namespace kumiko

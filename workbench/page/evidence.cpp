#include "workbench/page/evidence.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "engine/ground/inspector.h"
#include "formulas/locality.h"
#include "runtime/model/names.h"

namespace kumiko {
namespace {

constexpr std::size_t kStrongestFeatures = 6;

// What each local ground formula adds to the score when its atom turns true.
void add_features(Inspector& inspector, const std::multimap<std::uint32_t, Evidence*>& wanted) {
  const Program& program = inspector.program();
  const Assignment none(inspector.atoms().exists().size());
  const Assignment& all = inspector.atoms().exists();
  for (FactorId id = 0; id < program.factors.size(); ++id) {
    const Factor& factor = program.factors[id];
    if (factor.kind != Factor::Kind::weighted || is_global(program, factor)) continue;
    for (std::size_t i = 0, count = inspector.select(id); i < count; ++i) {
      const std::span<const std::uint32_t> variables = inspector.variables(i);
      if (variables.empty()) continue;
      for (auto [at, end] = wanted.equal_range(variables[0]); at != end; ++at) {
        const double gain = inspector.score(i) * (static_cast<int>(inspector.holds(i, all)) -
                                                  static_cast<int>(inspector.holds(i, none)));
        if (gain == 0) continue;
        *at->second->score += gain;
        at->second->features.emplace_back(
            factor.weight ? inspector.weight_name(i) : describe(program, factor), gain);
      }
    }
  }
  for (const auto& [variable, evidence] : wanted) {
    auto& features = evidence->features;
    std::ranges::stable_sort(features, {}, [](auto& feature) { return -std::abs(feature.second); });
    features.resize(std::min(features.size(), kStrongestFeatures));
    features.shrink_to_fit();
  }
}

std::optional<std::vector<Value>> values_of(const PlainAtom& atom, const Predicate& predicate,
                                            World& world) {
  if (predicate.types.size() != atom.fields.size()) return std::nullopt;
  std::vector<Value> arguments;
  for (const TypeId type : predicate.types) {
    const std::optional<Value> value = value_of(atom, arguments.size(), type, world);
    if (!value) return std::nullopt;
    arguments.push_back(*value);
  }
  return arguments;
}

// Asks one world about the atoms of some marks.
class Hearing {
 public:
  Hearing(Inspector& inspector, const World& world) : inspector_(inspector), scratch_(world) {
    inspector.open(world);
  }

  // Returns whether `explain` would take the atom.
  bool ask(const PlainAtom& atom, Evidence& evidence) {
    const Program& program = inspector_.program();
    const std::optional<PredicateId> id = program.find_predicate(atom.predicate);
    std::optional<std::vector<Value>> arguments;
    if (id && program.predicates[*id].is_unknown()) {
      arguments = values_of(atom, program.predicates[*id], scratch_);
    }
    const std::uint32_t variable = arguments ? inspector_.atoms().find(*id, *arguments) : 0;
    if (variable == 0) {
      evidence.obstacle = arguments ? Obstacle::domain : Obstacle::label;
    } else {
      evidence.score = 0;
      wanted_.emplace(variable, &evidence);
    }
    return arguments.has_value();
  }

  void finish() {
    if (!wanted_.empty()) add_features(inspector_, wanted_);
  }

 private:
  Inspector& inspector_;
  World scratch_;  // Takes the constants that only a mark has.
  std::multimap<std::uint32_t, Evidence*> wanted_;
};

// Calls visit(mark, its new evidence) once for each key among the row's marks and the gold ones.
template <class Visit>
void start_evidence(const PageDocument& page, PageRow& row, Visit&& visit) {
  row.has_model = true;
  for (const std::vector<Mark>* marks : {&std::as_const(row.marks), &page.gold}) {
    for (const Mark& mark : *marks) {
      const auto [evidence, is_new] = row.evidence.try_emplace(mark.key);
      if (is_new) visit(mark, evidence->second);
    }
  }
}

}  // namespace

std::optional<Value> value_of(const PlainAtom& atom, std::size_t field, TypeId type, World& world) {
  if (type == kDoubleType) return from_real(std::strtod(atom.fields[field].c_str(), nullptr));
  if (is_symbolic(type)) return world.constant(type, atom.fields[field]);
  return atom.integer(field);
}

Witness::Witness(const LoadedModel& model, std::optional<ExplainCommand> command)
    : compiled_(
          std::make_unique<CompiledModel>(*model.model, GroundingOptions{.inspection = true})),
      command_(std::move(command)) {}

Witness::~Witness() = default;

PageRow Witness::row(const Sketcher& sketcher, const PageDocument& page,
                     const Record& solved) const {
  PageRow row = sketcher.row(page, compiled_->program, solved);
  testify(page, solved, row);
  return row;
}

void Witness::testify(const PageDocument& page, const Record& solved, PageRow& row) const {
  if (command_) row.command = command_->start(solved);
  const ArcPlacer placer(compiled_->program, solved);
  std::vector<std::vector<std::pair<PlainAtom, Evidence*>>> by_world(solved.worlds().size());
  start_evidence(page, row, [&](const Mark& mark, Evidence& evidence) {
    PlacedArc placed{.world = mark.world, .atom = mark.atom};
    if (mark.is_arc()) placed = placer.place(mark.arc());
    evidence.obstacle = placed.obstacle;
    evidence.arguments = ExplainCommand::about_world(solved.worlds()[placed.world].name);
    if (placed.atom.predicate.empty()) return;
    by_world[placed.world].emplace_back(std::move(placed.atom), &evidence);
  });
  Inspector inspector(*compiled_);
  for (std::size_t i = 0; i < by_world.size(); ++i) {
    if (by_world[i].empty()) continue;
    Hearing hearing(inspector, solved.worlds()[i]);
    for (const auto& [atom, evidence] : by_world[i]) {
      if (hearing.ask(atom, *evidence)) evidence->arguments += ExplainCommand::about_atom(atom);
    }
    hearing.finish();
  }
}

void Witness::testify(std::span<const PageDocument> pages, const World& graph,
                      std::span<PageRow> rows) const {
  Inspector inspector(*compiled_);
  Hearing hearing(inspector, graph);
  for (std::size_t node = 0; node < rows.size(); ++node) {
    start_evidence(pages[node], rows[node],
                   [&](const Mark& mark, Evidence& evidence) { hearing.ask(mark.atom, evidence); });
  }
  hearing.finish();
}

}  // namespace kumiko

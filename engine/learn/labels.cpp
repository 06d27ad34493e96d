#include "engine/learn/labels.h"

#include <fmt/core.h>

#include <algorithm>

namespace kumiko {
namespace {

constexpr Objective::Goal kLeastLoss{.with_score = false, .loss_share = -1};

void count_outside(const Predicate& predicate, Tuple atom, GoldReport::PredicateCount& count) {
  ++count.outside_domain;
  if (!atom.empty() && is_symbolic(predicate.types.back())) ++count.outside_by_label[atom.back()];
}

}  // namespace

std::vector<bool> find_tabled_predicates(const Program& program, const std::vector<World>& worlds) {
  std::vector<bool> tabled;
  tabled.reserve(program.predicates.size());
  for (const Predicate& predicate : program.predicates)
    tabled.push_back(predicate.kind == PredicateKind::hidden);
  for (const Factor& factor : program.factors) {
    if (factor.kind != Factor::Kind::gold) continue;
    for (const Formula* atom : atoms_of(factor.formula)) tabled[atom->predicate] = false;
  }
  for (PredicateId id = 0; id < tabled.size(); ++id) {
    const Predicate& predicate = program.predicates[id];
    const auto has_table = [&](const World& world) { return world[id].listed || world[id].given; };
    if (!tabled[id] || predicate.auxiliary || std::ranges::any_of(worlds, has_table)) continue;
    throw InputError(program.sources.diagnose(
        predicate.location, Severity::error, Code::missing_table,
        fmt::format("the training data has no table for the hidden predicate '{0}'; if it is not "
                    "labelled, declare it with `latent: {0};`",
                    predicate.name)));
  }
  return tabled;
}

Labeller::Labeller(const Program& program, const std::vector<bool>& tabled,
                   const SolverOptions& options)
    : program_(program), tabled_(tabled), objective_(options, nullptr) {
  report.predicates.resize(program.predicates.size());
  report.broken.resize(program.factors.size());
  for (PredicateId id = 0; id < tabled.size(); ++id) {
    if (program.predicates[id].is_unknown() && !tabled[id]) all_tabled_ = false;
  }
}

void Labeller::read_tables(const World& world, const AtomSpace& atoms, const Network& network,
                           Example& example) {
  example.labels.assign(atoms.exists().size(), Label::unlabelled);
  example.gold.assign(atoms.exists().size(), 0);
  for (const PredicateId id : atoms.unknown_predicates()) {
    const Predicate& predicate = program_.predicates[id];
    Label unlisted = predicate.kind == PredicateKind::latent ? Label::latent : Label::unlabelled;
    if (tabled_[id]) unlisted = predicate.auxiliary ? Label::unless_forced : Label::no;
    const PartialLabels* nodes = world.find_partial_labels(id);
    atoms.for_each(id, atoms.exists(), [&](std::uint32_t variable, Tuple atom, std::size_t) {
      if (nodes != nullptr && !nodes->labelled.contains(atom.first(1))) return;
      example.labels[variable] = unlisted;
    });
    const Table& gold = world[id].atoms;
    report.predicates[id].atoms += gold.size();
    for (std::size_t row = 0; row < gold.size(); ++row) {
      const std::uint32_t variable = atoms.find(id, gold[row]);
      if (variable == 0) count_outside(predicate, gold[row], report.predicates[id]);
      if (tabled_[id]) example.labels[variable] = Label::yes;
    }
  }
  for (std::size_t variable = 0; variable < example.gold.size(); ++variable) {
    if (network.fixed[variable] != Fixed::open) example.labels[variable] = Label::unlabelled;
    const bool is_true =
        example.labels[variable] == Label::yes || network.fixed[variable] == Fixed::as_true;
    example.gold[variable] = is_true ? 1 : 0;
  }
}

void Labeller::complete_auxiliary(Example& example) {
  if (std::ranges::count(example.labels, Label::unless_forced) == 0) return;
  const Solution& least = objective_.solve(kLeastLoss);
  for (std::size_t variable = 0; variable < example.gold.size(); ++variable) {
    if (example.labels[variable] != Label::unless_forced) continue;
    example.gold[variable] = has_answer(least.status) ? least.values[variable] : 0;
    example.labels[variable] = example.gold[variable] != 0 ? Label::yes : Label::no;
  }
}

// Returns whether the gold atoms break any. Formulas over unlabelled atoms cannot be judged.
bool Labeller::count_broken_formulas(Grounder& grounder, const Grounding& grounding,
                                     const Assignment& gold) {
  if (grounding.network.graphs.empty() && grounding.network.allows(gold)) return false;
  const auto is_unlabelled = [&](const Formula* atom) {
    return program_.predicates[atom->predicate].is_unknown() && !tabled_[atom->predicate];
  };
  bool any = false;
  for (FactorId id = 0; id < program_.factors.size(); ++id) {
    const Factor& factor = program_.factors[id];
    if (factor.kind != Factor::Kind::hard ||
        std::ranges::any_of(atoms_of(factor.formula), is_unlabelled) ||
        !grounder.breaks(id, gold)) {
      continue;
    }
    ++report.broken[id];
    any = true;
  }
  return any;
}

void Labeller::label_as_answered(const World& world, const Grounder& grounder, Grounding& grounding,
                                 Example& example) {
  read_tables(world, grounder.atoms(), grounding.network, example);
  std::ranges::replace(example.labels, Label::unless_forced, Label::no);
  clear(grounding.losses);
  example.gold_is_unique = true;
}

void Labeller::label(const World& world, Grounder& grounder, Grounding& grounding,
                     Example& example) {
  ++report.worlds;
  read_tables(world, grounder.atoms(), grounding.network, example);
  objective_.select(example, grounding, grounder.holds_back() ? &grounder : nullptr);
  complete_auxiliary(example);
  objective_.admit(example.gold);
  example.gold_is_unique = world.partial_labels.empty() &&
                           !count_broken_formulas(grounder, grounding, example.gold) && all_tabled_;
  if (example.gold_is_unique) return;
  const Solution& least = objective_.solve(kLeastLoss);
  example.gold = has_answer(least.status) ? least.values : Assignment();
}

}  // namespace kumiko

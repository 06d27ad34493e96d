#include "workbench/compare/atom_scores.h"

#include <algorithm>
#include <set>

namespace kumiko {
namespace {

constexpr std::size_t kMostRoles = 64;

void tally(const std::vector<PlainAtom>& gold, const std::vector<PlainAtom>& system, bool by_role,
           AtomTallies& tallies) {
  const auto add = [&](const PlainAtom& atom, const Tally& more) {
    const std::string role(by_role ? atom.role() : "all");
    if (!role.empty()) tallies[{atom.predicate, role}] += more;
  };
  for (const PlainAtom& atom : gold) add(atom, {.gold = 1});
  for (const PlainAtom& atom : system) {
    add(atom, {.correct = std::ranges::binary_search(gold, atom) ? 1 : 0, .system = 1});
  }
}

std::vector<Measure> measures_of(const std::vector<std::vector<AtomTallies>>& systems) {
  std::map<std::string, std::set<std::string>> roles;
  for (const std::vector<AtomTallies>& documents : systems) {
    for (const AtomTallies& document : documents) {
      for (const auto& [key, counts] : document) roles[key.first].insert(key.second);
    }
  }
  std::vector<Measure> measures;
  for (const auto& [predicate, names] : roles) {
    if (names.size() > kMostRoles) continue;
    for (const std::string& role : names) measures.push_back({predicate, role});
  }
  return measures;
}

}  // namespace

AtomTallies tally_roles(const std::vector<PlainAtom>& gold, const std::vector<PlainAtom>& system) {
  AtomTallies tallies;
  tally(gold, system, true, tallies);
  return tallies;
}

AtomTallies tally_predicates(const LoadedModel& model, const Codec& codec, const Record& record) {
  Record labelled;
  labelled.in_memory = &record.document();
  Findings ignored;
  codec.fill(labelled, LabelUse::training, model.model->vocabulary, ignored);

  const Program& program = model.program();
  AtomTallies tallies;
  for (std::size_t i = 0; i < record.worlds().size(); ++i) {
    const World& world = labelled.worlds()[i];
    std::vector<std::string> names = predicates_to_find(program, model.settings.given);
    std::erase_if(names,
                  [&](const auto& name) { return !world[*program.find_predicate(name)].listed; });
    std::vector<Table> gold(program.predicates.size());
    for (const std::string& name : names) {
      const PredicateId id = *program.find_predicate(name);
      gold[id] = world[id].atoms;
    }
    tally(plain_atoms(program, world, gold, names),
          plain_atoms(program, record.worlds()[i], record.answers()[i].atoms, names), false,
          tallies);
  }
  return tallies;
}

std::vector<ScoreSheet> atom_sheets(const std::vector<std::vector<AtomTallies>>& systems) {
  const std::vector<Measure> measures = measures_of(systems);
  std::vector<ScoreSheet> sheets(systems.size(), {.measures = measures});
  for (std::size_t system = 0; system < systems.size(); ++system) {
    for (const AtomTallies& document : systems[system]) {
      std::vector<Tally> tallies;
      tallies.reserve(measures.size());
      for (const Measure& measure : measures) {
        const auto found = document.find({measure.label, measure.category});
        tallies.push_back(found == document.end() ? Tally{} : found->second);
      }
      sheets[system].add(std::move(tallies));
    }
  }
  return sheets;
}

}  // namespace kumiko

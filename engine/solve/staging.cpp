#include "engine/solve/staging.h"

namespace kumiko {

void Staging::read(const Grounding& grounding) {
  stages_ = grounding.stages;
  if (std::ranges::find(stages_, kStageOfFormula) != stages_.end()) place_formulas(grounding);
  set_gates(grounding);
}

void Staging::set_gates(const Grounding& grounding) {
  stages_.resize(grounding.atom_variables());
  for (std::size_t gate = 0; gate < grounding.gates.size(); ++gate) {
    stages_.push_back(stages_[latest(grounding.gates[gate])]);
  }
}

void Staging::place_formulas(const Grounding& grounding) {
  // By variable: the atom of that kind which it is, or which it reads as a gate, or else 0.
  std::vector<std::uint32_t> owners(stages_.size());
  for (std::uint32_t v = 0; v < stages_.size(); ++v) {
    if (stages_[v] != kStageOfFormula) continue;
    owners[v] = v;
    stages_[v] = INT64_MIN;
  }
  const auto owner_among = [&](std::span<const Literal> literals) {
    std::uint32_t owner = 0;
    for (const Literal literal : literals) owner = std::max(owner, owners[variable_of(literal)]);
    return owner;
  };
  set_gates(grounding);
  for (std::size_t gate = 0; gate < grounding.gates.size(); ++gate) {
    owners.push_back(owner_among(grounding.gates[gate]));
  }
  const auto note = [&](std::span<const Literal> literals) {
    if (const std::uint32_t owner = owner_among(literals); owner != 0) {
      stages_[owner] = std::max(stages_[owner], stages_[latest(literals)]);
    }
  };
  const Network& network = grounding.network;
  for (const LiteralPair clause : network.clauses) note(both(clause));
  for (std::size_t i = 0; i < network.constraints.size(); ++i) note(network.constraints[i]);
}

}  // namespace kumiko

#include "engine/learn/gold_share.h"

#include <cmath>

#include "engine/ground/grounder.h"
#include "engine/learn/activity.h"

namespace kumiko {

GoldShare gold_share(const CompiledModel& compiled, const World& world, const Answer& answer) {
  Grounder grounder(compiled);
  const Grounding& grounding = grounder.ground(world);
  Assignment values(grounding.atom_variables());
  for (PredicateId id = 0; id < answer.atoms.size(); ++id) {
    for (std::size_t row = 0; row < answer.atoms[id].size(); ++row) {
      values[grounder.atoms().find(id, answer.atoms[id][row])] = 1;
    }
  }
  values[variable_of(kFalse)] = 0;
  grounding.set_gates(values);
  if (grounder.add_violated(values)) grounding.set_gates(values);
  Activity activity;
  activity.reset(grounding.network);
  activity.add(grounding.network, values, 1);
  GoldShare share;
  for (const Part part : kFactorParts) {
    const std::vector<double>& losses = part_of(grounding.losses, part);
    for (std::size_t i = 0; i < losses.size(); ++i) {
      const bool is_avoided =
          has_answer(answer.status) && (activity[part][i] == 0) == (losses[i] > 0);
      share.all += std::abs(losses[i]);
      share.avoided += is_avoided ? std::abs(losses[i]) : 0;
    }
  }
  return share;
}

}  // namespace kumiko

#pragma once

#include <map>

#include "engine/learn/training.h"

namespace kumiko::script {

// What `set` can change. The defaults are thebeast's.
struct Settings {
  // Atoms that scores leave out.
  struct Unscored {
    PredicateId predicate = 0;
    std::vector<std::optional<std::string>> arguments;  // Nothing matches any.
  };

  Settings();

  // False if the setting only tunes thebeast's internals. Throws a Refusal if it would change the
  // result in a way that kumiko lacks.
  bool set(const ScriptCommand& command, const Program& program);

  TrainingOptions training;
  bool passive_aggressive = false;
  double aggressiveness = 1;
  double initial_weight = 0;
  int cutoff = 0;  // A weight is collected if it fires more often than this.
  std::map<WeightId, int> cutoffs;
  std::vector<Unscored> unscored;

 private:
  bool set_collector(std::string_view name, const ScriptCommand& command, const Program& program);
  bool set_learner(std::string_view name, const ScriptCommand& command);
  void restrict_scores(std::string_view name, const ScriptCommand& command, const Program& program);
};

// Throws a Refusal unless it is an integer from `least` up that an int holds.
[[nodiscard]] int integer_in(const ScriptCommand::Argument& value, int least);

}  // namespace kumiko::script

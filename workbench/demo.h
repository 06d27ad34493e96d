#pragma once

#include <string>
#include <vector>

#include "base/listener.h"
#include "runtime/scoring/scores.h"

namespace kumiko {

struct DemoResult {
  struct System {
    std::string name;
    ScoreSheet scores;
  };
  struct Example {
    std::string sentence;
    // For each system, and then for the corpus's labels: a line for each predicate.
    std::vector<std::vector<std::string>> analyses;
  };

  std::vector<System> systems;
  std::vector<Example> examples;  // The first test sentences on which the systems differ.
  std::string analysed;  // A plain sentence, as `analyse` shows it with models of the same corpus.
};

// Trains pas-local, pas-global and joint on a folder that holds knp/, train.id and test.id, and
// tests them. With no folder, it takes the built-in sample corpus.
[[nodiscard]] DemoResult run_demo(const std::string& corpus, const Listener& listener = {});

}  // namespace kumiko

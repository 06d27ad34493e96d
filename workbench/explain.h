#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/explain/trace.h"
#include "runtime/data/words.h"
#include "workbench/infer.h"
#include "workbench/placed_arc.h"

namespace kumiko {

struct ExplainRequest {
  InferRequest inference;
  std::string world;  // Its name or number. May be empty if the data has just one.
  std::string atom;   // As formulas write it. If empty, the answer is only listed.
  // In place of `atom`: a relation as "FROM,TO,LABEL", with phrases numbered through the document,
  // which `world` then names. TO may be a referent.
  std::string arc;
  std::string lp_path;
  bool trace = false;
};

struct Explanation {
  struct Atom {
    std::string text;
    std::string words;
    bool is_true = true;
  };
  struct Reason {
    GroundFormulaText grounding;
    std::string weight;
    bool holds = false;    // In the best answer, and the other way in the rival.
    double advantage = 0;  // Of the best answer. These add up to the difference in score.
  };

  std::string world;
  std::string sentence;
  Answer best;
  std::vector<Atom> answer;

  std::optional<Atom> asked;
  // The best answer with the asked atom the other way. None if it does not exist or is fixed.
  std::optional<Answer> rival;
  Obstacle obstacle = Obstacle::none;
  std::vector<Atom> changes;    // As they are in the rival.
  std::vector<Reason> reasons;  // The largest first.

  // Hard groundings that rule out any answer, or any rival, and none of which can be left out.
  std::vector<GroundFormulaText> conflict;
  std::vector<Round> rounds;
};

// Explanation::rounds speaks of the factors of a model that is fitted for this.
inline constexpr Use kUseInExplaining{Aim::inference, true};

// Why an atom of one world's best answer is true, or why not. Throws InputError and UsageError.
[[nodiscard]] Explanation explain(const LoadedModel& given, const ExplainRequest& request,
                                  const Listener& listener = {});

}  // namespace kumiko

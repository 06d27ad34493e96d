#pragma once

// Warnings about formulas that only their plans or their data can show. Shipped files get none.

#include <string>
#include <vector>

#include "engine/ground/growth.h"

namespace kumiko {

// Formulas whose groundings grow with the cube of a world's size, or faster.
[[nodiscard]] std::vector<Diagnostic> growth_warnings(const CompiledModel& compiled);

// What some worlds show about the formulas.
class DataSurvey {
 public:
  explicit DataSurvey(const CompiledModel& compiled);

  void add(const World& world, GroundingCounter& counter);
  // The other's worlds come later in the data.
  void add(const DataSurvey& other);

  // Formulas that never fire or have very many groundings, and constants that never occur.
  [[nodiscard]] std::vector<Diagnostic> warnings() const;

 private:
  struct Peak {
    std::size_t groundings = 0;
    std::string world;
  };

  void add_constants(const World& world);
  void add_made_texts();
  void warn_of_constants(const Formula& formula, std::vector<Diagnostic>& found) const;

  const CompiledModel& compiled_;
  std::vector<Peak> peaks_;  // By FactorId.
  // By type; only for the open ones that formulas name constants of.
  std::vector<Symbols> constants_;
};

}  // namespace kumiko

#pragma once

// Picks out the formulas that the gold obeys and a model's answers break, by counting alone.

#include <array>
#include <vector>

#include "engine/world/interruption.h"
#include "workbench/suggest/family.h"
#include "workbench/suggest/sample.h"

namespace kumiko::suggestion {

class Screen {
 public:
  // The sample must outlive this, and this the candidates.
  Screen(const Sample& sample, Interruption interruption);

  // The most promising first. A later call, for better answers, looks only at the families that
  // showed some promise before.
  [[nodiscard]] std::vector<Candidate> candidates(const TrueAtoms& answers);

  // How many formulas the first call counted the breaches of.
  [[nodiscard]] std::size_t tried() const { return tried_; }

 private:
  const Sample& sample_;
  Interruption interruption_;
  std::vector<Family> families_;
  std::vector<const Family*> promising_;
  std::size_t plain_count_ = 0;  // Of the formulas without labels or conditions.
  std::size_t tried_ = 0;
};

}  // namespace kumiko::suggestion

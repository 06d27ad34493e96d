#pragma once

// What the makers of all shapes of formula share.

#include <cstdint>
#include <string>
#include <vector>

#include "workbench/suggest/family.h"
#include "workbench/suggest/sample.h"

namespace kumiko::suggestion {

using Slots = std::vector<Slot>;

inline constexpr Slot kFresh = SIZE_MAX;  // In place of a slot: a new variable of the conclusion.

[[nodiscard]] std::string capitalised(std::string name);
// Its columns, without that of the label.
[[nodiscard]] Slots items_of(const Decision& decision);
Slot add_key(Premise& premise, SlotName variable);
Slot add_own(const Premise& premise, Conclusion& conclusion, SlotName variable);

// An estimate, from rows at even steps.
double mean_over_rows(const Table& rows, const auto& value_of) {
  constexpr std::size_t kProbes = 200;
  double sum = 0;
  for (std::size_t probe = 0; probe < kProbes && !rows.empty(); ++probe) {
    sum += static_cast<double>(value_of(rows[probe * rows.size() / kProbes]));
  }
  return sum / kProbes;
}

// Adds families whose subject is one hidden predicate.
class Shaper {
 public:
  Shaper(const Sample& sample, std::size_t subject, std::vector<Family>& families)
      : sample_(sample),
        subject_(subject),
        own_(sample.decisions[subject]),
        items_(items_of(own_)),
        families_(families) {}

 protected:
  using Kind = Conjunct::Kind;

  [[nodiscard]] SlotName variable(Slot column) const;
  // Each true atom is a case. Its variables are numbered as its columns are.
  [[nodiscard]] Premise each_atom() const;
  // Adds an atom to the conclusion, and returns its slots.
  Slots add_atom(const Premise& premise, std::size_t decision, Slots slots,
                 Conclusion& conclusion) const;
  [[nodiscard]] static Conclusion named_count(bool has_lower_bound, bool has_upper_bound);
  [[nodiscard]] static Conclusion named_pair(const std::string& needs, const std::string& excludes);
  // The fresh label, and if the types allow, also the premise's own.
  [[nodiscard]] std::vector<Slots> with_each_label(const Decision& sought, Slots slots) const;

  const Sample& sample_;
  std::size_t subject_;
  const Decision& own_;
  Slots items_;
  std::vector<Family>& families_;
};

}  // namespace kumiko::suggestion

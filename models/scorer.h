#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "corpus_io/formats.h"

namespace kumiko {

using NamedValues = std::map<std::string, std::string, std::less<>>;

// Counts that add up over documents. The ratios are between 0 and 1, and 0 where undefined.
struct Tally {
  std::int64_t correct = 0;
  std::int64_t system = 0;
  std::int64_t gold = 0;

  [[nodiscard]] double precision() const { return ratio(correct, system); }
  [[nodiscard]] double recall() const { return ratio(correct, gold); }
  [[nodiscard]] double f() const { return ratio(2 * correct, system + gold); }

  Tally& operator+=(const Tally& other) {
    correct += other.correct;
    system += other.system;
    gold += other.gold;
    return *this;
  }
  bool operator==(const Tally&) const = default;

 private:
  static double ratio(std::int64_t part, std::int64_t whole) {
    return whole == 0 ? 0 : static_cast<double>(part) / static_cast<double>(whole);
  }
};

// What one Tally counts: a cell of the table of scores. Totals are cells too, named "all".
struct Measure {
  std::string label;     // Such as "ガ".
  std::string category;  // Such as "zero".
};

// For each measure, the `correct` and `system` of some relations that have one source, taken alone.
using ArcScorer = std::function<std::vector<Tally>(std::span<const Arc> relations)>;

// A task's measure, with its settings fixed. Any number of threads may use it at once.
class Scorer {
 public:
  virtual ~Scorer() = default;

  // To be printed with the scores.
  [[nodiscard]] virtual NamedValues settings() const = 0;
  // Label by label, each with the same categories in the same order.
  [[nodiscard]] virtual const std::vector<Measure>& measures() const = 0;
  // The measure whose F sums up a system, as in choosing an epoch.
  [[nodiscard]] virtual std::size_t headline() const = 0;

  // One Tally for each measure.
  [[nodiscard]] virtual std::vector<Tally> score(const Document& gold,
                                                 const Analysis& system) const = 0;
  // The same for a system's file. Throws InputError if the two do not hold the same text.
  [[nodiscard]] virtual std::vector<Tally> score(const Document& gold,
                                                 const Document& system) const = 0;
  // For judging a document's relations one by one. It refers to `gold` and to this scorer. Unless
  // overridden it scores the whole document each time, which suits only short ones.
  [[nodiscard]] virtual ArcScorer arc_scorer(const Document& gold) const;
};

inline void add_tallies(std::vector<Tally>& total, const std::vector<Tally>& more) {
  total.resize(more.size());
  for (std::size_t i = 0; i < more.size(); ++i) total[i] += more[i];
}

}  // namespace kumiko

#include "models/english/scorer.h"

#include <algorithm>
#include <array>
#include <set>
#include <tuple>

#include "base/error.h"
#include "models/english/roles.h"

namespace kumiko::english {
namespace {

// A name that ends in * takes every label that starts so and has no earlier row.
constexpr auto kRows = std::to_array<std::string_view>(
    {"ARG0", "ARG1", "ARG2", "ARG3", "ARG4", "ARGM-ADJ", "ARGM-ADV", "ARGM-DIS", "ARGM-LOC",
     "ARGM-MNR", "ARGM-MOD", "ARGM-NEG", "ARGM-TMP", "ARGM-*", "R-*", "C-*", "other", "all",
     "predicates"});
constexpr std::size_t kOther = kRows.size() - 3;
constexpr std::size_t kAll = kRows.size() - 2;
constexpr std::size_t kPredicates = kRows.size() - 1;

std::size_t row_of(std::string_view role) {
  const auto takes = [&](std::string_view row) {
    return row.ends_with('*') ? role.starts_with(row.substr(0, row.size() - 1)) : role == row;
  };
  return std::find_if(kRows.begin(), kRows.begin() + kOther, takes) - kRows.begin();
}

struct Propositions {
  explicit Propositions(const Analysis& analysis) {
    for (const Analysis::Predicate& marked : analysis.predicates) predicates.insert(marked.phrase);
    for (const Arc& arc : analysis.relations) {
      predicates.insert(arc.source);
      roles.emplace(arc.source, arc.target, long_spelling(arc.type));
    }
  }

  std::set<int> predicates;
  std::set<std::tuple<int, int, std::string>> roles;
};

Analysis own_analysis(const Document& document) {
  Analysis analysis{.relations = document.relations};
  for (int i = 0; i < std::ssize(document.phrases); ++i) {
    if (!document.phrases[i].sense.empty()) analysis.predicates.push_back({i});
  }
  return analysis;
}

// Counts each item of either set in the Tally that `tally_of` picks for it.
template <class Set, class TallyOf>
void count(const Set& gold, const Set& system, TallyOf tally_of) {
  for (const auto& item : gold) ++tally_of(item).gold;
  for (const auto& item : system) {
    ++tally_of(item).system;
    tally_of(item).correct += gold.count(item);
  }
}

class RoleScorer : public Scorer {
 public:
  RoleScorer() {
    for (const std::string_view row : kRows) measures_.push_back({std::string(row), "all"});
  }

  [[nodiscard]] NamedValues settings() const override {
    return {{"measure", "labelled roles on head words; senses are not scored"}};
  }
  [[nodiscard]] const std::vector<Measure>& measures() const override { return measures_; }
  [[nodiscard]] std::size_t headline() const override { return kAll; }

  [[nodiscard]] std::vector<Tally> score(const Document& gold,
                                         const Analysis& system) const override {
    const Propositions right(own_analysis(gold));
    const Propositions found(system);
    std::vector<Tally> tallies(kRows.size());
    count(right.predicates, found.predicates, [&](int) -> Tally& { return tallies[kPredicates]; });
    count(right.roles, found.roles,
          [&](const auto& role) -> Tally& { return tallies[row_of(std::get<std::string>(role))]; });
    for (std::size_t row = 0; row < kAll; ++row) tallies[kAll] += tallies[row];
    return tallies;
  }

  [[nodiscard]] std::vector<Tally> score(const Document& gold,
                                         const Document& system) const override {
    if (!std::ranges::equal(gold.tokens, system.tokens, {}, &Token::surface, &Token::surface)) {
      system.refuse(system.first_line, "this sentence does not have the words of the gold one at " +
                                           to_string(Position{gold.file, gold.first_line}));
    }
    return score(gold, own_analysis(system));
  }

 private:
  std::vector<Measure> measures_;
};

}  // namespace

std::unique_ptr<Scorer> make_scorer(const NamedValues& options) {
  if (!options.empty()) {
    throw UsageError("the measure for CoNLL files has no option --" + options.begin()->first);
  }
  return std::make_unique<RoleScorer>();
}

}  // namespace kumiko::english

#include "workbench/suggest/counting.h"

#include <algorithm>
#include <array>
#include <bitset>
#include <random>
#include <set>

namespace kumiko::suggestion {
namespace {

constexpr std::size_t kMostJoinSteps = 20'000'000;
constexpr std::size_t kMostCases = 400'000;

// Nested loops over some conjuncts, with an index for each atom.
class Join {
 public:
  using Kind = Conjunct::Kind;

  Join(const Sample& sample, const TrueAtoms& atoms, std::span<const Conjunct> conjuncts,
       std::span<const Slot> given) {
    std::bitset<kMostSlots> bound;
    for (const Slot slot : given) bound.set(slot);
    for (const Conjunct& conjunct : conjuncts) {
      Loop& loop = loops_.emplace_back(Loop{&conjunct});
      if (conjunct.kind == Kind::decision || conjunct.kind == Kind::fact) {
        const IndexedTable& table = conjunct.kind == Kind::decision
                                        ? atoms[conjunct.source]
                                        : sample.facts[conjunct.source].values;
        unsigned columns = 1;
        for (std::size_t i = 0; i < conjunct.slots.size(); ++i) {
          if (!bound[conjunct.slots[i]]) continue;
          columns |= 2U << i;
          loop.known.push_back(conjunct.slots[i]);
        }
        loop.rows = &table.rows();
        loop.finder = &table.finder(columns);
      }
      for (const Slot slot : conjunct.slots) bound.set(slot);
    }
  }

  // Calls visit() for each way to complete `values` in the world.
  template <class Visit>
  void run(Value world, Visit&& visit, std::size_t depth = 0) {
    if (depth == loops_.size()) return visit();
    const Loop& loop = loops_[depth];
    const Conjunct& conjunct = *loop.conjunct;
    if (loop.finder == nullptr) {
      if (compare(conjunct) != conjunct.is_negated) run(world, visit, depth + 1);
      return;
    }
    std::array<Value, kMostHiddenArguments + 1> key{world};
    for (std::size_t i = 0; i < loop.known.size(); ++i) key[i + 1] = values[loop.known[i]];
    const auto rows = loop.finder->find(Tuple(key).first(loop.known.size() + 1));
    if (conjunct.is_negated) {
      if (rows.empty()) run(world, visit, depth + 1);
      return;
    }
    steps_ += rows.size();
    if (is_too_large()) return;
    for (const std::uint32_t row : rows) {
      const Tuple atom = (*loop.rows)[row];
      for (std::size_t i = 0; i < conjunct.slots.size(); ++i) {
        values[conjunct.slots[i]] = atom[i + 1];
      }
      run(world, visit, depth + 1);
    }
  }

  [[nodiscard]] bool is_too_large() const { return steps_ > kMostJoinSteps; }

  std::array<Value, kMostSlots> values{};

 private:
  struct Loop {
    const Conjunct* conjunct;
    const Table* rows = nullptr;
    const RowFinder* finder = nullptr;
    std::vector<Slot> known;
  };

  bool compare(const Conjunct& conjunct) {
    Value& first = values[conjunct.slots.front()];
    const Value second = values[conjunct.slots.back()];
    switch (conjunct.kind) {
      case Kind::less:
        return first < second;
      case Kind::at_most:
        return first <= second;
      case Kind::equal:
        return first == second;
      case Kind::is:
        return first == conjunct.value;
      default:
        return !__builtin_add_overflow(second, conjunct.value, &first);
    }
  }

  std::vector<Loop> loops_;
  std::size_t steps_ = 0;
};

}  // namespace

void Matches::add(std::size_t of_case, Value label) {
  for (Bits& level : std::span(reached_).subspan((label + 1) * levels_, levels_)) {
    if (!level[of_case]) return level.set(of_case);
  }
}

Bits Matches::broken(Bound bound, Value label) const {
  const std::size_t first = (label + 1) * levels_;
  return bound.is_upper ? reached_[first + bound.count] : ~reached_[first + bound.count - 1];
}

std::optional<Cases> find_cases(const Sample& sample, const TrueAtoms& atoms,
                                const Premise& premise, std::span<const Conjunct> conditions) {
  std::vector<Conjunct> conjuncts = premise.conjuncts;
  conjuncts.insert(conjuncts.end(), conditions.begin(), conditions.end());
  Join join(sample, atoms, conjuncts, {});
  Cases cases{Table(premise.variables.size() + 1)};
  for (Value world = 0; world < std::ssize(sample.record_of_world); ++world) {
    join.run(world, [&] {
      if (cases.rows.size() > kMostCases) return;
      Value* cells = cases.rows.extend(1);
      cells[0] = world;
      for (const Slot key : premise.keys) cells[key + 1] = join.values[key];
    });
  }
  if (join.is_too_large() || cases.rows.size() > kMostCases) return std::nullopt;
  if (premise.keys.size() < premise.variables.size()) cases.rows.normalise();
  const Bits none(cases.rows.size());
  cases.all = ~none;
  if (const std::optional<Slot> label = premise.label) {
    cases.by_label.assign(sample.constants[premise.variables[*label].type].size(), none);
    for (std::size_t row = 0; row < cases.rows.size(); ++row) {
      cases.by_label[cases.rows[row][*label + 1]].set(row);
    }
  }
  return cases;
}

std::optional<Matches> find_matches(const Sample& sample, const TrueAtoms& atoms,
                                    const Premise& premise, const Cases& cases,
                                    const Conclusion& conclusion) {
  const std::optional<Slot> label = conclusion.label;
  const std::size_t labels =
      label ? sample.constants[conclusion.variables[*label - premise.variables.size()].type].size()
            : 0;
  Matches matches(cases.rows.size(), labels, conclusion.is_count ? kLargestBound + 1 : 1);
  Join join(sample, atoms, conclusion.conjuncts, premise.keys);
  for (std::size_t row = 0; row < cases.rows.size(); ++row) {
    std::ranges::copy(cases.rows[row].subspan(1), join.values.begin());
    join.run(cases.rows[row][0], [&] {
      matches.add(row, Labels::kAny);
      if (label) matches.add(row, join.values[*label]);
    });
    if (join.is_too_large()) return std::nullopt;
  }
  return matches;
}

std::optional<Cases> unlinked(const Sample& sample, const Premise& premise, const Cases& cases) {
  if (!premise.far_and_near) return std::nullopt;
  const auto [far, near] = *premise.far_and_near;
  const auto range = sample.ranges.find(premise.variables[far].type);
  if (range == sample.ranges.end()) return std::nullopt;
  const IndexedTable& items = sample.facts[range->second].values;
  const RowFinder& by_world = items.finder(1);
  std::mt19937_64 random(1);
  Cases drawn{Table(cases.rows.arity())};
  for (std::size_t row = 0; row < cases.rows.size(); ++row) {
    const Tuple own = cases.rows[row];
    Value* cells = drawn.rows.extend(1);
    std::ranges::copy(own, cells);
    const std::span<const std::uint32_t> others = by_world.find(own.first(1));
    if (others.size() < 2) continue;
    const Value item = items.rows()[others[random() % (others.size() - 1)]][1];
    cells[far + 1] = item == own[near + 1] ? items.rows()[others.back()][1] : item;
  }
  return drawn;
}

Violations violations_of(const Sample& sample, const TrueAtoms& atoms, const Candidate& candidate) {
  const Premise& premise = candidate.family->premise;
  const std::optional<Cases> cases = find_cases(sample, atoms, premise, candidate.conditions);
  if (!cases) return {};
  const std::optional<Matches> matches =
      find_matches(sample, atoms, premise, *cases, *candidate.conclusion);
  if (!matches) return {};
  Breaches counts;
  std::set<std::size_t> records;
  for (const Labels& labels : candidate.labels) {
    const Bits& applies = cases->with_label(labels.of_premise);
    const Bits broken = applies & matches->broken(candidate.bound, labels.of_conclusion);
    counts += {applies.count(), broken.count()};
    broken.for_each(
        [&](std::size_t row) { records.insert(sample.record_of_world[cases->rows[row][0]]); });
  }
  return {counts, {records.begin(), records.end()}};
}

}  // namespace kumiko::suggestion

// Random programs, solved by the engine and by enumeration.

#include <algorithm>
#include <deque>
#include <iostream>

#include "tests/engine/random_programs.h"
#include "tests/engine/reference/dice.h"
#include "tests/engine/reference/judge.h"

namespace kumiko::reference {
namespace {

constexpr std::ptrdiff_t kMostFreeAtoms = 17;
constexpr int kMostFailures = 3;
// For all settings but the defaults. Without some speed-ups, a few worlds take minutes to prove.
constexpr double kWorkLimit = 2e8;
constexpr double kLoneWork = 1e5;

// What the programs turned out to be like, so that a generator gone dull is noticed.
struct Census {
  int programs = 0;  // Those that compile.
  int worlds = 0;
  int enumerated = 0;
  int infeasible = 0;
  int mixed = 0;  // The answer has both true and false atoms.
  int with_cuts = 0;
  int unproven = 0;             // Answers that stopped at a limit.
  int unproven_by_default = 0;  // Enumerated worlds whose answer under the defaults did.

  void count(const Checker& checker, const Answer& answer) {
    std::size_t true_atoms = 0;
    for (const Table& table : answer.atoms) true_atoms += table.size();
    ++worlds;
    if (!has_answer(answer.status)) ++infeasible;
    if (true_atoms > 0 && true_atoms < checker.atoms().size()) ++mixed;
    if (answer.status == Status::optimal && answer.rounds > 1) ++with_cuts;
  }
};

bool can_enumerate(const Checker& checker) {
  const auto is_free = [](const HiddenAtom& atom) { return !atom.fixed; };
  return std::ranges::count_if(checker.atoms(), is_free) <= kMostFreeAtoms;
}

// Each leaves one method on hard components, which may not reach a proof. Answers must still be
// lawful, and bounds true.
void add_lone_methods(std::vector<Setting>& settings) {
  SolverOptions none{
      .work_limit = kLoneWork, .dominance = false, .search_effort = 0, .elimination_effort = 0};
  none.uses_glpk = none.cores = none.branching = none.neighbourhoods = none.annealing = false;
  settings.push_back({"message passing alone", {.solver = none}});
  settings.push_back({"cores alone", {.solver = none}});
  settings.back().options.solver.cores = true;
  settings.push_back({"neighbourhoods alone", {.solver = none}});
  settings.back().options.solver.neighbourhoods = true;
  settings.push_back({"annealing alone", {.solver = none}});
  settings.back().options.solver.annealing = true;
  settings.back().options.solver.message_passing = false;
}

// Each engine meets every world, and all share one Answer, so that what they reuse is tested too.
std::string first_fault(const Example& example, Census& census) {
  const Program& program = example.model.program;
  std::vector<Setting> settings = all_settings();
  for (Setting& setting : std::span(settings).subspan(1))
    setting.options.solver.work_limit = kWorkLimit;
  const std::size_t exact_settings = settings.size();
  add_lone_methods(settings);
  std::deque<Inference> engines;
  for (const Setting& setting : settings) engines.emplace_back(example.model, setting.options);
  Answer answer;
  for (std::size_t world = 0; world < example.worlds.size(); ++world) {
    const Checker checker(example.model, example.worlds[world]);
    const bool is_small = can_enumerate(checker);
    if (!is_small && !program.stages.empty()) continue;
    engines.front().solve(example.worlds[world], answer);
    census.count(checker, answer);
    census.enumerated += is_small ? 1 : 0;
    if (is_small && is_limited(answer.status)) ++census.unproven_by_default;
    if (!is_small && is_limited(answer.status)) {
      ++census.unproven;
      continue;
    }
    const Judge judge = is_small ? Judge(checker, program) : Judge(checker, answer);
    for (std::size_t at = 0; at < settings.size(); ++at) {
      engines[at].solve(example.worlds[world], answer);
      if (at < exact_settings && is_limited(answer.status)) ++census.unproven;
      const std::string fault = judge.fault(answer, settings[at].options, /*may_stop=*/true);
      if (fault.empty()) continue;
      return concatenate({"world ", std::to_string(world), ", with ", settings[at].name, ": ",
                          fault, "\nanswer: ", example.spell(answer, world)});
    }
  }
  return "";
}

// Empty if there is none, or if the text does not compile.
std::string fault_of(const ExampleText& text, Census& census) {
  std::optional<Example> example;
  try {
    example.emplace(text.formulas(), text.data());
    ++census.programs;
    return first_fault(*example, census);
  } catch (const std::exception& error) {
    return example ? error.what() : "";
  }
}

std::string shrunk_failure(const ExampleText& text) {
  Census unused;
  const ExampleText small =
      shrink(text, [&](const ExampleText& part) { return !fault_of(part, unused).empty(); });
  return fault_of(small, unused) + "\n" + small.formulas() + "\ndata: " + small.data();
}

TEST(RandomPrograms, EverySettingAgreesWithEnumeration) {
  const auto [first, count] = Seeds(2000);
  Census census;
  int failures = 0;
  for (std::uint64_t seed = first; seed < first + count; ++seed) {
    const ExampleText text = random_example(seed);
    if (fault_of(text, census).empty()) continue;
    ADD_FAILURE() << "seed " << seed << ": " << shrunk_failure(text);
    ASSERT_LT(++failures, kMostFailures);
  }
  std::cout << census.programs << " programs, " << census.worlds << " worlds: " << census.enumerated
            << " enumerated, " << census.infeasible << " infeasible, " << census.mixed
            << " with true and false atoms, " << census.with_cuts << " with cutting planes; "
            << census.unproven << " answers unproven, " << census.unproven_by_default
            << " by default in an enumerated world\n";
  if (count < 500) return;  // Too few for steady shares.
  EXPECT_GT(census.programs, 0.98 * count);
  EXPECT_GT(census.enumerated, 1.5 * count);
  EXPECT_GT(census.mixed, 0.5 * census.worlds);
  EXPECT_GT(census.infeasible, 0.02 * census.worlds);
  EXPECT_LT(census.unproven, 0.005 * census.worlds);
  EXPECT_LE(census.unproven_by_default, census.enumerated / 20'000);
  EXPECT_GT(census.with_cuts, 0.01 * census.worlds);
}

TEST(RandomPrograms, AnUnprovenStageThatLeadsNowhereProvesNothing) {
  Census unused;
  for (const std::uint64_t seed : {1069794, 1073948}) {
    EXPECT_EQ(fault_of(random_example(seed), unused), "") << seed;
  }
}

TEST(RandomPrograms, ShrinkingKeepsOnlyWhatTheFailureNeeds) {
  const ExampleText small =
      shrink({{"a;", "b;", "c;"}, {"p(1)", "p(2)"}}, [](const ExampleText& text) {
        return text.formulas().find('b') != std::string::npos && text.data().ends_with("p(2)");
      });
  EXPECT_EQ(small.formulas(), "b;");
  EXPECT_EQ(small.data(), "p(2)");
}

}  // namespace
}  // namespace kumiko::reference

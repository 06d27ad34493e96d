// Random programs, solved by the engine and by enumeration. KUMIKO_PROGRAMS sets how many, and
// KUMIKO_SEED the first one's seed.

#include <algorithm>
#include <deque>
#include <iostream>

#include "tests/engine/reference/example.h"
#include "tests/engine/reference/judge.h"
#include "tests/engine/reference/random_example.h"
#include "tests/support.h"

namespace kumiko::reference {
namespace {

constexpr std::ptrdiff_t kMostFreeAtoms = 17;
constexpr int kMostFailures = 3;

std::uint64_t from_environment(const char* name, std::uint64_t fallback) {
  const char* const text = std::getenv(name);
  return text == nullptr ? fallback : std::stoull(text);
}

struct Trial {
  bool compiles = false;
  int worlds = 0;  // Those small enough to enumerate.
  int infeasible_worlds = 0;
  int worlds_with_choice = 0;  // The best answer has both true and false atoms.
  std::string fault;
};

void tally(const Checker& checker, const Answer& answer, Trial& trial) {
  std::size_t true_atoms = 0;
  for (const Table& table : answer.atoms) true_atoms += table.size();
  ++trial.worlds;
  if (!has_answer(answer.status)) ++trial.infeasible_worlds;
  if (true_atoms > 0 && true_atoms < checker.atoms().size()) ++trial.worlds_with_choice;
}

// Each engine meets every world, and all share one Answer, so that what they reuse is tested too.
void compare_with_enumeration(const Example& example, Trial& trial) {
  const std::vector<Setting> settings = all_settings();
  std::deque<Inference> engines;
  for (const Setting& setting : settings) engines.emplace_back(example.model, setting.options);
  Answer answer;
  for (std::size_t world = 0; world < example.worlds.size(); ++world) {
    const Checker checker(example.model, example.worlds[world]);
    const auto is_free = [](const HiddenAtom& atom) { return !atom.fixed; };
    if (std::ranges::count_if(checker.atoms(), is_free) > kMostFreeAtoms) continue;
    const Judge judge(checker, example.model.program);
    for (std::size_t at = 0; at < settings.size(); ++at) {
      engines[at].solve(example.worlds[world], answer);
      const std::string fault = judge.fault(answer, settings[at].options);
      if (fault.empty()) continue;
      trial.fault = "world " + std::to_string(world) + ", with " + settings[at].name + ": " +
                    fault + "\nanswer: " + example.spell(answer, world);
      return;
    }
    tally(checker, answer, trial);
  }
}

Trial try_example(const ExampleText& text) {
  Trial trial;
  try {
    const Example example(text.formulas(), text.data());
    trial.compiles = true;
    compare_with_enumeration(example, trial);
  } catch (const std::exception& error) {
    if (trial.compiles) trial.fault = error.what();
  }
  return trial;
}

std::string shrunk_failure(const ExampleText& text) {
  const ExampleText small =
      shrink(text, [](const ExampleText& part) { return !try_example(part).fault.empty(); });
  return try_example(small).fault + "\n" + small.formulas() + "\ndata: " + small.data();
}

TEST(RandomPrograms, EverySettingAgreesWithEnumeration) {
  const std::uint64_t first = from_environment("KUMIKO_SEED", 1);
  const std::uint64_t count = from_environment("KUMIKO_PROGRAMS", 2000);
  Trial total;
  int compiled = 0;
  int failures = 0;
  for (std::uint64_t seed = first; seed < first + count; ++seed) {
    const ExampleText text = random_example(seed);
    const Trial trial = try_example(text);
    compiled += trial.compiles ? 1 : 0;
    total.worlds += trial.worlds;
    total.infeasible_worlds += trial.infeasible_worlds;
    total.worlds_with_choice += trial.worlds_with_choice;
    if (trial.fault.empty()) continue;
    ADD_FAILURE() << "seed " << seed << ": " << shrunk_failure(text);
    ASSERT_LT(++failures, kMostFailures);
  }
  std::cout << compiled << " of " << count << " programs compiled; " << total.worlds
            << " worlds compared, " << total.infeasible_worlds << " infeasible, "
            << total.worlds_with_choice << " with both true and false atoms\n";
  if (count < 500) return;  // Too few for steady shares.
  EXPECT_GT(compiled, 0.9 * count);
  EXPECT_GT(total.worlds, 1.5 * count);
  EXPECT_GT(total.worlds_with_choice, 0.5 * total.worlds);
  EXPECT_GT(total.infeasible_worlds, 0.01 * total.worlds);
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

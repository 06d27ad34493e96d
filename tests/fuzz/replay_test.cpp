#include "tests/fuzz/targets.h"
#include "tests/support.h"
#include "workbench/threads.h"

namespace kumiko::fuzz {
namespace {

class Replay : public ::testing::TestWithParam<std::size_t> {
 protected:
  const Target& target_ = targets()[GetParam()];
};

// From a seed that is refused, fuzzing would never get past the parser.
TEST_P(Replay, AcceptsItsSeeds) {
  const Inputs seeds = target_.seeds();
  EXPECT_FALSE(seeds.empty());
  for (const std::string& seed : seeds) {
    EXPECT_NO_THROW(run_job(1, [&] { target_.run(seed); })) << seed;
  }
}

TEST_P(Replay, SurvivesWhatFuzzingFound) {
  for (const std::string& input : target_.findings()) {
    EXPECT_NO_THROW((void)target_.accepts(input)) << input;
  }
}

INSTANTIATE_TEST_SUITE_P(Fuzz, Replay, ::testing::Range(std::size_t{0}, targets().size()),
                         [](const auto& info) { return std::string(targets()[info.param].name); });

}  // namespace
}  // namespace kumiko::fuzz

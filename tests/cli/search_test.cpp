// What the user sees of a search that ends without a proof.

#include <random>

#include "tests/cli/shell.h"

namespace kumiko::testing {
namespace {

using ::testing::ContainsRegex;

// Random pairs of both signs, among far too many atoms for any proof.
class HardWorld : public Shell {
 protected:
  void SetUp() override {
    const std::string signature =
        "predicate up: Int; predicate spin: Int; predicate bond: Int x Int x Double;\n"
        "hidden: up; domain up(i) if spin(i);\n"
        "factor: if spin(i) add [up(i)] * 0.1;\n"
        "factor: !up(0);\n";
    folder.write("easy.pml", signature);
    folder.write("hard.pml", signature + "factor: if bond(i,j,v) add [up(i) <=> up(j)] * v;\n");
    constexpr unsigned kSpins = 400;
    std::mt19937 random;
    std::string world = ">> w\n>up\n1\n>spin\n";
    for (unsigned i = 0; i < kSpins; ++i) world += std::to_string(i) + "\n";
    world += ">bond\n";
    for (unsigned i = 0; i < 8 * kSpins; ++i) {
      world += std::to_string(i % kSpins) + " " + std::to_string(random() % kSpins) +
               (random() % 2 == 0 ? " 1.0\n" : " -1.0\n");
    }
    folder.write("w.atoms", world);
  }
};

TEST_F(HardWorld, ShowsTheSearchOnATerminalAndCtrlCTakesItsAnswer) {
  // `script` gives the program a terminal. Without the Ctrl-C, it would be stopped before its
  // limit.
  messages(
      130,
      "for i in $(seq 600); do sleep 0.1; grep -qs 'Ctrl-C takes' log && printf '\\003' && break; "
      "done | timeout 90 script -qfec 'exec kumiko infer hard.pml --data w.atoms --time-limit 600 "
      "--to jsonl -o out.jsonl' log");
  EXPECT_THAT(text_of("log"), ContainsRegex("\rscore [0-9.-]+, bound [0-9.]+, after [0-9]+ s; "
                                            "Ctrl-C takes this answer"));
  EXPECT_THAT(text_of("log"), HasSubstr("its answer obeys every hard formula"));
  EXPECT_THAT(text_of("out.jsonl"), HasSubstr("limit reached"));
  EXPECT_THAT(text_of("out.jsonl"), ContainsRegex("\"up\": ?\\[\\[[1-9]"));
}

TEST_F(HardWorld, ShowsNoProgressElsewhere) {
  const std::string said = messages(0, "kumiko infer hard.pml --data w.atoms --time-limit 1");
  EXPECT_THAT(said, HasSubstr("reached the limit"));
  EXPECT_THAT(said, Not(HasSubstr("Ctrl-C")));
}

TEST_F(HardWorld, CompareSaysWhoseSearchWasCutShort) {
  const std::string said = messages(
      0,
      "kumiko compare easy.pml hard.pml --data w.atoms --test w.atoms --epochs 1 --time-limit 1");
  EXPECT_THAT(said, ContainsRegex("hard[.a-z]* has no proven best answer for 1 world, so a "
                                  "difference in its scores may come from the search"));
  EXPECT_THAT(said, Not(ContainsRegex("easy[.a-z]* has no proven")));
}

using ManyViolations = Shell;

// The first answer lacks a quarter of the links, which breaks more groundings than a round adds.
TEST_F(ManyViolations, AreAllMendedInLaterRounds) {
  folder.write("m.pml",
               "predicate alike: Int x Int x Double; predicate same: Int x Int; hidden: same;\n"
               "domain same(a,b) if alike(a,b,_);\n"
               "factor: if alike(a,b,v) add [same(a,b)] * v;\n"
               "factor: if alike(a,b,_) & alike(b,c,_): same(a,b) & same(b,c) => same(a,c);\n");
  std::mt19937 random;
  std::string world = ">> w\n>alike\n";
  for (int b = 0; b < 170; ++b) {
    for (int a = 0; a < b; ++a) {
      const bool is_unlike = a + 1 < b && random() % 4 == 0;
      world += std::to_string(a) + " " + std::to_string(b) + (is_unlike ? " -0.01\n" : " 100\n");
    }
  }
  folder.write("w.atoms", world);
  EXPECT_EQ(ok("kumiko infer m.pml --data w.atoms | sed -n '/^>same/,$p' | grep -c '^[0-9]'"),
            std::to_string(170 * 169 / 2) + "\n");
}

}  // namespace
}  // namespace kumiko::testing

// The limits of .mln files. What they mean is tested through the command line.

#include <gmock/gmock.h>

#include "formulas/alchemy/translation.h"
#include "tests/support.h"

namespace kumiko::testing {
namespace {

using ::testing::HasSubstr;

std::string refusal_of(const std::string& formulas) {
  const ScratchFolder folder;
  folder.write("part.mln", "P(t)\nQ(t)\nt = {A}\n");
  const std::string path = folder.write("m.mln", "#include \"part.mln\"\n" + formulas);
  return error_of([&] {
    const mln::Mln model = mln::read_mln({path}, std::nullopt);
    const mln::Knowledge open{mln::Knowledge::Unlisted::open};
    return mln::translate(model, {.predicates = {open, open}});
  });
}

// `part` that many times, with its number for each {0}.
std::string chain(std::string_view part, std::string_view connective, int times) {
  std::string formula;
  for (int i = 0; i < times; ++i) {
    formula.append(i == 0 ? "" : connective).append(fmt::format(fmt::runtime(part), i));
  }
  return formula;
}

TEST(Alchemy, IncludesAFileOnce) {
  EXPECT_EQ(refusal_of("#include \"./part.mln\"\n#include \"m.mln\"\n1 P(x)"), "no error");
}

TEST(Alchemy, LimitsClausesAndNamesTheFormula) {
  EXPECT_EQ(refusal_of("1 " + chain("P(C{0}) ^ Q(C{0})", " v ", 8)), "no error");
  const std::string large = chain("P(C{0}) ^ Q(C{0})", " v ", 13);
  EXPECT_THAT(refusal_of("1 " + large), HasSubstr("m.mln:2:3: error: this formula makes more"));
  EXPECT_EQ(refusal_of(large + "."), "no error");
}

TEST(Alchemy, CountsTheLiteralsOfAllCopiesTogether) {
  EXPECT_EQ(refusal_of("1 " + chain("*P(C{0})", " ^ ", 10)), "no error");
  EXPECT_THAT(refusal_of("1 " + chain("*P(C{0}) ^ Q(C{0})", " v ", 10)),
              HasSubstr("100000 literals"));
}

TEST(Alchemy, AStarMarksOneAtomOfAFormula) {
  EXPECT_THAT(refusal_of("1 *(P(x) <=> Q(x))"), HasSubstr("'*' marks one atom"));
  EXPECT_THAT(refusal_of("1 **P(x)"), HasSubstr("'*' marks one atom"));
  EXPECT_THAT(refusal_of("P(x) :- *Q(x)."), HasSubstr("a rule cannot use '*'"));
}

}  // namespace
}  // namespace kumiko::testing

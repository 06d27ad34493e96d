#include <fmt/core.h>
#include <gmock/gmock.h>

#include <random>

#include "formulas/lint.h"
#include "formulas/parsing/tokens.h"
#include "formulas/program_limits.h"
#include "tests/formulas/shown.h"
#include "tests/support.h"

namespace kumiko::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::StartsWith;

const std::string kMistakesSignature =
    "type Role: Agent, Theme; predicate role: Int x Int x Role; predicate h: Int; hidden: role, h;"
    "predicate n: Int; predicate score: Int x Double;\n";
const CompileOptions kTask{
    .supplied = {{"word", {"Int", "Word"}}, {"right", {"Int"}, PredicateKind::label}}};

std::string report_of(const std::string& text) {
  return error_of([&] { return compiled(text, kTask); });
}

// The first line of each error.
std::vector<std::string> errors_of(const std::string& text) {
  std::vector<std::string> lines;
  std::istringstream report(report_of(text));
  for (std::string line; std::getline(report, line);) {
    if (!line.starts_with("  ") && line != "no error") lines.push_back(line);
  }
  return lines;
}

std::string repeated(const std::string& piece, std::size_t times) {
  std::string all;
  while (times-- > 0) all += piece;
  return all;
}

// `@` marks the place of the one message that the text should get.
struct Case {
  std::string text;
  std::string message;

  [[nodiscard]] std::string source() const {
    return kMistakesSignature + std::string(text).erase(text.find('@'), 1);
  }
  [[nodiscard]] auto matcher() const {
    const std::string place = "m.pml:2:" + std::to_string(text.find('@') + 1) + ": ";
    return ElementsAre(::testing::AllOf(StartsWith(place), HasSubstr(message)));
  }
};

void expect_errors(std::initializer_list<Case> cases) {
  for (const Case& one : cases) EXPECT_THAT(errors_of(one.source()), one.matcher()) << one.text;
}

// Leaves out those about kMistakesSignature, which is mostly unused.
std::vector<std::string> warnings_of(const std::string& source) {
  std::vector<std::string> warnings = testing::texts_of(lint(compiled(source, kTask), kTask));
  std::erase_if(warnings, [](const std::string& one) { return one.starts_with("m.pml:1:"); });
  return warnings;
}

TEST(Mistakes, InSyntax) {
  expect_errors({
      {"@facter: h(1);", "did you mean 'factor'?"},
      {"@h(1) => h(2);", "put 'factor:' before"},
      {"factor: h(1)@", "expected ';' after this"},
      {"factor: h(1, @);", "expected a term, found ')'"},
      {"factor: h(1) &   @?;", "expected a formula, found '?'"},
      {"factor: h(1) @&& h(2);", "write '&'"},
      {"factor: h(1) @-> h(2);", "write '=>'"},
      {"factor: if a @= 1: h(a);", "write '=='"},
      {"factor: if @0 < a > 3: h(a);", "make a chain"},
      {"factor: if @0 != a != 3: h(a);", "make a chain"},
      {"factor: @0 < |a: h(a) & 0 < a < 3| < 3;", "do not nest"},
      {"factor: word(1, @ガ);", "write a constant as in \"ガ\""},
      {"factor: add [h(1)]@;", "expected '*' and a weight"},
      {"factor: for Int a@; add [h(a)] * 1;", "expected 'add' or ':'"},
      {"factor: |a: h(a)@;", "to close the count"},
      {"factor: word(1, @\"x);", "not closed"},
      {"factor: h(1); @/* h(2);", "never ends"},
      {"factor:@\xE3\x80\x80h(1);", "full-width space"},
      {"predicate p: @int;", "a type with a capital letter"},
      {"world: @paragraph;", "'sentence', 'passage' or 'document'"},
  });
}

TEST(Mistakes, InFeatures) {
  expect_errors({
      {"features f @h(i) { i; }", "expected 'for' and a hidden atom"},
      {"features for h(i)@; factor: h(1);", "expected '{' or 'like'"},
      {"features for h(i) { word(i) @score(i); i; type; }", "expected ';'"},
      {"features for h(i) { i;@", "expected a term, 'if' or '}'"},
      {"features for h(i) { i @< 3; }", "put a test after 'if'"},
      {"features for h(i) { @n(i); }", "an atom is no term"},
      {"features for h(i) { @word(i,i,i); }", "a function leaves out the last"},
      {"features for h(i) { word(i); @word( i ); }", "would both be called 'h_wordI'"},
      {"features for h(i) if @n(i,i) { i; i + 1; }", "'n' has 1 argument"},
      {"features for @n(i) { i; i + 1; }", "no hidden or latent atom"},
      {"features for h(i) { word(@word(i)); }", "'word(i)' has the type Word, but argument 1"},
      {"features for h(i) { @role(i,i); }", "decided by inference"},
      {"features for h(i) like @role;", "no features for 'role' come before"},
  });
}

TEST(Mistakes, InFunctionsOnText) {
  expect_errors({
      {"factor: if n(i) add [h(i)] * w(lower(@i));", "text is needed here"},
      {"factor: add [h(i)] * w(@prefix(word(i)));", "as in prefix(w, 3)"},
      {"factor: add [h(i)] * w(suffix(word(i), @i));", "the number of characters"},
      {"factor: add [h(i)] * w(suffix(word(i), @0));", "from 1 up"},
      {"factor: if word(i) matches @'(a': h(i);", "missing )"},
      {"factor: if word(i) matches @word(i): h(i);", "in quotes"},
      {"factor: if word(i) matches @'\\pL{999}': h(i);", "too large"},
      {"factor: h(@lower(word(i)));", "this gives text, but is used as Int"},
      {"factor: if @lower(word(i)) != r: role(i,i,r);", "write !(... == ...)"},
  });
}

TEST(Mistakes, InConstantsSetsAndColumns) {
  expect_errors({
      {"const @n = 1;", "a name with a capital letter"},
      {"const N = @n; factor: h(N);", "put text in quotes"},
      {"const N = @N + 1; factor: h(N); factor: !h(N);", "defined by itself"},
      {"const N = 0.5; factor: h(@N);", "not an Int"},
      {"const N = 1..3; factor: h(@N);", "only stand after 'in'"},
      {"type T: @N; const N = 1;", "also the name of a 'const'"},
      {"factor: if r in {Agent, @Thme}: role(1,1,r);", "did you mean 'Theme'?"},
      {"factor: if r in @Role: role(1,1,r);", "this is no set"},
      {"factor: if i in 1..@2.5: h(i);", "not an Int"},
      {"factor: if @score(i) in 1..2: h(i);", "Int is needed"},
      {"columns: score, @role;", "a token's number and a value"},
      {"columns: @d; define d(1,2);", "observed or hidden"},
      {"columns: a...@, b;", "only the last name"},
  });
}

TEST(Mistakes, ShortFormsCannotStandForTooMuch) {
  std::string doubling = "const C0 = 1; factor: h(C40);";
  for (int i = 1; i <= 40; ++i) doubling += fmt::format("const C{0} = C{1} + C{1};", i, i - 1);
  const std::string block = "features for h(i) if " + repeated("n(i) & ", 2000) + "n(i) {" +
                            repeated("w: i;", 2000) + "}";
  for (const std::string& text : {doubling, block}) {
    EXPECT_THAT(errors_of(kMistakesSignature + text), ElementsAre(HasSubstr("at most 4 MiB")));
  }
}

TEST(Warnings, AScoreIsAWeightEvenIfAPredicateHasItsName) {
  EXPECT_THAT(warnings_of(kMistakesSignature + "factor: add [h(i)] * score(i);"),
              ElementsAre(HasSubstr("write double(score(...))")));
  EXPECT_THAT(warnings_of(kMistakesSignature +
                          "factor: if n(i) & i in {1, 2} add [h(i)] * double(score(i));"),
              IsEmpty());
}

TEST(Warnings, ShortFormsBringNoneOfTheirOwn) {
  EXPECT_THAT(warnings_of(kMistakesSignature +
                          "features for h(i) if n(i) || n(i + 1) { word(i) if word(i) in {A}; }"),
              IsEmpty());
}

TEST(Mistakes, ThreeOfThebeastsFormsAreRefusedByName) {
  expect_errors({
      {"factor: |a: h(a)| @*>= 1;", "'*>=' is not supported"},
      {"factor: role acyclic@(*,*,_);", "'acyclic(...)' is not supported"},
      {"predicate p: Int @(sequential: 0);", "'(sequential: N)' is not supported"},
  });
}

TEST(Mistakes, InNames) {
  expect_errors({
      {"hidden: @rle;", "did you mean 'role'?"},
      {"observed: @h;", "another kind at m.pml:1"},
      {"predicate @n: Role;", "other types at m.pml:1"},
      {"predicate @word: Int;", "the task supplies 'word' as Int x Word"},
      {"type @Int: A;", "built in"},
      {"weight w: Int x @Role;", "-> Double"},
      {"factor: @h(1,2);", "has 1 argument at m.pml:1, but 2 here"},
      {"factor: role(1,2,@Agnet);", "did you mean 'Agent'?"},
      {"factor: @rloe(1,2,Agent);", "did you mean 'role'?"},
      {"factor: for Int pred if n(pred): h(@perd);", "did you mean 'pred'?"},
      {"factor: for Int a, Int @a: h(a);", "listed twice"},
      {"factor: h(@ab(1));", "did you mean 'abs'?"},
      {"factor: h(@min(1));", "takes 2 arguments"},
      {"factor name: h(1); without @nmae;", "did you mean 'name'?"},
      {"without @later; factor later: h(1);", "nothing before"},
      {"@set collector.all.w = true;", "no weight 'w'"},
  });
}

TEST(Mistakes, InTypes) {
  expect_errors({
      {"factor: role(p,a,r) => h(@r);", "'r' has the type Role, but argument 1 of 'h' has Int"},
      {"factor: if n(a) & score(a,@a): h(a);", "convert it with double()"},
      {"factor: if n(a): h(@a / 2);", "bins() turns a Double into an Int"},
      {"factor: h(@A);", "not an Int"},
      {"factor: h(@99999999999999999999);", "outside the range of Int"},
      {"factor: if @r < s: role(1,1,r) => role(1,1,s);", "only numbers have an order"},
      {"factor: add [role(1,1,r)] * @r;", "'r' has the type Role, but Double is needed"},
      {"factor: |a: h(a)| <= @0.5;", "not an Int"},
      {"factor: h(1) & @a + 1;", "this is a term"},
      {"factor: h(@_ + 1);", "'_' can only be a whole argument"},
  });
}

TEST(Mistakes, InShape) {
  expect_errors({
      {"factor: @n(1);", "no hidden or latent atom"},
      {"factor: if @h(a): role(a,a,Agent);", "decided by inference"},
      {"define d(a) if @h(a);", "decided by inference"},
      {"define @h(a) if n(a);", "use 'domain'"},
      {"domain @n(a) if word(a,_);", "only a hidden or latent predicate has a domain"},
      {"factor: add [h(1)] * v() * @w();", "a factor has one weight"},
      {"weight w: Int -> Double; factor: add [h(1)] * (1 + @w(1));", "only be multiplied"},
      {"factor: add [@role acyclic] * 1;", "a hard factor by itself"},
      {"factor: @h acyclic;", "first two arguments"},
      {"factor: exists a: n(a) & h(@|x: n(x) & x < a|);", "depends on a quantified variable"},
      {"define d(a) if n(a) & !@d(a + 1);", "depends on itself"},
      {"define d(a) if n(a) & |x: @d(x)| < 2;", "depends on itself"},
      {"factor: if @right(a): h(a);", "'right' is a gold label"},
      {"define d(a) if right(a); domain h(a) if @d(a);", "depends on 'right', a gold label"},
      {"observed: @right;", "gold labels"},
  });
}

TEST(Mistakes, InVariablesThatGetNoValues) {
  expect_errors({
      {"factor: add [h(1)] * @w;", "a weight needs brackets"},
      {"factor: if !n(@a): h(1);", "nothing gives values to the Int 'a'"},
      {"factor: if @a > 0 & b == a + 1: h(1);", "nothing gives values to the Int 'a'"},
      {"define d(@a) if n(a) || n(1);", "every branch"},
      {"factor: if forall @x: n(x): h(1);", "before an '=>'"},
      {"factor: h(a) => h(@a + 1);", "add 'domain h(...) if ...;'"},
  });
}

TEST(Mistakes, AreAllReportedInSourceOrder) {
  EXPECT_THAT(
      errors_of(kMistakesSignature + "factor: h(A);\n"
                                     "factor: h(1\n"
                                     "factor: h(1,2)\n"
                                     "hidden: nothing nothing;\n"
                                     "factor: if !n(a): h(1);\n"),
      ElementsAre(StartsWith("m.pml:2:11:"), StartsWith("m.pml:3:12:"), StartsWith("m.pml:4:9:"),
                  StartsWith("m.pml:4:15:"), StartsWith("m.pml:5:17:"), StartsWith("m.pml:6:15:")));
}

TEST(Mistakes, DoNotCascade) {
  for (const std::string text : {
           "hiden: g; factor: g(1); factor: |a: g(a)| < 2;",
           "factor: g(1); factor: g(2); factor: f(a) & a < 3;",
           "hidden: g; weight w Double; factor: add [g(1)] * w; set collector.all.w = true;",
           "hidden: g; type T: A; type T B; predicate g: T; factor: g(B);",
           "hidden: g; domain g(a) if; factor: g(a) => g(a + 1);",
           "hidden: g; factor one: g(; without one;",
       }) {
    EXPECT_EQ(errors_of(text).size(), 1) << report_of(text);
  }
}

TEST(Mistakes, AreUnderlinedByDisplayWidth) {
  EXPECT_EQ(report_of("hidden: g; type T: \"ガ\"; predicate g: T x T;\r\n"
                      "factor:\tg(\"ガ\", \"ヲ格\");\r\n"),
            "m.pml:2:16: error: 'ヲ格' is not a constant of the closed type T; add it with: "
            "type T: \"ヲ格\";\n"
            "  factor: g(\"ガ\", \"ヲ格\");\n"
            "                  ^~~~~~");
}

TEST(Mistakes, AMissingIncludeIsShownWhereItIsNamed) {
  EXPECT_THAT(report_of("\ninclude \"absent.pml\";"),
              StartsWith("m.pml:2:9: error: there is no file 'absent.pml'"));
}

TEST(Limits, BoundNestingOfEveryKind) {
  constexpr std::size_t kDeep = 20000;
  for (const std::string& formula :
       {repeated("(", kDeep), repeated("!", kDeep), "h(" + repeated("-", kDeep),
        repeated("h(", kDeep), repeated("exists x: ", kDeep), repeated("|x: ", kDeep),
        "h(1" + repeated("+1", kDeep) + ")", "h(1)" + repeated("=>h(1)", kDeep)}) {
    const std::string report = report_of(kMistakesSignature + "factor: " + formula + ";");
    EXPECT_THAT(report, HasSubstr("more than 200 deep"));
    EXPECT_LT(report.size(), 1000);
  }
  EXPECT_EQ(report_of(kMistakesSignature + "factor: " + repeated("!(", 95) + "h(1)" +
                      repeated(")", 95) + ";"),
            "no error");
}

TEST(Limits, BoundAritySizeVariablesAndMessages) {
  EXPECT_THAT(report_of("predicate p: Int" + repeated(" x Int", kMaxArity) + ";"),
              HasSubstr("the limit is 16"));
  EXPECT_THAT(report_of(std::string(kMaxSourceBytes + 1, ' ')), HasSubstr("at most 4 MiB"));
  EXPECT_THAT(
      report_of(kMistakesSignature + "factor: h(1)" + repeated("& h(_)", kMaxVariables + 1) + ";"),
      HasSubstr("at most 128 variables"));
  EXPECT_EQ(errors_of(repeated("?;", kMaxReportedErrors + 5)).back(), "... and at least 5 more");
  EXPECT_EQ(errors_of(repeated("?;", 100'000)).back(), "... and at least 900 more");
}

TEST(Damage, GivesAProgramOrAPlacedError) {
  const std::string text =
      kMistakesSignature +
      "weight b: Double+; domain d: role(p,a,_) if n(p) & n(a); stage h(a) at a + 1;"
      "define far(a, max(x: n(x) & x < a, x)) if n(a) || far(a,_); world: document;"
      "factor f[1]: for Int a, Double v if score(a,v) & undefined(b) add [h(a)] * log(v) * b / 2;"
      "factor: if far(a,c) add [|r: role(a,_,r)| >= |x: n(x)|] * -w(bins(0,2,a-c), \"x\");"
      "gold: right(a) <=> forall x: n(x) => !h(x) * 2; factor: role acyclic; without f;"
      "set collector.all.b = true; save corpus (0-1) to ram;";
  ASSERT_EQ(report_of(text), "no error");
  const std::vector<pml::Token> tokens = pml::tokenize(text, 0);
  std::mt19937 random(1);
  for (int round = 0; round < 2000; ++round) {
    std::vector<pml::Token> damaged = tokens;
    for (int edit = 0; edit <= round % 3; ++edit) {
      const pml::Token other = random() % 3 == 0 ? pml::Token() : tokens[random() % tokens.size()];
      damaged[random() % damaged.size()] = other;
    }
    std::string source;
    for (const pml::Token& token : damaged) source.append(token.text).append(" ");
    const std::string report = error_of([&] { return lint(compiled(source, kTask)); });
    ASSERT_TRUE(report == "no error" || report.starts_with("m.pml:1:")) << source << report;
  }
}

TEST(Lint, WarnsOfLikelySlips) {
  for (const Case& one : std::initializer_list<Case>{
           {"factor: if n(a) & @a < a: h(a);", "never applies"},
           {"factor: if n(a) & !@n(a): h(a);", "never applies"},
           {"factor: if a < b & @b <= a: h(a) => h(b);", "never applies"},
           {"factor: if a > 3 & @a < 4: h(a);", "never applies"},
           {"factor: if r == Agent & @r == Theme: role(1,1,r);", "never applies"},
           {"factor: add [h(1) & !@h(1)] * 1;", "never true"},
           {"factor: if word(a,stem) add [h(a)] * w(@stme);", "did you mean 'stem'?"},
           {"factor: for Int a, Role @r: h(a);", "never used"},
           {"weight @w: Double;", "no factor uses"},
           {"predicate @p: Int;", "no factor reads"},
           {"define @d(a) if n(a);", "no factor reads"},
           {"factor: if @wrod(a,_): h(a);", "did you mean 'word'?"},
           {"factor: @h(1) => h(2) => h(3);", "add brackets"},
           {"factor: h(1) & @h(2) | h(3);", "binds more tightly"},
       }) {
    EXPECT_THAT(warnings_of(one.source()), one.matcher()) << one.text;
  }
}

TEST(Lint, IsSilentOnSoundFormulas) {
  EXPECT_THAT(warnings_of(kMistakesSignature +
                          "factor: if score(a,v) & v > 3 & v < 4 & a <= 3 & a >= 3: h(a);"
                          "factor: if word(a,word1) & word(a,word2) & !n(a + 1) & n(a): h(a);"
                          "factor: (h(1) => h(2)) => h(3) & (h(4) || h(5));"
                          "weight w: Double; factor: add [h(1)] * w; without w;"),
              IsEmpty());
}

}  // namespace
}  // namespace kumiko::testing

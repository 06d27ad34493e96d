// Features, functions, constants and sets, each against the long form that it stands for.

#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include "formulas/expand.h"
#include "formulas/text_functions.h"
#include "tests/formulas/shown.h"
#include "tests/support.h"

namespace kumiko::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

const std::string kTagger =
    "type Tag: B, I; predicate word: Int x Word; predicate head: Int x Int;"
    "predicate odds: Int x Double; predicate comma: Int;"
    "predicate tag: Int x Tag; predicate on: Int; hidden: tag, on;\n";

// Each as "name | binding | condition | formula | weight(arguments) | scale".
std::vector<std::string> factors_of(const Program& program) {
  std::vector<std::string> all;
  for (const Factor& factor : program.factors) {
    std::vector<std::string> arguments;
    for (const Term& term : factor.weight_arguments)
      arguments.push_back(shown(program, factor, term));
    all.push_back(fmt::format(
        "{} | {} | {} | {} | {}({}) | {}", factor.name, shown(factor, factor.binding),
        shown(program, factor, factor.condition), shown(program, factor, factor.formula),
        factor.weight ? program.weights[*factor.weight].name : "", fmt::join(arguments, ","),
        shown(program, factor, factor.scale)));
  }
  return all;
}

std::vector<std::string> factors_of(const std::string& text) {
  return factors_of(compiled(kTagger + text));
}

std::vector<std::string> weights_of(const std::string& text) {
  std::vector<std::string> names;
  for (const Weight& weight : compiled(kTagger + text).weights) names.push_back(weight.name);
  return names;
}

TEST(Features, EachLineIsAFactor) {
  EXPECT_EQ(factors_of("features f for tag(i,t) if word(i,w) & comma(i) {"
                       "  a: w, t;  b: t times 0.5 if head(i,0);  c: if !comma(0) }"),
            factors_of("factor f: if word(i,w) & comma(i) add [tag(i,t)] * a(w,t);"
                       "factor f: if word(i,_) & comma(i) & head(i,0) add [tag(i,t)] * 0.5 * b(t);"
                       "factor f: if word(i,_) & comma(i) & !comma(0) add [tag(i,t)] * c();"));
}

// Trained models find their weights by these names.
TEST(Features, NameTheirWeightsFromTheirOwnText) {
  EXPECT_THAT(weights_of(R"(const Near = 2;
      features for tag(i,t) { t; t, word(head(i - 1)); bins(1, 2.5, -i), word(i + Near); }
      features last for on(i) { word(i) times odds(i) / 2; if word(i) in {"は", X} || !comma(i);
                                |j: head(j,i)| if i in 1..2 & word(i) matches "a.*"; })"),
              ElementsAre("tag_t", "tag_wordHeadIMinus1_t", "tag_bins1_2p5MinusI_wordIPlusNear",
                          "on_last_wordI_times_oddsIOver2", "on_last_if_wordIInXdad1XOrNotCommaI",
                          "on_last_countHeadJI_if_iIn1To2AndWordIMatchesAXa1cd"));
}

TEST(Features, WithoutTakesABlockOrOneWeight) {
  const std::string blocks =
      "features a for on(i) { word(i); head(i); } features b for on(i) { word(i); }";
  EXPECT_THAT(weights_of(blocks + "without a;"), ElementsAre("on_b_wordI"));
  EXPECT_THAT(weights_of(blocks + "without on_a_wordI;"), ElementsAre("on_a_headI", "on_b_wordI"));
  EXPECT_THAT(weights_of(blocks + "without b; features b for on(i) { word(i); } without a;"),
              ElementsAre("on_b_wordI"));
}

TEST(Features, LikeCopiesThoseThatTheHeadLacks) {
  const std::string tags =
      "features a for tag(i,t) if comma(i) { word(i), t; word(i); x: head(i), t; }"
      "features b for tag(i,t) { t times odds(i); }";
  EXPECT_EQ(factors_of(tags + "features for on(i) if i > 0 like tag;"),
            factors_of(tags + "features a for on(i) if comma(i) & i > 0 { word(i); head(i); }"
                              "features b for on(i) if i > 0 { times odds(i); }"));
  EXPECT_THAT(
      weights_of(tags + "features a for on(i) { y: word(i); } features a for on(i) like tag;"),
      ElementsAre("tag_a_wordI_t", "tag_a_wordI", "x", "tag_b_t_times_oddsI", "y", "on_a_headI"));
}

TEST(Lookups, BecomeOneVariableOfTheStatement) {
  EXPECT_THAT(
      factors_of("factor: if head(i) > 0 add [on(head(i))] * odds(i) * w(word(head(i)));"),
      ElementsAre(
          " | i,head(i),odds(i),word(head(i)) | and(and(head(i,head(i)),head(i)>0),odds(i,odds(i)),"
          "word(head(i),word(head(i)))) | on(head(i)) | w(word(head(i))) | odds(i)"));
  EXPECT_THAT(factors_of("factor: for i if head(i) > 0 add [on(i)] * w(word(i));")[0],
              HasSubstr(" | i,word(i) | "));
}

TEST(Lookups, LeaveTheWeightOfAScoreAlone) {
  EXPECT_THAT(weights_of("factor: if word(i,w) add [on(i)] * word(w);"
                         "factor: if word(i,w) add [tag(i,t)] * 2 * suffix(w,t);"
                         "factor: add [on(i)] * odds(i) * head(i);"),
              ElementsAre("word", "suffix", "head"));
}

TEST(NewWords, AreStillNames) {
  EXPECT_THAT(
      factors_of("predicate features: Int; predicate in: Int; predicate const: Int x Int;"
                 "factor columns: if features(in) | in(in) & const(times,like) & in(1) | like < in"
                 "  & lower(matches) & match(in, \"x\") add [on(in)] * length(times);"
                 "print\nfeatures;"),
      ElementsAre(HasSubstr("and(or(features(in),in(in)),const(times,like),or(in(1),like<in),")));
  Sources sources;
  add_source_text(sources, "m.pml", "features for on(i) { i; task: j; } task: english;");
  EXPECT_EQ(find_stated_task(sources)->value, "english");
}

TEST(Constants, TheLastOneCountsEverywhere) {
  EXPECT_EQ(factors_of("const N = 1; const Both = {B, Rest}; const Rest = I; const Half = N / 2;"
                       "factor: if t in Both add [tag(N,t)] * Half; const N = 3;"),
            factors_of("factor: if t in {B, I} add [tag(3,t)] * (3 / 2);"));
}

TEST(Columns, DeclareWhatIsNotDeclared) {
  const Program program = compiled(
      "columns: old; columns: word, _, parent, tag, more...; type Tag: B; predicate tag: Int x Tag;"
      "hidden: tag; features for tag(i,t) { word(parent(i)), t; }");
  std::vector<std::string> columns;
  for (const std::optional<PredicateId> id : program.columns.predicates) {
    columns.push_back(id ? columns_of(program, program.predicates[*id].name) : "");
  }
  EXPECT_THAT(columns, ElementsAre("Int x Word_2", "", "Int x Int", "Int x Tag", "Int x More_2"));
  EXPECT_TRUE(program.columns.last_takes_rest);
  EXPECT_FALSE(compiled("columns: word;").columns.last_takes_rest);
}

TEST(Expand, CompilesToTheSameProgram) {
  const std::string text = kTagger + R"(
    hidden: gone;  factor spare: if comma(i) add [gone(i)] * w(); set collector.all.w = true;
    const N = 2;  define cue(["a", "b"]);
    features a for tag(i,t) if (comma(i)) || i == N {
      t, (i) + 1 times odds(i) if cue(word(i));  // A comment.
      named: t, lower(word(i));  word(i);  if comma(0)
    }
    features for on(i) if head(i,j) like tag;
    factor one: if word(i,_):  // Another.
      |t: tag(i,t)| == 1;
    without spare;)";
  const std::vector<std::string> without = {"tag_a_wordI"};
  const Program program = compiled(text, {.without = without});
  const std::string expanded = expand(program, without);
  EXPECT_THAT(expanded, HasSubstr("\n  on_a_lowerWordI: lower(word(i));\n"));
  EXPECT_THAT(expanded, Not(HasSubstr("gone")));
  EXPECT_EQ(factors_of(compiled(expanded)), factors_of(program));
  EXPECT_EQ(compiled(expanded).defines.at(0).rules.size(), 2);
}

using Kind = TextFunction::Kind;

std::string made(const TextFunction& function, std::string_view text) {
  std::string result = "left over";
  return CompiledTextFunction(function).make(text, result) ? result : "no value";
}

TEST(TextFunctions, KnowUnicode) {
  EXPECT_EQ(made({Kind::lower}, "McDonald's @[Z]"), "mcdonald's @[z]");
  EXPECT_EQ(made({Kind::lower}, "ÉTÉ ΟΔΟΣ Ａ"), "été οδος ａ");
  EXPECT_EQ(made({Kind::shape}, "McDonald's 1990--"), "AaAa'a 0-");
  EXPECT_EQ(made({Kind::shape}, "Été２０食べるコーヒー한글"), "Aa0漢あアx");
  EXPECT_EQ(made({.kind = Kind::prefix, .count = 2}, "日本語"), "日本");
  EXPECT_EQ(made({.kind = Kind::suffix, .count = 2}, "cafe\u0301"), "fe\u0301");
  EXPECT_EQ(made({.kind = Kind::suffix, .count = 9}, "cat"), "cat");
  EXPECT_EQ(CompiledTextFunction({Kind::length}).number("か\u3099🇯🇵👩\u200D🔬"), 3);
  for (const Kind kind : {Kind::lower, Kind::shape, Kind::prefix, Kind::suffix}) {
    EXPECT_EQ(made({.kind = kind, .count = 1}, ""), "");
  }
}

TEST(TextFunctions, MatchTheWholeText) {
  EXPECT_EQ(made({.kind = Kind::match, .pattern = "[BI]-(.)"}, "B-人"), "人");
  EXPECT_EQ(made({.kind = Kind::match, .pattern = "[BI]-(.)"}, "B-人名"), "no value");
  EXPECT_EQ(made({.kind = Kind::match, .pattern = "\\pL+"}, "été"), "été");
  // A matcher that backtracks would never finish this.
  const CompiledTextFunction nested({.kind = Kind::matches, .pattern = "(a+)+b"});
  EXPECT_EQ(nested.number(std::string(10000, 'a')), 0);
  EXPECT_EQ(nested.number("aab"), 1);
}

}  // namespace
}  // namespace kumiko::testing

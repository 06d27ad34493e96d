#include <fmt/core.h>

#include <random>

#include "tests/cli/mln_fixture.h"

namespace kumiko::testing {
namespace {

const std::string kThree = "t = {A, B, C}\nP(t)\nQ(t)\nR(t)\n";
const std::string kNumbers = "n = {1, ..., 6}\nP(n)\nQ(n)\n-1 P(x)\n";

TEST_F(Mln, SharedCases) {
  SKIP_WITHOUT_SHARED("cases/alchemy");
  for (const auto& entry : std::filesystem::directory_iterator(shared_path("cases/alchemy"))) {
    const Outcome outcome = run("cd '" + entry.path().string() +
                                "' && kumiko infer model.mln --data evidence.db --query query");
    if (std::filesystem::exists(entry.path() / "error")) {
      const std::string wanted = read_text(entry.path() / "error");
      const int line = std::stoi(wanted.substr(wanted.find("line ") + 5));
      EXPECT_THAT(outcome.err,
                  HasSubstr(fmt::format("{}:{}:", wanted.substr(0, wanted.find(',')), line)));
      EXPECT_EQ(outcome.status, 1);
    } else {
      EXPECT_EQ(outcome.out, read_text(entry.path() / "expected")) << entry.path();
    }
  }
}

TEST_F(Mln, ProvesRelationalClassification) {
  SKIP_WITHOUT_SHARED("alchemy/rc");
  EXPECT_THAT(messages(0, "cd '" + shared_path("alchemy/rc").string() +
                              "' && kumiko infer prog.mln --data evidence.db --query query.db"),
              HasSubstr("cost 5141.24, bound 5141.24, status optimal"));
}

TEST_F(Mln, CommentsHideNothingAndAddNothing) {
  EXPECT_EQ(atoms("t = {A, /* B, */ C} // ..., D}.\nP(t) /* Q(t)\n 9 P(x) **/\n1 P(A) // ^ P(C).",
                  "// P(A)\n/* P(A) */ // end"),
            "P(A)");
  EXPECT_EQ(atoms("P(t)\nQ(t)\n1 Q(x) => P(x)", "Q(\"http://a/*b\")"), "P(\"http://a/*b\")");
  EXPECT_THAT(error(kThree + "/* 1 P(x)\n"),
              HasSubstr("m.mln:5:1: error: this comment never ends"));
}

TEST_F(Mln, ReadsFilesAsPeopleSaveThem) {
  EXPECT_EQ(
      atoms("\xEF\xBB\xBFP(t)\r\n\r\n\tQ( t )\r\n1\tQ(x) =>\r\n P(x)\r\n-2 Q(x)\r\n ^ P(x) ^ x = B",
            "\xEF\xBB\xBFQ(A)\r\n\r\n Q( B ) "),
      "P(A)");
  EXPECT_EQ(atoms(kThree + "1 P(A) v\n P(A)\n1 P(B)\n v P(B)\n1 P(v) v P(v) v v = C", ""),
            "P(A) P(B)");
}

TEST_F(Mln, WeightsTakeEveryFormOfNumber) {
  for (const std::string weight : {"2", "+2", "2.", "02", "1.5", "15e-1", ".15E+1", "@2"}) {
    EXPECT_EQ(atoms(kNumbers + weight + " P(2)\n", ""), "P(2)") << weight;
  }
  EXPECT_THAT(error(kThree + "1e999 P(x)"), HasSubstr("out of range"));
  EXPECT_THAT(error(kThree + "1 P(x)."), HasSubstr("m.mln:5:7: error: a formula has a weight or"));
  for (const std::string formula : {"P(x)", "*P(x)", "P(+x)", "EXIST x P(x)"}) {
    EXPECT_THAT(error(kThree + formula),
                HasSubstr("m.mln:5:1: error: this formula needs a weight"));
  }
}

TEST_F(Mln, ClausesShareTheWeight) {
  const std::string model = "t = {A}\nP(t)\nQ(t)\nR(t)\n";
  // The units are rejoined, and get half.
  const std::string rejoined = model + "3 P(x) ^ Q(x) ^ (R(x) v R(A))\n";
  EXPECT_EQ(atoms(rejoined + "-1.4 P(x)", ""), "P(A)");
  EXPECT_EQ(atoms(rejoined + "-1.6 P(x)", ""), "");
  const std::string nested = model + "3 R(x) => (P(x) <=> Q(x))\n";
  EXPECT_EQ(atoms(nested + "-1.4 P(x)", "R(A)\nQ(A)"), "P(A)");
  EXPECT_EQ(atoms(nested + "-1.6 P(x)", "R(A)\nQ(A)"), "");
  EXPECT_EQ(atoms(model + "1 P(x) ^ (P(x) v Q(x))\n-0.9 P(x)", ""), "P(A)");
  EXPECT_EQ(atoms(model + "1 R(x) => Q(x) => P(x)\n-0.4 P(x)", "!R(A)\n!Q(A)"), "P(A)");
}

TEST_F(Mln, ExistOverAConjunctionIsSpreadOverTheConstants) {
  // Four clauses of weight 1, two of which need P(A) when Q(B) is false.
  const std::string model = "P(t)\nQ(t)\n4 EXIST x P(x) ^ Q(x)\n-9 P(B)\n";
  EXPECT_EQ(atoms(model + "-1.9 P(A)", "Q(A)\n!Q(B)"), "P(A)");
  EXPECT_EQ(atoms(model + "-2.1 P(A)", "Q(A)\n!Q(B)"), "");
  const std::string wide = "n = {1, ..., 40}\nP(n)\nQ(n)\n-1 P(x)\n";
  EXPECT_THAT(error(wide + "1 EXIST x P(x) ^ Q(x)"), HasSubstr("more than 4096 clauses"));
  EXPECT_EQ(atoms(wide + "EXIST x P(x) ^ Q(x).", "Q(7)"), "P(7)");
}

TEST_F(Mln, HardFormulasAreForced) {
  const std::string against = kThree + "-5 P(x)\n-5 Q(x)\n";
  EXPECT_EQ(atoms(against + "P(A) ^ Q(B).", "", "--query P,Q"), "P(A) Q(B)");
  EXPECT_EQ(atoms(against + "!(!P(A) v !(Q(B) ^ Q(C))).", "", "--query P,Q"), "P(A) Q(B) Q(C)");
  EXPECT_THAT(error(against + "P(A).\nR(x) => Q(x).", "R(B)\n!Q(B)"),
              HasSubstr("m.mln:8:1: error: infeasible"));
  EXPECT_THAT(error(against + "P(A).\n!P(A)."), HasSubstr("infeasible"));
}

TEST_F(Mln, BlocksHaveExactlyOneTrueAtom) {
  const std::string model = "s = {X, Y}\nP(t, s!)\nQ(t)\n-1 P(t, X)\n-2 P(t, Y)\n";
  EXPECT_EQ(atoms(model, "Q(A)\nP(B,Y)\n!P(C,X)"), "P(A,X) P(C,Y)");
  EXPECT_THAT(error(model, "P(B,Y)\nP(B,X)"), HasSubstr("e.db:2:1: error: this and the atom at"));
  EXPECT_THAT(error(model, "!P(B,Y)\n!P(B,X)"), HasSubstr("m.mln:2:1: error: infeasible"));
}

TEST_F(Mln, EachCopyHasTheWholeWeight) {
  // The clause without y is repeated for each of its three constants.
  const std::string model = kThree + "2 P(A) ^ (Q(+y) v R(y))\n";
  EXPECT_EQ(atoms(model + "-2.9 P(x)", ""), "P(A)");
  EXPECT_EQ(atoms(model + "-3.1 P(x)", ""), "");
  EXPECT_EQ(atoms(kThree + "1 *Q(x) v P(x)\n-0.9 P(x)", "Q(A)"), "P(A) P(B) P(C)");
}

TEST_F(Mln, FunctionsComeFromTheEvidence) {
  const std::string model = kThree + "t next(t)\n-1 P(x)\n";
  const std::string values = "B = next(A)\nC = next(B)\n";
  EXPECT_EQ(atoms(model + "2 Q(x) => P(next(next(x)))", values + "Q(A)\nQ(C)"), "P(C)");
  EXPECT_EQ(atoms(model + "2 Q(next(x)) => P(x)", values + "Q(B)"), "P(A)");
  EXPECT_EQ(atoms(model + "2 y = next(A) => P(y)", values), "P(B)");
  EXPECT_EQ(atoms(model + "EXIST x Q(x) ^ P(next(x)).", values + "Q(B)"), "P(C)");
  EXPECT_THAT(error(model, "Q(A)\nnext(A) = B"),
              HasSubstr("e.db:2:1: error: 'next' is a function"));
  EXPECT_THAT(error(model, "B = Q(A)"), HasSubstr("e.db:1:5: error: 'Q' is no function"));
}

TEST_F(Mln, ComputesWithConstants) {
  EXPECT_EQ(atoms(kNumbers + "2 Q(x) => P(x+1)", "Q(2)\nQ(6)"), "P(3)");
  EXPECT_EQ(atoms(kNumbers + "2 Q(x) => P(x-1) ^ P(succ(x))\n-0.1 P(x)", "Q(2)"), "");
  EXPECT_EQ(atoms(kNumbers + "2 Q(x) ^ y < x ^ y % 2 = 1 => P(y)", "Q(5)"), "P(1) P(3)");
  EXPECT_EQ(atoms(kNumbers + "Q(x) => P(x / 2).", "Q(5)"), "P(2)");
  EXPECT_EQ(atoms("P(s)\nQ(s)\nQ(x) ^ substr(x, y) ^ x != y => P(y).\n-1 P(x)",
                  "Q(\"an\")\n!Q(\"band\")\n!Q(\"bird\")"),
            "P(\"band\")");
  EXPECT_THAT(error(kThree + "1 x < y => P(x) v P(y)"), HasSubstr("meets the constant 'A'"));
}

TEST_F(Mln, TheDialectSaysWhatIsClosed) {
  const std::string formulas = "P(t)\nQ(t)\n2 Q(x)\n2 Q(x) => P(x)\n-1 P(x)\n";
  EXPECT_EQ(atoms("t = {A}\n" + formulas, ""), "P(A)");
  EXPECT_EQ(atoms("t = {A}\n" + formulas, "!Q(B)"), "");
  EXPECT_EQ(atoms("t = {A}\n" + formulas, "!Q(B)", "--query P --open Q"), "P(A)");
  EXPECT_EQ(atoms("t = {A}\n" + formulas, "", "--query P --closed Q"), "");
  EXPECT_EQ(atoms("t = {A}\n" + formulas, "!Q(B)", "--query P --dialect tuffy"), "P(A)");
  EXPECT_EQ(atoms("*R(t)\n" + formulas, "R(A)\n!Q(B)", ""), "P(A) Q(A)");
  EXPECT_EQ(atoms(formulas, "?Q(A)\n!Q(B)"), "P(A)");
}

TEST_F(Mln, QueriesAreNamesAtomsOrFiles) {
  const std::string model = "t = {A, B}\nP(t,t)\nQ(t)\n1 P(x,y)\n1 Q(x)\n";
  EXPECT_EQ(atoms(model, "P(A,A)", "--query 'P(A,y), Q'"), "P(A,B) Q(A) Q(B)");
  folder.write("q", "P(x,x) // the diagonal\r\nQ(B)");
  EXPECT_EQ(atoms(model, "", "--query q"), "P(A,A) P(B,B) Q(B)");
  EXPECT_THAT(error(model, "", "--query Q,R"), HasSubstr("'R' is not declared"));
  EXPECT_THAT(error(model, "", "--query lost.db"), HasSubstr("lost.db"));
  EXPECT_THAT(messages(2, "kumiko infer m.mln --data e.db"), HasSubstr("--query must name"));
}

TEST_F(Mln, NoAtomIsTrueForNoReason) {
  EXPECT_EQ(atoms(kThree + "1 Q(x) => P(x)", "Q(B)", "--query P --open Q"), "P(B)");
}

TEST_F(Mln, AMinimumCutAgreesWithGlpkOnTangledGraphs) {
  std::mt19937 random(1);
  for (const std::string rule :
       {"0.5 F(x,y) ^ P(x) => P(y)", "F(x,y) ^ P(x) => P(y) v Q(y).",
        "0.5 F(x,y) => (P(x) <=> P(y))\n0.2 F(x,y) ^ Q(x) ^ Q(y) => !P(x) v !P(y)"}) {
    std::string evidence;
    for (int i = 0; i < 150; ++i) {
      evidence += fmt::format("W({},{})\n", i, static_cast<int>(random() % 9) - 4);
      if (random() % 5 < 3) evidence += fmt::format("Q({})\n", i);
      for (int n = 0; n < 4; ++n) evidence += fmt::format("F({},{})\n", i, random() % 150);
    }
    const std::string model = "*F(t,t)\n*Q(t)\n*W(t,w)\nP(t)\nw: W(x,w) => P(x)\n" + rule;
    const std::string verdict = infer(model, evidence, "").err;
    EXPECT_THAT(verdict, HasSubstr("status optimal"));
    EXPECT_EQ(verdict, infer(model, evidence, "--solver glpk").err);
  }
}

TEST_F(Mln, TuffysExtras) {
  const std::string model = "*S(t, float_)\n*Q(t)\nP(t)\n-0.5 P(x)\n";
  const std::string scores = "S(A, 0.6)\nS(B, 0.4)\nS(C, -3)\n";
  EXPECT_EQ(atoms(model + "w: S(x,w) => P(x)", scores), "P(A)");
  EXPECT_EQ(atoms(model + "1 S(x,w), [w < 0.5 AND w > 0] => P(x)", scores), "P(B)");
  EXPECT_EQ(atoms(model, "0.7 P(A)\n0.6 P(B)"), "P(A)");
  EXPECT_EQ(atoms(model + "Q(x) :- S(x,w), w < 0.\n1 Q(x) => P(x)", scores + "Q(A)"), "P(A) P(C)");
  EXPECT_EQ(atoms(model + "P(x) := S(x,w), w > 0.\n1 P(x)", scores + "!P(A)"), "P(B)");
}

TEST_F(Mln, RockItsExtras) {
  const std::string model = "*C(t,t,float_)\nP(t,t)\nw: !C(X,Y,w) v P(X,Y)\n";
  const std::string scores = "C(a,b,1)\nC(a,c,2)\nC(\"b\",c,-1)\n";
  EXPECT_EQ(atoms(model + "|Y| !C(X,Y,\"1\") v P(X,Y) <= 0", scores, ""), "P(\"a\",\"c\")");
  EXPECT_EQ(atoms(model + "|Y| P(X,Y) <= 1\n|Y,w| !C(X,Y,w) v P(X,Y) >= 1", scores, ""),
            "P(\"a\",\"c\") P(\"b\",\"c\")");
  EXPECT_EQ(atoms("near(x,y) := fn:abs(x-y) <= 1\n*Q(n)\nP(n)\n1 P(x)\n!P(x) v near(x,\"3\").",
                  "Q(1)\nQ(2)\nQ(4)", "--dialect rockit"),
            "P(2) P(4)");
}

TEST_F(Mln, MistakesHaveTheirPlace) {
  const std::vector<std::pair<std::string, std::string>> models = {
      {"1 P(x) v", ":5:9: error: expected a formula before the line ends"},
      {"1 P(x, y)", ":5:3: error: 'P' takes 1 argument, but has 2"},
      {"1 S(x)", ":5:3: error: 'S' is not declared"},
      {"S(u)\n1 P(x) v S(x)", ":6:12: error: the type 'u' has no|:6:12: error: 'x' has the type"},
      {"S(u)\n1 S(x)", ":6:5: error: the type 'u' has no constants"},
      {"1 P(x) v y = y", ":5:10: error: the variable 'y' has no type"},
      {"-2:20 P(x)", "utilities are not supported"},
      {"#include \"f.cpp\"", "C\\+\\+ is not supported"},
      {"n = {1, ..., 99999999999}", "at most 1000000 constants"},
      {"1 " + std::string(5000, '(') + "P(x)", "nest more than 200 deep"},
      {"1 " + std::string(5000, '!') + "P(x)", "nest more than 200 deep"},
  };
  for (const auto& [text, message] : models) {
    EXPECT_THAT(error(kThree + text), ::testing::ContainsRegex(message));
  }
  for (const std::string line :
       {"Q(a)", "Q(A", "Q(A) Q(B)", "Q(A,B)", "Q()", "2 Q(A)", "!", "Z(A)"}) {
    EXPECT_THAT(error(kThree, "Q(B)\n" + line + "\nQ(C)"), HasSubstr("e.db:2:")) << line;
  }
}

TEST_F(Mln, TheLaterLineWins) {
  const Outcome outcome = infer(kThree + "1 Q(x) => P(x)", "Q(A)\nQ(B)\n!Q(A)", "--query P");
  EXPECT_EQ(outcome.out, "P(B)\n");
  EXPECT_THAT(outcome.err, HasSubstr("e.db:3:1: warning: this line overrides e.db:1"));
}

TEST_F(Mln, IncludesAreReadOnce) {
  folder.write("more.mln", "#include \"m.mln\"\n1 P(x)\n");
  EXPECT_EQ(atoms(kThree + "#include \"more.mln\"\n#include \"more.mln\"\n-1.5 P(A)", ""),
            "P(B) P(C)");
}

TEST_F(Mln, KeepsInputsAndRefusesForeignOptions) {
  EXPECT_EQ(infer(kThree, "Q(A)", "--query P -o ./e.db").status, 2);
  EXPECT_EQ(text_of("e.db"), "Q(A)");
  EXPECT_THAT(infer(kThree, "", "--query P --weights w").err, HasSubstr("does not apply"));
  EXPECT_THAT(messages(2, "kumiko infer m.pml --data e.db"), HasSubstr("needs a .mln model"));
}

TEST_F(Mln, MarginalsAreExactOrSampled) {
  EXPECT_EQ(atoms("t = {A}\nP(t)\n1.0986123 P(x)", "", "--query P --marginals"), "P(A) 0.75");
  const Outcome dense =
      infer("n = {1, ..., 70}\nP(n)\n0.1 P(x) ^ P(y)", "", "--query P --marginals");
  EXPECT_THAT(dense.out, HasSubstr("P(70) 0.9999"));
  EXPECT_THAT(dense.err, HasSubstr("sampled in 1 of 1 world"));
}

TEST_F(Mln, AQueryMayBeAFormula) {
  const std::string model = "t = {A, B}\nP(t)\n1.0986123 P(x)";
  EXPECT_THAT(atoms(model, "", "--query 'P(A) ^ !P(B)' --marginals"),
              HasSubstr("query(\"P(A) ^ !P(B)\") 0.1875"));
  EXPECT_THAT(atoms(model, "", "--query P --query 'EXIST x P(x)' --marginals"),
              HasSubstr("query(\"EXIST x P(x)\") 0.9375"));
  EXPECT_THAT(error(model, "", "--query 'P(x) ^ P(A)' --marginals"), HasSubstr("no free variable"));
}

TEST_F(Mln, LearnsTemplatesAndWritesAModelThatRuns) {
  folder.write("m.mln",
               "Has(page, word)\nTopic(page, class!)\nHas(p, +w) => Topic(p, +c)\n"
               "*Has(p, Ball) ^ Topic(p, Sport)\n@0.5 Topic(p, Art)\n");
  folder.write("a.db", "Has(A,Ball)\nTopic(A,Sport)\nHas(B,\"oil paint\")\nTopic(B,Art)\n");
  folder.write("b.db", "Has(A,\"oil paint\")\nTopic(A,Art)\nHas(C,Ball)\nTopic(C,Sport)\n");
  folder.write("t.db", "Has(X,Ball)\nHas(Y,\"oil paint\")\n");
  for (const std::string learner : {"", "--learner mira"}) {
    ok("kumiko train m.mln --data a.db b.db --separate-worlds --query Topic -o w.mln " + learner);
    EXPECT_THAT(text_of("w.mln"), HasSubstr(" Has(p, \"oil paint\") => Topic(p, Art)\n"));
    EXPECT_THAT(text_of("w.mln"), HasSubstr(" !Has(p, Ball) ^ Topic(p, Sport)\n"));
    EXPECT_THAT(text_of("w.mln"), HasSubstr("\n@0.5 Topic(p, Art)\n"));
    EXPECT_EQ(ok("kumiko infer w.mln --data t.db --query Topic"), "Topic(X,Sport)\nTopic(Y,Art)\n");
  }
  messages(2, "kumiko train m.mln --data a.db --query Topic -o m.mln");
}

TEST_F(Mln, LearnsOfAWordThatOnlyUnlabelledEvidenceHas) {
  folder.write("m.mln",
               "Has(page, word)\nTopic(page, class!)\nHas(p, +w) => Topic(p, +c)\n"
               "Has(p, Goal) => Topic(p, Sport).\n");
  folder.write("a.db", "Has(A,Goal)\nTopic(A,Sport)\nHas(B,Oil)\nTopic(B,Art)\n");
  folder.write("u.db", "Has(C,Goal)\nHas(C,Ball)\nHas(D,Oil)\nHas(D,Brush)\n");
  folder.write("t.db", "Has(X,Ball)\nHas(Y,Brush)\n");
  ok("kumiko train m.mln --data a.db --unlabelled u.db --query Topic -o w.mln");
  EXPECT_EQ(ok("kumiko infer w.mln --data t.db --query Topic"), "Topic(X,Sport)\nTopic(Y,Art)\n");
}

TEST_F(Mln, ALearnedUnitWeightIsTheLogOdds) {
  folder.write("m.mln", "P(t)\nP(x)\n");
  folder.write("e.db", "P(A)\nP(B)\nP(C)\n!P(D)\n");
  ok("kumiko train m.mln --data e.db --query P --l2 1e-9  --tolerance 1e-9 -o w.mln");
  EXPECT_THAT(text_of("w.mln"), HasSubstr("\n1.098"));
}

}  // namespace
}  // namespace kumiko::testing

// Data as people have it: CSV files, JSON Lines and columns. Each is held against .atoms.

#include "tests/cli/shell.h"

namespace kumiko::testing {
namespace {

class TableData : public Shell {
 protected:
  void SetUp() override {
    folder.write("m.pml", R"(
      predicate word: Int x Word;  predicate tag: Int x Tag;  hidden: tag;
      type Tag: "O", "B-X", "I-X", "B-Y";
      columns: word, tag;
      domain tag(i,t) if word(i,_);
      factor: if word(i,_): |t: tag(i,t)| == 1;
      factor: if word(i,x) add [tag(i,t)] * w(x,t);
      factor: if word(i,_) add [tag(i,"O")] * 0.5;)");
    folder.write("w.weights", ">w\nNew B-X 1\nYork I-X 1\n\"a,b\" B-Y 1\n=1 B-Y 1\n");
    folder.write("d.atoms", ">> s1\n>word\n0 New\n1 York\n2 \"a,b\"\n>> s2\n>word\n0 =1\n1 so\n");
    expected = answers("d.atoms");
  }

  std::string answers(const std::string& data) { return ok(kInfer + data + " --to text"); }
  std::string refusal(const std::string& data) { return messages(1, kInfer + data); }

  const std::string kInfer = "kumiko infer m.pml --weights w.weights --data ";
  std::string expected;
};

TEST_F(TableData, SheetsReadAlikeHoweverTheyWereSaved) {
  const std::vector<std::pair<std::string, std::string>> files{
      {"word.csv", "world,i,text\ns1,0,New\ns1,1,York\ns1,2,\"a,b\"\ns2,0,=1\ns2,1,so\n"},
      {"Word.CSV",
       "\xEF\xBB\xBFMy words;;\r\n;;\r\ni;World;text\r\n0;s1;New\r\n0;s2;'=1\r\n\r\n"
       "1;s1;York\r\n2;s1;a,b\r\n1;s2;so\r\n;;\r\n"},
      {"word.tsv", "world\ti\ttext\rs1\t0\tNew\rs1\t1\tYork\rs1\t2\ta,b\rs2\t0\t=1\rs2\t1\tso"},
      {"word.csv",
       "sep=,\n,world,i,text\n0,s1, 0, New\n1,s1,1,York\n,world,i,text\n"
       "2,\"s1\",\"2\", \"a,b\"\n3,s2,0,=1\n4,s2,1,so,,\n"}};
  for (const auto& [name, text] : files) {
    ok("rm -rf d");
    folder.write("d/" + name, text);
    EXPECT_EQ(answers("d"), expected) << text;
  }
}

TEST_F(TableData, ALoneQuoteIsATokenBetweenTabs) {
  folder.write("d/word.tsv", "i\ttext\n0\t\"\n1\tNew\n2\t\"\n");
  EXPECT_EQ(ok(kInfer + "d"), "Int\tTag\n0\tO\n1\tB-X\n2\tO\n");
}

TEST_F(TableData, MistakesInSheetsNameTheirLine) {
  const auto of = [&](const std::string& text) {
    folder.write("d/word.csv", text);
    return refusal("d");
  };
  EXPECT_THAT(of("0,New\n1,York\n"), HasSubstr("word.csv:1: error: the first row must name"));
  EXPECT_THAT(of("i,w\n0,a\n2,b\n1\n"), HasSubstr("word.csv:4: error: this row ends before"));
  EXPECT_THAT(of("i,w\n0,a\n1,b\n2,c,d\n"), HasSubstr("word.csv:4: error: this row has 3 cells"));
  EXPECT_THAT(of("i,w\n0,\"a\nb\"\nx,b\n"), HasSubstr("word.csv:4: error: 'word' needs an Int"));
  EXPECT_THAT(of("i,w\n0,a\n1,\"b\n"), HasSubstr("word.csv:3: error: a cell starts with a quote"));
  EXPECT_THAT(of("sentence,i,w\n1,0,a\n"), HasSubstr("must be called world"));
}

TEST_F(TableData, AnswersComeBackAsSheetsAndStayText) {
  folder.write("d/word.csv", "world;i;text\n=s;0;New\n=s;1;so\nt;0;so\n");
  folder.write("d/Tag.csv", "World;token;label\n=s;0;B-X\n=s;1;B-Y\nt;0;O\n");
  ok(kInfer + "d -o out");
  EXPECT_EQ(text_of("out/Tag.csv"), "World;token;label\n'=s;0;B-X\n'=s;1;O\nt;0;O\n");
  EXPECT_NEAR(f_of(ok("kumiko eval --gold d --system out"), "Tag"), 66.7, 0.05);
  EXPECT_THAT(ok(kInfer + "d --marginals"), HasSubstr("label;probability;error\n'=s;0;O;0,2589"));
  EXPECT_THAT(messages(2, kInfer + "d -o d/out"), HasSubstr("lies in the input folder"));
  EXPECT_THAT(messages(2, kInfer + "d -o d/Tag.csv"), HasSubstr("input"));
}

TEST_F(TableData, AWorldThatASheetOfAnswersLacksCountsAgainstIt) {
  folder.write("d/word.csv", "world,i,text\na,0,x\nb,0,y\n");
  folder.write("d/on.csv", "world,i\na,0\nb,0\n");
  folder.write("out/on.csv", "world,i\na,0\n");
  EXPECT_NEAR(f_of(ok("kumiko eval --gold d --system out"), "all"), 66.7, 0.05);
}

TEST_F(TableData, FoldersWithTheSameTablesKeepTheirWorldsApart) {
  folder.write("d/a/word.csv", "world,i,text\n1,0,New\n");
  folder.write("d/b/word.csv", "world,i,text\n1,0,so\n");
  EXPECT_EQ(ok(kInfer + "d"), "world,Int,Tag\na/1,0,B-X\nb/1,0,O\n");
  folder.write("d/b/word.csv", "world;i;text\n1;0;so\n");
  EXPECT_EQ(ok(kInfer + "d"), "world,Int,Tag\na/1,0,B-X\nb/1,0,O\n");
}

TEST_F(TableData, ASheetWithoutWorldsServesThemAllAndCanComeLater) {
  folder.write("p.pml",
               "predicate item: Name; predicate worth: Name x Double; predicate on: Name;\n"
               "hidden: on; factor: if item(x) & worth(x,s) add [on(x)] * s;");
  folder.write("d/item.csv", "world,name\n1,a\n1,b\n2,a\n");
  folder.write("d/worth.csv", "name;worth\na;0,5\nb;-1\n");
  EXPECT_EQ(ok("kumiko infer p.pml --data d"), "world,Name\n1,a\n2,a\n");
  EXPECT_EQ(ok("kumiko infer p.pml --data d/item.csv --global d/worth.csv"),
            "world,Name\n1,a\n2,a\n");
  folder.write("worth.csv", "world,name,worth\n1,b,2\n");
  EXPECT_EQ(ok("kumiko infer p.pml --data d/item.csv --with worth.csv"), "world,Name\n1,b\n");
}

TEST_F(TableData, JsonLinesComeBackWithTheirOwnKeys) {
  folder.write(
      "d.jsonl",
      "{\"word\": [\"New\", \"York\", \"a,b\"], \"id\": \"s1\", \"meta\": {\"a\": [1]}}\r\n\n"
      "{\"id\": \"s2\", \"word\": [[0, \"=1\"], {\"i\": 1, \"w\": \"so\"}], \"tag\": [[0, "
      "\"O\"]]}");
  EXPECT_EQ(answers("d.jsonl"), expected);
  ok(kInfer + "d.jsonl -o out.jsonl");
  EXPECT_EQ(text_of("out.jsonl"),
            R"({"word":["New","York","a,b"],"id":"s1","meta":{"a":[1]},"tag":["B-X","I-X","B-Y"],)"
            R"("status":"optimal","score":3.0})"
            "\n"
            R"({"id":"s2","word":[[0,"=1"],{"i":1,"w":"so"}],"tag":[[0,"B-Y"],[1,"O"]],)"
            R"("status":"optimal","score":1.5})"
            "\n");
  EXPECT_EQ(ok(kInfer + "out.jsonl"), text_of("out.jsonl"));
}

TEST_F(TableData, ALongNumberInJsonKeepsEveryDigitOfAName) {
  folder.write("w.weights", ">w\n9007199254740993 B-X 1\n");
  folder.write("d.jsonl", R"({"word": [9007199254740993, 9007199254740992]})");
  EXPECT_THAT(ok(kInfer + "d.jsonl"), HasSubstr(R"("tag":["B-X","O"])"));
}

TEST_F(TableData, MistakesInJsonNameTheirLine) {
  const auto of = [&](const std::string& line) {
    folder.write("d.jsonl", "{\"word\": [\"a\"]}\n" + line);
    return refusal("d.jsonl");
  };
  EXPECT_THAT(of("[1]"), HasSubstr("d.jsonl:2: error: each line must be one JSON object"));
  EXPECT_THAT(of(R"({"word": [["x", "a"]]})"), HasSubstr("d.jsonl:2: error: in world '2', row 1"));
  EXPECT_THAT(of(R"({"word": [[0, null]]})"), HasSubstr("holds a list, an object or null"));
}

TEST_F(TableData, ColumnsGainTheirLabels) {
  folder.write("d.txt",
               "-DOCSTART- O\n\n# id = s1\nNew\nYork\na,b\n\n\n# id = s2\n=1\tO\r\nso\tB-X");
  EXPECT_EQ(answers("d.txt"), expected);
  EXPECT_EQ(ok(kInfer + "d.txt"),
            "-DOCSTART- O\n\n# id = s1\nNew\tB-X\nYork\tI-X\na,b\tB-Y\n\n\n# id = "
            "s2\n=1\tB-Y\nso\tO\n\n");
  folder.write("e.conll", "a O\nb O\n\nc O\nd\n");
  EXPECT_THAT(refusal("e.conll"), HasSubstr("e.conll:5: error: this line has 1 column"));
}

TEST_F(TableData, TheLastColumnMayTakeTheRest) {
  folder.write("c.pml",
               "predicate cue: Int x Cue; predicate tag: Int x Tag; hidden: tag;\n"
               "columns: tag, cue...; type Tag: A, B; domain tag(i,t) if cue(i,_);\n"
               "factor: if cue(i,_): |t: tag(i,t)| == 1;\n"
               "factor: if cue(i,x) add [tag(i,t)] * w(x,t);");
  folder.write("d.crfsuite", "A\tx\nB\tx\ty\tz\n\nB\tx\tz\nA\tx\n\n");
  ok("kumiko train c.pml --data d.crfsuite --epochs 20 -o c.kumiko");
  EXPECT_EQ(ok("kumiko infer c.kumiko --data d.crfsuite"), text_of("d.crfsuite"));
}

TEST_F(TableData, RunningTextIsCutIntoWords) {
  folder.write("t.pml",
               "predicate post: Int x Text; predicate at: Int x Int x Word; hidden: at;\n"
               "factor: if post(d,s) & eachWord(s,i,w) add [at(d,i,lower(w))] * 1;");
  folder.write("d/post.csv", "id,text\n7,\"Café  no.5, ok\"\n8,\n");
  EXPECT_EQ(ok("kumiko infer t.pml --data d"),
            "Int_1,Int_2,Word\n7,0,café\n7,1,no\n7,2,.\n7,3,5\n7,4,\",\"\n7,5,ok\n");
}

TEST_F(TableData, BioTagsAreScoredBySpan) {
  // Of three gold spans the system has one whole; it cuts one short and gives one another type.
  folder.write("gold.bio", "a B-X\nb I-X\nc O\nd I-Y\n\ne B-X\nf O\n");
  folder.write("system.bio", "a B-X\nb O\nc O\nd B-Y\n\ne B-Y\nf O\n");
  const std::string eval = "kumiko eval --gold gold.bio --system system.bio";
  EXPECT_NEAR(f_of(ok(eval), "all"), 33.3, 0.05);
  EXPECT_NEAR(f_of(ok(eval + " --spans none"), "all"), 50.0, 0.05);
  folder.write("d.bio", "New B-X\nYork I-X\n\nNew B-X\nso I-X\n\n=1 B-Y\n");
  const std::string table =
      ok(kInfer + "d.bio -o out.bio; kumiko compare m.pml+w.weights out.bio --data d.bio --csv");
  EXPECT_THAT(table, HasSubstr("66.6666"));
  EXPECT_THAT(table, HasSubstr("tag,X,out.bio,50,50"));
}

// Two rings of nodes, one for each side, and nothing else to go by.
class OneGraph : public Shell {
 protected:
  void SetUp() override {
    folder.write("local.pml", R"(
      predicate link: Int x Int;  predicate side: Int x Side;  hidden: side;  type Side: L, R;
      domain side(i,s) if link(i,_);
      factor: if link(i,_): |s: side(i,s)| == 1;
      factor: if link(i,_) add [side(i,s)] * own(i,s);)");
    folder.write("links.pml", "factor: if link(i,j) add [side(i,s) & side(j,s)] * 0.01;");
    ok("mkdir g; (echo a,b; for i in {0..39}; do echo $i,$(((i + 2) % 40)); done) > g/link.csv;"
       "(echo n,s; for i in {0..38..2}; do echo $i,L; echo $((i + 1)),R; done) > g/side.csv;"
       "seq 10 29 > test.id; seq 30 33 > dev.id");
  }
};

TEST_F(OneGraph, TrainingLabelsAreEvidenceAndTestLabelsAreUnseen) {
  const std::string compare = "kumiko compare local.pml local.pml+links.pml --data g --split side ";
  const std::string table = ok(compare + "--test-ids test.id --dev-ids dev.id --html p.html --csv");
  // A weight for each node would get all of them right, had it seen their labels.
  EXPECT_THAT(table, HasSubstr("side,,local.pml,50,50,50"));
  EXPECT_THAT(table, HasSubstr("side,,local.pml+links.pml,100,100,100"));
  EXPECT_THAT(table, HasSubstr("Scores on 20 nodes"));
  EXPECT_THAT(text_of("p.html"), HasSubstr("side(29, \\\"R\\\")"));
  EXPECT_THAT(ok(compare + "--folds 4"), HasSubstr("100.0"));
  EXPECT_THAT(messages(2, compare), HasSubstr("--split needs --test-ids or --folds"));
}

TEST_F(OneGraph, FilesNeedNotBeNamedOrCutForIt) {
  ok("mv g/side.csv labels.csv; sed -i 's/^\\(1\\?[0-9]\\),.*/\\1,/' labels.csv; "
     "(echo a,b; tail -10 g/link.csv) > some.csv");
  const std::string compare =
      "kumiko compare local.pml+links.pml --data g side=labels.csv --split side --folds 2";
  EXPECT_THAT(ok(compare), HasSubstr("Scores on 20 nodes"));
  EXPECT_THAT(ok(compare + " --ids some.csv"), HasSubstr("Scores on 10 nodes"));
}

}  // namespace
}  // namespace kumiko::testing

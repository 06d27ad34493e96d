// What a formula file says to its task: its name, layers, word lists and its own predicates.

#include "tests/cli/shell.h"

namespace kumiko::testing {
namespace {

const std::string kCoreference = R"(
type Identity: "=";
predicate coref: Int x Int x Identity;
layer: coref;
)";

// Links each noun to the first one with its head word.
const std::string kMatching = kCoreference + R"(
task: japanese; world: document; hidden: coref;
factor: if mention(a,b) & a != b add [coref(a,b,"=")] * 1;
)";

class Layered : public Shell {
 protected:
  void SetUp() override {
    copy_in("examples/sample-corpus", "");
    ok("cat knp/*.knp > gold.knp; sed 's/<rel [^>]*>//g' gold.knp > bare.knp");
  }

  // The rows of one table, each after the name of its world.
  std::string rows(const std::string& arguments, const std::string& table) {
    return ok("kumiko atoms " + arguments + " | awk '/^>>/ {w = $0; next} /^>/ {t = $0; next} " +
              "NF && t == \">" + table + "\" {print w, $0}' | sort");
  }
  std::string tags(const std::string& file, const std::string& type) {
    return ok("grep -no '<rel type=\"" + type + "\"[^>]*>' " + file + " || true");
  }
};

TEST_F(Layered, AFileNamesItsTask) {
  folder.write("m.pml", "hidden: h;\ntask: japanese;\nfactor: if topic(a): h(a);");
  EXPECT_EQ(messages(0, "kumiko check m.pml"), "");
  ok("touch a.conllu");
  EXPECT_THAT(messages(2, "kumiko infer m.pml --data a.conllu"),
              HasSubstr("m.pml:2:7: error: the model is for the task 'japanese', and conllu"));
  EXPECT_THAT(messages(1, "sed s/japanese/klingon/ m.pml > k.pml; kumiko check k.pml"),
              HasSubstr("k.pml:2:7: error: there is no task 'klingon'"));
  EXPECT_THAT(messages(1, "kumiko check srl-local m.pml"), HasSubstr("m.pml:2:7: error"));
}

TEST_F(Layered, TextAndThePageShowALayerInItsOwnTerms) {
  folder.write("match.pml", kMatching);
  const std::string text = ok("kumiko infer match.pml --data bare.knp --to text");
  EXPECT_THAT(text, HasSubstr(" ← =: "));
  EXPECT_THAT(text, Not(HasSubstr("omitted")));
  ok("sed 's/\"=\"/\"ノ\"/; s/coref/bridge/g' match.pml > bridge.pml");
  ok("kumiko infer bridge.pml --data bare.knp --html a.html");
  EXPECT_THAT(text_of("a.html"), HasSubstr("bridge("));
}

TEST_F(Layered, ALayerWithoutRolesReplacesOnlyItsOwnRelations) {
  folder.write("match.pml", kMatching);
  ok("kumiko infer match.pml --data gold.knp -o out.knp");
  ok("kumiko infer match.pml --data bare.knp -o from-bare.knp");
  EXPECT_NE(tags("out.knp", "="), "");
  EXPECT_NE(tags("out.knp", "="), tags("gold.knp", "="));
  EXPECT_EQ(tags("out.knp", "="), tags("from-bare.knp", "="));
  EXPECT_EQ(tags("out.knp", "ガ"), tags("gold.knp", "ガ"));
}

TEST_F(Layered, ALayerLearnsFromTheCorpusBesideRoles) {
  folder.write("coref.pml", kCoreference + R"(
    hidden: coref;
    domain coref(a,b,t) if nominal(a) & nominal(b) & b < a;
    factor: if stem(a,s) & stem(b,s) add [coref(a,b,t)] * sameStem();
    factor: if nominal(a) & nominal(b) add [coref(a,b,t)] * linkBias();
    factor: if nominal(a): |b, t: coref(a,b,t)| <= 1;)");
  const std::string gold = rows("joint coref.pml --data gold.knp", "coref");
  EXPECT_EQ(std::ranges::count(gold, '\n'),
            std::stoi(ok("grep -o '<rel type=\"=\"' gold.knp | wc -l")));
  ok("kumiko train joint coref.pml --data gold.knp --max-step 0.3 -o m.kumiko");
  ok("kumiko infer m.kumiko --data bare.knp -o out.knp");
  const std::string eval = "kumiko eval --gold gold.knp --system out.knp";
  EXPECT_GT(f_of(ok(eval + " --cases = --predicates all | tr -s ' '"), "all all"), 40);
  EXPECT_GT(f_of(ok(eval + " | tr -s ' '"), "all all"), 60);
}

TEST_F(Layered, ASecondModelReadsAndKeepsTheFirstOnesLayer) {
  folder.write("match.pml", kMatching);
  folder.write("second.pml", kCoreference + R"(
    include "<shipped>/case-frame/signature.pml";
    factor: if coref(a,b,_) add [role(a,b,"ガ")] * 1;)");
  ok("kumiko infer match.pml --data bare.knp -o first.knp");
  ok("kumiko infer second.pml --data first.knp -o second.knp");
  EXPECT_EQ(tags("second.knp", "="), tags("first.knp", "="));
  EXPECT_EQ(ok("grep -no '<rel type=\"ガ\"[^>]*>' second.knp | sed s/ガ/=/"),
            tags("first.knp", "="));
}

TEST_F(Layered, NoLayerMayReadWhatAnotherDecides) {
  folder.write("leak.pml", "type Case: \"ガ\";\npredicate peek: Int x Int x Case; layer: peek;");
  EXPECT_THAT(messages(1, "kumiko train pas-local leak.pml --data knp -o m.kumiko"),
              HasSubstr("leak.pml:2:11: error: 'peek' and 'role' both have the relation \"ガ\""));
  folder.write("open.pml", "predicate link: Int x Int x Kind; hidden: link; layer: link;");
  EXPECT_THAT(messages(1, "kumiko check open.pml"), HasSubstr("a relation of a closed type"));
}

TEST_F(Layered, EnglishHasLayersAndTokensToo) {
  folder.write("in.conllu",
               "1\tOwls\towl\tNOUN\tNNS\t_\t2\tnsubj\t_\t_\t_\tARG0\n"
               "2\thunt\thunt\tVERB\tVBP\t_\t0\troot\t_\t_\thunt.01\tV\n"
               "3\tnow\tnow\tADV\tRB\t_\t2\tadvmod\t_\t_\t_\t_\n\n");
  folder.write("time.pml", R"(task: english;
    type Time: "ARGM-TMP"; predicate when: Int x Int x Time; hidden: when; layer: when;
    factor: if tokenLemma(t,"now") & tokenPhrase(t,a) & head(a,p) add [when(p,a,r)] * 1;)");
  EXPECT_EQ(ok("kumiko infer time.pml --data in.conllu | cut -f11,12"),
            "_\tARG0\nhunt.01\tV\n_\tARGM-TMP\n\n");
}

TEST_F(Layered, EverythingFollowsADefinitionOfIsPred) {
  folder.write("use.pml", R"(include "<shipped>/pas/candidates.pml";
    factor: if markers(p,m) & fillRate(p,r,v) & predicateCount(p,n) add [role(p,0,r)] * w(m,n);)");
  folder.write("mine.pml", "global: chosen; define isPred(p) if stem(p,s) & chosen(s);");
  folder.write("g.atoms", ">chosen\n\"散歩\"\n");
  std::string text;
  for (const std::string word : {"犬", "猫", "牛", "馬"}) {
    text += "# S-ID:" + word + "-1\n* 1D\n+ 1D\n" + word + " あ " + word +
            " 名詞 6 普通名詞 1 * 0 * 0\nと と と 助詞 9 格助詞 1 * 0 * 0\n"
            "* 2D\n+ 2D <rel type=\"ガ\" target=\"x\" sid=\"" +
            word +
            "-1\" id=\"0\"/>\n散歩 さんぽ 散歩 名詞 6 サ変名詞 2 * 0 * 0\n"
            "* -1D\n+ -1D\n続く つづく 続く 動詞 2 * 0 子音動詞カ行 2 基本形 2\nEOS\n";
  }
  folder.write("walks.knp", text);
  const std::string model = "use.pml mine.pml --global g.atoms --data walks.knp";
  EXPECT_THAT(rows(model, "dep"), HasSubstr("犬-1 1 0 \"↑D\""));
  EXPECT_THAT(rows(model, "dep"), Not(HasSubstr("犬-1 2 ")));
  EXPECT_THAT(rows(model, "markers"), HasSubstr("犬-1 1 \"と\""));
  EXPECT_THAT(rows(model, "role"), HasSubstr("犬-1 1 0 ガ"));
  ok("kumiko train " + model + " -o m.kumiko");
  EXPECT_THAT(rows("m.kumiko --data walks.knp", "predicateCount"), HasSubstr("犬-1 1 4\n"));
}

TEST_F(Layered, AModelMayChangeTheCueWords) {
  folder.write("in.knp",
               "# S-ID:a-1\n* 1D\n+ 1D\n犬 いぬ 犬 名詞 6 普通名詞 1 * 0 * 0\nで で で 助詞 9 "
               "格助詞 1 * 0 * 0\n"
               "* -1D\n+ -1D\n散歩 さんぽ 散歩 名詞 6 サ変名詞 2 * 0 * 0\n願う ねがう 願う 動詞 2 "
               "* 0 子音動詞ワ行 12 基本形 2\nEOS\n");
  folder.write("use.pml", R"(include "<shipped>/pas/candidates.pml";
    features for isArg(p) { markers(p), stem(p); })");
  folder.write("mine.pml", R"(include "<shipped>/japanese/words.pml";
    define cueVerb(Light, "願う"); define cueMarker(70, "で", "で");)");
  EXPECT_THAT(rows("use.pml --data in.knp", "stem"), Not(HasSubstr("散歩する")));
  EXPECT_THAT(rows("use.pml mine.pml --data in.knp", "stem"), HasSubstr("散歩する"));
  EXPECT_THAT(rows("use.pml mine.pml --data in.knp", "markers"), HasSubstr("1 \"で\""));
}

TEST_F(Layered, ADefinitionThatCannotBeFollowedIsRefused) {
  folder.write("mine.pml", "define isPred(p) if predicateCount(p,_);");
  EXPECT_THAT(messages(1, "kumiko train pas-local mine.pml --data knp -o m.kumiko"),
              HasSubstr("cannot follow this 'isPred', as it reads 'predicateCount'"));
}

}  // namespace
}  // namespace kumiko::testing

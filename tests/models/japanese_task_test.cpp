#include <cmath>
#include <random>

#include "base/input_file.h"
#include "models/folded_counts.h"
#include "tests/models/japanese_text.h"

namespace kumiko::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Pair;

const char* const kCategories =
    "include \"<shipped>/pas/signature.pml\"; factor: if goiCate(a,g) add [isArg(a)] * w(g);";

// 猫と犬が来た。 彼らは庭で遊び、説明を聞いた。
Document story() {
  return parse_as(
      "knp", knp_sentence(
                 "d-1", {"1P|猫/名詞/普通名詞 と/助詞/格助詞", "2D|犬/名詞/普通名詞 が/助詞/格助詞",
                         "-1D " + rel("ガ", "d-1", 0) + rel("ガ", "d-1", 1) + "|来た/動詞//来る"}) +
                 knp_sentence(
                     "d-2", {"4D " + rel("=", "d-1", 1) + "|彼ら/名詞/普通名詞 は/助詞/副助詞",
                             "2D|庭/名詞/普通名詞 で/助詞/格助詞",
                             "4P " + rel("ガ", "d-1", 1) + rel("デ", "d-2", 1) + "|遊び/動詞//遊ぶ",
                             "4D " + rel("ガ", "著者") + "|説明/名詞/サ変名詞 を/助詞/格助詞",
                             "-1D " + rel("ガ", "d-1", 0) + rel("ヲ", "d-2", 3) +
                                 rel("ニ", "著者") + "|聞いた/動詞//聞く"}));
}

Answer answer_with(const Program& program, const std::vector<std::vector<Value>>& roles) {
  Answer answer{.status = Status::optimal};
  for (const Predicate& predicate : program.predicates) {
    answer.atoms.emplace_back(predicate.types.size());
  }
  for (const auto& role : roles) answer.atoms[*program.find_predicate("role")].add(role);
  return answer;
}

TEST(Shipped, EveryModelCompilesForItsTask) {
  for (const ShippedModel& model : shipped_models()) {
    Sources sources;
    add_source_file(sources, std::string(model.name), find_shipped);
    const Program program =
        compile(sources,
                {.supplied = find_task(find_stated_task(sources).value().value)->supplied()})
            .checked();
    EXPECT_FALSE(program.factors.empty()) << model.name;
    for (const Predicate& predicate : program.predicates) {
      const bool is_from_encoder =
          model.name == "joint-neural" && predicate.name.starts_with("neural");
      EXPECT_TRUE(predicate.supplied || is_from_encoder ||
                  predicate.kind != PredicateKind::observed)
          << predicate.name;
    }
    EXPECT_EQ(find_shipped(model.name)->text, read_text(source_path("models") / model.path));
  }
  EXPECT_FALSE(find_shipped("pas/local.pml"));
}

TEST(Shipped, ThePapersModelUsesAllOfItsTable2) {
  const Program program = compile_japanese("include \"<shipped>/pas/local.pml\";");
  for (const char* name :
       {"word", "stem", "pos", "dpos", "ne", "kana", "isPred", "numeric", "definite",
        "demonstrative", "particle", "goiCate", "goiMatch", "dep", "path"}) {
    EXPECT_TRUE(program.predicates[program.find_predicate(name).value()].used) << name;
  }
}

TEST(Shipped, TheManualListsEveryFact) {
  const std::string manual = read_text(source_path("docs/facts.md"));
  for (const SuppliedPredicate& fact : japanese_task().supplied()) {
    EXPECT_THAT(manual, HasSubstr("`" + fact.name + "`"));
  }
}

TEST(Labels, ASentenceGetsOneFillerForEachSlotThatItCanFill) {
  Fitted fitted("include \"<shipped>/pas/candidates.pml\";");
  EXPECT_THAT(fitted.fill(story(), Purpose::training), ElementsAre(Pair("デ", 1)));
  EXPECT_EQ(fitted.worlds[1].name, "d-2");
  EXPECT_THAT(fitted.atoms("role", 0), ElementsAre("2 1 ガ"));
  // The annotated 犬 is in another sentence, but 彼ら corefers with it.
  EXPECT_THAT(fitted.atoms("role", 1), ElementsAre("2 0 ガ", "4 3 ヲ"));
  EXPECT_THAT(fitted.atoms("hasRole", 1), ElementsAre("2 0", "4 3"));
  EXPECT_THAT(fitted.atoms("isArg", 1), ElementsAre("0", "3"));
}

TEST(Labels, ADocumentHasReferentsAndEveryRightAnswer) {
  Fitted fitted(using_every_fact("document"));
  fitted.fill(story(), Purpose::training);
  EXPECT_THAT(fitted.atoms("role"), ElementsAre("2 1 ガ", "5 1 ガ", "7 -1 ニ", "7 0 ガ", "7 6 ヲ"));
  EXPECT_THAT(fitted.atoms("annotated"),
              ElementsAre("2 0 ガ", "2 1 ガ", "5 1 ガ", "6 -1 ガ", "7 -1 ニ", "7 0 ガ", "7 6 ヲ"));
  EXPECT_THAT(fitted.atoms("accepted"), ::testing::IsSupersetOf({"5 1 ガ", "5 3 ガ"}));
  EXPECT_THAT(fitted.atoms("required"),
              ElementsAre("2 ガ", "5 ガ", "6 ガ", "7 ガ", "7 ヲ", "7 ニ"));
}

TEST(Labels, AddingACaseIsAnEditToTheFormulas) {
  Fitted fitted("include \"<shipped>/pas/candidates.pml\"; type Role: \"デ\";");
  EXPECT_THAT(fitted.fill(story(), Purpose::training), IsEmpty());
  EXPECT_THAT(fitted.atoms("role", 1), ::testing::Contains("2 1 デ"));
}

TEST(Labels, InferenceReadsNone) {
  std::vector<Document> training;
  training.push_back(story());
  const Document stripped = parse_as("knp", written("knp", story(), {}));
  ASSERT_THAT(stripped.relations, IsEmpty());
  for (const char* unit : {"sentence", "document"}) {
    Fitted with(using_every_fact(unit), {}, training);
    Fitted without(using_every_fact(unit), {}, training);
    with.fill(story());
    without.fill(stripped);
    for (std::size_t world = 0; world < with.worlds.size(); ++world) {
      for (const Predicate& predicate : with.program.predicates) {
        EXPECT_EQ(with.atoms(predicate.name, world), without.atoms(predicate.name, world));
      }
    }
  }
}

TEST(Given, OpensPredicatesCoreferenceOrHiddenAtoms) {
  Fitted fitted(using_every_fact("document"), {.given = {"isPred", "coref", "isArg"}});
  fitted.fill(story());
  EXPECT_THAT(fitted.atoms("isPred"), ElementsAre("2", "5", "6", "7"));
  EXPECT_THAT(fitted.atoms("mention"), ::testing::Contains("3 1"));
  EXPECT_THAT(fitted.atoms("isArg", 0, &Facts::known_true), ElementsAre("-1", "0", "1", "6"));
  EXPECT_TRUE(fitted.worlds[0][*fitted.program.find_predicate("isArg")].given);
  EXPECT_THAT(fitted.atoms("role"), IsEmpty());
  EXPECT_THAT(fitted.atoms("accepted"), IsEmpty());
  EXPECT_THROW(Fitted(kCategories, {.given = {"word"}}), UsageError);
}

TEST(Answers, BecomeRelationsWithTheNearestFillerFirst) {
  Fitted fitted("include \"<shipped>/pas/candidates.pml\";");
  const Document document = story();
  fitted.fill(document);
  const std::vector<Answer> answers = {
      Answer(), answer_with(fitted.program, {{4, -2, 2}, {4, 0, 0}, {4, 1, 0}})};
  const Analysis analysis = fitted.mapping->analyse(document, fitted.worlds, answers);
  EXPECT_THAT(relations_in(parse_as("knp", written("knp", document, analysis))),
              ElementsAre("3 = 1", "5 デ 4", "7 ガ 4", "7 ガ 3", "7 ニ 読者"));
}

TEST(Answers, ThatNameNoPhraseAreRefused) {
  Fitted fitted("include \"<shipped>/pas/candidates.pml\";");
  const Document document = story();
  fitted.fill(document);
  const std::vector<Answer> answers = {answer_with(fitted.program, {{2, 3, 0}}), Answer()};
  EXPECT_THAT(error_of([&] { return fitted.mapping->analyse(document, fitted.worlds, answers); }),
              HasSubstr("in:1: error: the answer role(2, 3, \"ガ\") names a phrase that is not"));
}

TEST(Formulas, MustGiveRoleItsTypesAndNameRealReferents) {
  EXPECT_THAT(error_of([] { Fitted("predicate role: Int x Int; hidden: role;"); }),
              HasSubstr("'role' must have the types Int x Int x Role"));
  EXPECT_THAT(error_of([] {
                Fitted("type Referent: Me; hidden: x; factor: if exophor(a,e) add [x(a)] * w(e);");
              }),
              HasSubstr("\"Me\" is not an exophoric referent"));
}

TEST(Scores, HaveAHeadlineOverAllCases) {
  const auto scorer = japanese_task().scorer({{"cases", "ガ,ヲ"}, {"referents", ""}});
  const Analysis system{.relations = {{.source = 2, .type = "ガ", .target = 0},
                                      {.source = 7, .type = "ヲ", .target = 4}}};
  EXPECT_EQ(scorer->score(story(), system)[scorer->headline()], (Tally{1, 2, 4}));
  EXPECT_EQ(scorer->measures()[scorer->headline()].label, "all");
  EXPECT_EQ(scorer->settings().at("predicates"), "inflected");
  EXPECT_THROW((void)japanese_task().scorer({{"predicates", "verbs"}}), UsageError);
}

TEST(Scores, OfSingleArcsAreThoseOfTheWholeDocument) {
  const auto scorer = japanese_task().scorer();
  const Document gold = story();
  const ArcScorer quick = scorer->arc_scorer(gold);
  const ArcScorer plain = scorer->Scorer::arc_scorer(gold);
  const auto answers = [](std::vector<Tally> tallies) {
    for (Tally& tally : tallies) tally.gold = 0;
    return tallies;
  };
  for (int p = 0; p < std::ssize(gold.phrases); ++p) {
    for (int a = 0; a < std::ssize(gold.phrases); ++a) {
      const std::vector<Arc> arcs = {{p, "ガ", a}, {p, "ニ", kNoIndex, "著者"}};
      EXPECT_EQ(answers(quick(arcs)), answers(plain(arcs))) << p << " " << a;
    }
  }
}

Strings categories_by_list(const std::string& list) {
  const ScratchFolder folder;
  Fitted fitted(kCategories, {.options = {{"word-list", folder.write("words", list)}}});
  fitted.fill(story());
  return fitted.atoms("goiCate");
}

TEST(WordList, IsReadHoweverItIsSaved) {
  for (const char* list : {"猫 Pet\n犬 Guard Pet\n", "\xEF\xBB\xBF猫\tPet\r\n\r\n犬\tPet;Guard",
                           "# animals\n 犬  Pet \n猫 Pet\n犬 Guard\n"}) {
    EXPECT_THAT(categories_by_list(list),
                ::testing::UnorderedElementsAre("0 Pet", "1 Guard", "1 Pet"));
  }
  EXPECT_THAT(error_of([] { categories_by_list("猫 Pet\n犬,Pet\n"); }),
              HasSubstr("words:2: error: expected a word and its categories"));
  EXPECT_THAT(error_of([] { categories_by_list("猫 Pet\r犬 Pet\r"); }), HasSubstr("words:1"));
  EXPECT_THAT(error_of([] { categories_by_list("\n"); }), HasSubstr("has no words"));
}

TEST(Dictionary, RareSpellingsYieldToUsualOnes) {
  const ScratchFolder folder;
  folder.write("ContentW.dic",
               "; (見出し語 猫)(意味情報 \"カテゴリ:色\")\n"
               "(名詞 (普通名詞 ((見出し語 寝子 (猫 1.6) (犬 2))(意味情報 \"カテゴリ:人\"))))\n"
               "(名詞 (普通名詞 ((見出し語 猫)\n (意味情報 \"カテゴリ:動物;植物\")))) ; two\n");
  folder.write("Suffix.dic",
               "(接尾辞 (名詞性名詞接尾辞 ((見出し語 犬)(意味情報 \"カテゴリ:形\"))))");
  Fitted fitted(kCategories, {.options = {{"juman-dic", folder.path()}}});
  fitted.fill(story());
  EXPECT_THAT(fitted.atoms("goiCate"), ::testing::UnorderedElementsAre("0 動物", "0 植物", "1 人"));
  EXPECT_THAT(error_of([&] {
                Fitted(kCategories, {.options = {{"juman-dic", folder.path("no")}}});
              }),
              HasSubstr("--word-list"));
}

TEST(Sections, AreAllThatInferenceNeeds) {
  const Model model(compile_japanese(kCategories));
  const Program& program = model.program;
  std::vector<TaskSection> sections;
  {
    const ScratchFolder folder;
    sections = japanese_task().prepare(
        model, {}, {}, {.options = {{"word-list", folder.write("words", "犬 Pet")}}});
  }
  std::vector<World> worlds(2, World(program, model.vocabulary));
  japanese_task().map(model, sections, {})->fill(story(), Purpose::inference, worlds);
  EXPECT_EQ(worlds[0][*program.find_predicate("goiCate")].atoms.size(), 1);
  EXPECT_THAT(Fitted("include \"<shipped>/pas/candidates.pml\";").sections,
              ElementsAre(::testing::Field(&TaskSection::name, "linguistics")));
}

TEST(Sections, OfATrainedModelAreKeptInFurtherTraining) {
  const ScratchFolder folder;
  const Fitted first(kCategories, {.options = {{"word-list", folder.write("words", "犬 Pet")}}});
  const Model larger(compile_japanese("include \"<shipped>/pas/local.pml\";"));
  const std::vector<TaskSection> sections = japanese_task().prepare(larger, {}, first.sections, {});
  ASSERT_EQ(sections.size(), 3);
  EXPECT_EQ(sections[1], first.sections.at(1));
}

TEST(Sections, ThatAreMissingNewerOrDamagedAreRefused) {
  const Fitted fitted(using_every_fact("document"));
  const auto refusal = [&](const std::vector<TaskSection>& sections) {
    return error_of([&] { return japanese_task().map(fitted.model, sections, {}); });
  };
  EXPECT_THAT(refusal({}), HasSubstr("only training makes"));
  ASSERT_EQ(fitted.sections.size(), 6);
  for (std::size_t i = 0; i < fitted.sections.size(); ++i) {
    std::vector<TaskSection> sections = fitted.sections;
    sections[i].version = 0;
    EXPECT_THAT(refusal(sections), HasSubstr("damaged"));
    sections[i].version = fitted.sections[i].version;
    sections[i].bytes += "no tab\n";
    EXPECT_THAT(refusal(sections), HasSubstr("damaged"));
    const std::string newer = std::to_string(++sections[i].version);
    EXPECT_THAT(refusal(sections), HasSubstr("a newer kumiko: it has version " + newer + " of"));
  }
  std::vector<TaskSection> more = fitted.sections;
  more.push_back({"embeddings", 1});
  EXPECT_THAT(refusal(more), HasSubstr("a newer kumiko"));
}

TEST(Sections, OfAnOlderVersionAreUpgradedStepByStep) {
  const ResourceKind kind{
      .name = "steps",
      .load =
          [](std::string_view bytes) {
            return bytes == "abc" ? std::make_unique<Resource>() : nullptr;
          },
      .upgrades = {[](std::string_view bytes) { return std::string(bytes) + "b"; },
                   [](std::string_view bytes) { return std::string(bytes) + "c"; }}};
  const Program program = compile_japanese(kCategories);
  for (const TaskSection& old : {TaskSection{"steps", 1, "a"}, TaskSection{"steps", 2, "ab"}}) {
    std::vector sections{old};
    const Lexicon lexicon(std::array{&kind}, sections, program, {}, nullptr);
    EXPECT_EQ(sections[0], (TaskSection{"steps", 3, "abc"}));
  }
}

// Whatever a section of someone else's holds, the model is refused or its facts are finite.
TEST(Sections, ThatAreChangedAtRandomGiveNoCrashAndNoNan) {
  const ScratchFolder folder;
  std::vector<Document> training;
  training.push_back(story());
  Fitted fitted(using_every_fact("document"),
                {.options = {{"word-list", folder.write("words", "犬 Pet\n猫 Pet\n説明 Talk")},
                             {"noun-classes", folder.write("classes", "犬 1 0.5\n猫 1\n")}}},
                training);
  const Strings fields = {"",    "0",  "1",   "-",         "#",
                          "use", "ガ", "nan", "214748364", "9007199254740992"};
  std::mt19937 random(1);
  int accepted = 0;
  for (int round = 0; round < 1000; ++round) {
    std::vector<TaskSection> sections = fitted.sections;
    std::string& bytes = sections[random() % sections.size()].bytes;
    const bool drops_line = random() % 3 == 0;
    const char* const ends = drops_line ? "\n" : "\t\n";
    const std::size_t begin = bytes.find_last_of(ends, random() % (bytes.size() - 1)) + 1;
    bytes.replace(begin, bytes.find_first_of(ends, begin) - begin + (drops_line ? 1 : 0),
                  drops_line ? "" : fields[random() % fields.size()]);
    const std::string error =
        error_of([&] { fitted.mapping = japanese_task().map(fitted.model, sections, {}); });
    if (error != "no error") continue;
    ++accepted;
    fitted.fill(training[0], round % 2 == 0 ? Purpose::training : Purpose::inference);
    for (PredicateId id = 0; id < fitted.program.predicates.size(); ++id) {
      if (fitted.program.predicates[id].types.back() != kDoubleType) continue;
      const Table& atoms = fitted.worlds[0][id].atoms;
      for (std::size_t row = 0; row < atoms.size(); ++row) {
        ASSERT_TRUE(std::isfinite(to_real(atoms[row].back()))) << bytes;
      }
    }
  }
  EXPECT_GT(accepted, 200);
}

TEST(FoldedCounts, ThatNoBuilderWouldWriteAreRefused) {
  EXPECT_TRUE(FoldedCounts::load("a\1\tx\t1\t2\na\1\tx\t2\t2\n"));
  for (const char* bytes : {"a\1\tx\t1\t0\n", "a\1\tx\t10\t1\n", "a\1\tx\t1\t4000000000\n",
                            "a\1\tx\t1\t2\na\1\tx\t1\t2\n", "a\1\ty\t1\t2\na\1\tx\t1\t2\n"}) {
    EXPECT_FALSE(FoldedCounts::load(bytes)) << bytes;
  }
}

TEST(FoldedCounts, KeepKeysApartAndHideAFold) {
  FoldedCounts::Builder builder;
  for (const char* key : {"a", "a\tx", "", "a"}) builder.add(key, "x", 1);
  builder.add("a", "y", 2);
  builder.add("a", "x", 2);
  const FoldedCounts counts = FoldedCounts::load(builder.bytes()).value();
  const std::uint32_t x = counts.labels().find("x");
  EXPECT_EQ(counts.find("a", kNoFold)[x], 3);
  EXPECT_EQ(counts.find("a", 1)[x], 1);
  EXPECT_EQ(counts.find("a\tx", kNoFold)[x], 1);
  EXPECT_EQ(counts.find("b", kNoFold)[x], 0);
}

}  // namespace
}  // namespace kumiko::testing

// The targets for corpora, and for the lexicons that tasks read.

#include <fmt/ranges.h>

#include <filesystem>

#include "corpus_io/fields.h"
#include "corpus_io/text/characters.h"
#include "engine/solve/inference.h"
#include "runtime/data/data_format.h"
#include "runtime/data/world_weights.h"
#include "runtime/formats/registry.h"
#include "runtime/load_model.h"
#include "tests/fuzz/targets.h"
#include "workbench/analyse/analyse.h"
#include "workbench/analyse/raw_text.h"
#include "workbench/frames.h"

namespace kumiko::fuzz {
namespace {

constexpr std::string_view kRoles = "predicate role: Int x Int x Role; hidden: role;";
constexpr std::string_view kJapanese = R"(
type Role: "ガ", "ヲ", "ニ";
world: document;
factor: if dep(p,a,_) & a < p & p < a + 3 add [role(p,a,"ヲ")] * 1;
factor: if isPred(p) & exophor(a,"著者") add [role(p,a,"ガ")] * 1;
)";
constexpr std::string_view kEnglish = R"(
type Role: ... A0;
factor: if head(a,p) add [role(p,a,A0)] * 1;
)";

// A small model that asks its task for every fact and label.
LoadedModel probe_for(std::string_view format, std::string_view formulas) {
  std::string text = std::string(kRoles).append(formulas);
  for (const SuppliedPredicate& fact : task_for_format(format)->supplied()) {
    // A declaration would take the name from a fact that yields.
    if (fact.yields) {
      text += fmt::format("define probed() if {};\n", fact.example);
      continue;
    }
    text += fmt::format("predicate {}: {};\n", fact.name, fmt::join(fact.types, " x "));
  }
  LoadedModel model = model_of(text, format);
  for (Predicate& predicate : model.model->program.predicates) predicate.used = true;
  return model;
}

// Its settings and sections are those of the last call.
LoadedModel& probe_for(std::string_view format) {
  static LoadedModel japanese = probe_for("knp", kJapanese);
  static LoadedModel english = probe_for("conllu", kEnglish);
  return task_for_format(format) == japanese.task ? japanese : english;
}

// A word list spares reading the JUMAN dictionary.
NamedValues with_words(NamedValues options = {}) {
  static const std::string words = scratch_file("words.txt", "犬 動物\n公園 場所\nパン 食べ物\n");
  options.emplace("word-list", words);
  return options;
}

LoadedModel& prepared(std::string_view format, std::span<const Document> documents,
                      NamedValues options = with_words()) {
  LoadedModel& model = probe_for(format);
  if (model.task->options().empty()) options.clear();
  model.settings.options = std::move(options);
  model.sections = model.task->prepare(*model.model, documents, {}, model.settings);
  return model;
}

// What train, infer and eval do with documents, but for the learning.
void analyse(const LoadedModel& model, std::string_view format,
             std::span<const Document> documents) {
  const std::unique_ptr<Codec> codec = data_format_named(format).fit(model);
  const Judge judge = codec->judge({});
  const Inference inference(*model.model);
  Record record;
  Findings findings;
  std::string out;
  for (const Document& document : documents) {
    record.in_memory = &document;
    codec->fill(record, LabelUse::training, model.model->vocabulary, findings);
    codec->fill(record, LabelUse::scoring, model.model->vocabulary, findings);
    for (std::size_t i = 0; i < record.worlds().size(); ++i) {
      inference.solve(record.worlds()[i], record.answers()[i]);
    }
    codec->conclude(record);
    judge.score(record);
    for (const Rendering rendering : {Rendering::own_format, Rendering::jsonl, Rendering::text}) {
      codec->write(record, rendering, out);
    }
  }
}

void check_rewriting(const DocumentFormat& format, const Document& document,
                     const Analysis& analysis) {
  DocumentPiece piece{document.id, document.file};
  write_document(format, document, analysis, piece.text);
  try {
    if (parse_document(format, piece).tokens.size() == document.tokens.size()) return;
  } catch (const InputError& error) {
    piece.text += error.what();
  }
  throw std::logic_error("a written document does not read back:\n" + piece.text);
}

void corpus(std::string_view format_name, std::string_view input) {
  const DocumentFormat& format = *find_document_format(format_name);
  const std::vector<Document> documents = read_documents(format, scratch_file("corpus", input));
  for (const Document& document : documents) {
    check_rewriting(format, document, {.relations = document.relations});
    check_rewriting(format, document, {.layers = {{"nothing"}}});
  }
  analyse(prepared(format_name, documents), format_name, documents);
}

// The first line names the dialect.
void conll(std::string_view input) {
  const DocumentFormat* format = find_document_format(take_line(input));
  corpus(format != nullptr && format->sentences_stand_alone ? format->name : "conllu", input);
}

Inputs knp_seeds() { return project_files("examples/sample-corpus/knp", "38.knp"); }

std::span<const Document> sample_of(std::string_view format) {
  static const auto read = [](std::string_view name, std::string_view text) {
    return read_documents(*find_document_format(name), scratch_file("sample", text));
  };
  static const std::vector<Document> japanese = read("knp", knp_seeds().at(0));
  static const std::vector<Document> english =
      read("conllu",
           "1\tOwls\towl\tNOUN\tNNS\t_\t2\tnsubj\t_\t_\t_\tA0\n"
           "2\thunt\thunt\tVERB\tVBP\t_\t0\troot\t_\t_\thunt.01\tV\n");
  return format == "knp" ? japanese : english;
}

void analyse_sample(NamedValues options) {
  analyse(prepared("knp", sample_of("knp"), std::move(options)), "knp", sample_of("knp"));
}

// A format, the name of one of its task's sections in a trained model, and the section's bytes.
void task_section(std::string_view input) {
  static const auto japanese = prepared("knp", sample_of("knp")).sections;
  static const auto english = prepared("conllu", sample_of("conllu")).sections;
  const std::string_view format = take_line(input) == "knp" ? "knp" : "conllu";
  LoadedModel& model = probe_for(format);
  model.sections = format == "knp" ? japanese : english;
  const auto section = std::ranges::find(model.sections, take_line(input), &TaskSection::name);
  if (section == model.sections.end()) throw UsageError("there is no such section");
  section->bytes = input;
  analyse(model, format, sample_of(format));
}

Inputs task_section_seeds() {
  const NamedValues options =
      with_words({{"noun-classes", scratch_file("classes.txt", "犬 1 0.5\n犬 2 0.5\n公園 2\n")}});
  Inputs seeds;
  for (const std::string_view format : {"knp", "conllu"}) {
    for (const TaskSection& section : prepared(format, sample_of(format), options).sections) {
      seeds.push_back(fmt::format("{}\n{}\n{}", format, section.name, section.bytes));
    }
  }
  return seeds;
}

void use_frames(const std::string& path) {
  analyse_sample(with_words({{"frames", path}}));
  (void)show_frames({.predicates = {"焼く"}, .options = with_words({{"frames", path}})});
}

// A file that says it is edited needs no checksum, so fuzzing gets past that.
void frames_file(std::string_view input) {
  const std::string path = scratch_file("given.frames", input);
  merge_frames({path, path}, {.path = kNowhere});
  use_frames(path);
}

Inputs frames_seeds() { return project_files("tests/models/fixtures", ".frames"); }

void kyoto_xml(std::string_view input) {
  const std::string path = scratch_file("imported.frames", "");
  import_frames({scratch_file("frames.xml", input)}, std::string(kUtf8), 1, {.path = path});
  use_frames(path);
}

// The first line names the kind of list.
void list(std::string_view input) {
  const std::string kind(take_line(input));
  const std::string path = scratch_file("list.txt", input);
  if (kind == "word-list" || kind == "noun-classes")
    return analyse_sample(with_words({{kind, path}}));
  if (kind == "ids") return (void)read_ids(path);
  if (kind == "world-weights") return (void)read_world_weights(path);
  make_noun_classes(path, std::string(kUtf8), {.classes = 2, .sample = 3}, kNowhere);
}

void juman_dictionary(std::string_view input) {
  scratch_file("ContentW.dic", input);
  const std::filesystem::path path = scratch_file("Suffix.dic", input);
  analyse_sample({{"juman-dic", path.parent_path()}});
}

// The models are untrained, which leaves every choice to MeCab or to the solver.
void plain_text(std::string_view input) {
  static const Analyser parser = [] {
    std::vector<LoadedModel> models;
    for (const AnalyserStep& step : std::span(kSteps).first(kArgumentStep)) {
      LoadedModel& model =
          models.emplace_back(load_model({.files = {std::string(step.shipped)}}, &knp_format()));
      if (!model.task->options().empty()) model.settings.options = with_words();
      model.sections = model.task->prepare(*model.model, sample_of("knp"), {}, model.settings);
    }
    return Analyser(std::move(models));
  }();
  const auto render = [](const AnalysedPart& analysed, std::string& out) {
    for (const char* format : {"text", "jsonl", "knp"}) analysis_renderer(format)(analysed, out);
    for (std::size_t i = 0; i < analysed.part.sentences.size(); ++i) {
      // The renderers put back the spaces around a sentence.
      if (text::without_margins(analysed.parse.surface(analysed.parse.sentences[i].tokens)) !=
          text::without_margins(analysed.part.sentences[i].text)) {
        throw std::logic_error("a sentence has lost some of its text");
      }
    }
  };
  kumiko::analyse(parser, {.files = {scratch_file("plain.txt", input)}},
                  {render, [](std::size_t /*file*/, std::string_view /*bytes*/) {}});
}

// The text that large case frames are counted in. The first line is a file's extension.
void raw_text(std::string_view input) {
  const bool is_json = take_line(input) == "json";
  const std::filesystem::path path = scratch_file(is_json ? "json/raw.json" : "xml/raw.xml", input);
  SentenceCollector sentences(kNowhere);
  sentences.add_corpus({.repository = {.sources = {"."}}, .fields = {"text"}}, path.parent_path());
  sentences.add_plain_text(path);
  sentences.finish();
}

}  // namespace

std::vector<Target> corpus_targets() {
  return {{"knp", [](std::string_view input) { corpus("knp", input); }, "japanese", knp_seeds},
          {"naist", [](std::string_view input) { corpus("naist", input); }, "japanese"},
          {"cabocha", [](std::string_view input) { corpus("cabocha", input); }, "japanese"},
          {"conll", conll, "conll"},
          {"text", plain_text, "conll"},
          {"raw", raw_text, "lexicons"},
          {"sections", task_section, "lexicons", task_section_seeds},
          {"frames", frames_file, "lexicons", frames_seeds},
          {"xml", kyoto_xml, "lexicons"},
          {"lists", list, "lexicons"},
          {"juman", juman_dictionary, "lexicons"}};
}

}  // namespace kumiko::fuzz

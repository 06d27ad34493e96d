#include "workbench/demo.h"

#include <algorithm>
#include <array>

#include "base/memory_files.h"
#include "models/japanese/parsing/dictionary.h"
#include "runtime/data/data_format.h"
#include "runtime/find_data.h"
#include "runtime/formats/answers.h"
#include "runtime/load_model.h"
#include "workbench/analyse/analyse.h"
#include "workbench/analyse/train_steps.h"
#include "workbench/infer.h"
#include "workbench/train.h"

namespace kumiko {
namespace {

constexpr std::size_t kExamples = 3;

struct SampleDocument {
  std::string_view split;
  const char* id;
  const char* text;
};

constexpr auto kSampleCorpus = std::to_array<SampleDocument>({
#include "sample_corpus.inc"
});

std::vector<Document> read_split(const std::string& corpus, const std::string& split,
                                 const Listener& listener) {
  if (!corpus.empty()) {
    return load_documents(
        find_data(
            {.paths = {corpus + "/knp"}, .format = "knp", .ids = corpus + '/' + split + ".id"}),
        listener);
  }
  std::vector<Document> documents;
  for (const SampleDocument& sample : kSampleCorpus) {
    if (sample.split != split) continue;
    documents.push_back(parse_document(*find_document_format("knp"),
                                       {.id = sample.id, .file = sample.id, .text = sample.text}));
  }
  return documents;
}

// By sentence: a line for each predicate.
using Lines = std::vector<std::vector<std::string>>;

Lines describe_sentences(const Document& document, std::vector<Arc> arcs) {
  std::erase_if(arcs, [](const Arc& arc) { return arc.is_coreference(); });
  Lines lines(document.sentences.size());
  for (const std::vector<const Arc*>& of_phrase : relations_by_phrase(document, arcs)) {
    if (of_phrase.empty()) continue;
    const int sentence = document.phrases[of_phrase.front()->source].sentence;
    lines[sentence].push_back(describe_predicate(document, of_phrase));
  }
  return lines;
}

// `found` is by system, then by document.
std::vector<DemoResult::Example> pick_examples(const std::vector<Document>& documents,
                                               const std::vector<std::vector<Lines>>& found) {
  std::vector<DemoResult::Example> examples;
  for (std::size_t index = 0; index < documents.size(); ++index) {
    const Document& document = documents[index];
    const Lines labels = describe_sentences(document, document.relations);
    for (std::size_t sentence = 0; sentence < labels.size(); ++sentence) {
      DemoResult::Example& example = examples.emplace_back();
      example.sentence = document.surface(document.sentences[sentence].tokens);
      for (const std::vector<Lines>& system : found)
        example.analyses.push_back(system[index][sentence]);
      example.analyses.push_back(labels[sentence]);
    }
  }
  std::ranges::stable_partition(examples, [](const DemoResult::Example& example) {
    const auto systems = std::span(example.analyses).first(example.analyses.size() - 1);
    return std::ranges::count(systems, systems.front()) < std::ssize(systems);
  });
  examples.resize(std::min(examples.size(), kExamples));
  return examples;
}

std::string analyse_a_sentence(std::span<const Document> examples) {
  const Listener silent;
  StepTrainer trainer(examples, silent);
  std::vector<LoadedModel> models = trainer.train_parser();
  models.push_back(trainer.train_arguments());
  const std::string name = "<text>";
  hold_for_job({{name, std::make_shared<MemoryFile>("", "次郎は写真を撮って、母に見せた。")}});
  std::string shown;
  analyse(Analyser(std::move(models)), {.files = {name}},
          {analysis_renderer("text"),
           [&](std::size_t /*file*/, std::string_view bytes) { shown += bytes; }});
  return shown;
}

}  // namespace

DemoResult run_demo(const std::string& corpus, const Listener& listener) {
  const std::vector<Document> examples = read_split(corpus, "train", listener);
  const std::vector<Document> documents = read_split(corpus, "test", listener);
  const Data training = data_in_memory(examples, "knp");
  const InferRequest test{.data = data_in_memory(documents, "knp")};

  DemoResult result;
  std::vector<std::vector<Lines>> found;
  for (const std::string name : {"pas-local", "pas-global", "joint"}) {
    LoadedModel model = load_model({.files = {name}}, training.format, listener);
    train_model(model, {.data = training});
    result.systems.push_back({name, test_model(model, test, NamedValues(), listener)});
    std::vector<Lines>& lines = found.emplace_back(documents.size());
    for_each_answer(model, test, LabelUse::inference, [&](const Record& record) {
      lines[record.index] = describe_sentences(record.document(), record.analysis.relations);
    });
  }
  result.examples = pick_examples(documents, found);
  if (!corpus.empty()) return result;
  if (const std::optional<Diagnostic> lack = parsing::missing_dictionary()) {
    listener.note(lack->code, "plain text is left out: " + lack->message);
  } else {
    result.analysed = analyse_a_sentence(examples);
  }
  return result;
}

}  // namespace kumiko

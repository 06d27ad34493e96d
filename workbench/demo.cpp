#include "workbench/demo.h"

#include <algorithm>

#include "workbench/data_format.h"
#include "workbench/infer.h"
#include "workbench/report/answers.h"
#include "workbench/train.h"

namespace kumiko {
namespace {

constexpr std::size_t kExamples = 3;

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
    return example.analyses[0] != example.analyses[1];
  });
  examples.resize(std::min(examples.size(), kExamples));
  return examples;
}

}  // namespace

DemoResult run_demo(const std::string& corpus, const Listener& listener) {
  const Data training = find_data({.paths = {corpus + "/knp"}, .ids = corpus + "/train.id"});
  const std::vector<Document> documents =
      load_documents(find_data({.paths = {corpus + "/knp"}, .ids = corpus + "/test.id"}), listener);
  const InferRequest test{.data = data_in_memory(documents, training.format->name())};

  DemoResult result;
  std::vector<std::vector<Lines>> found;
  for (const std::string name : {"pas-local", "pas-global"}) {
    LoadedModel model = load_model({.files = {name}}, training.format, listener);
    train_model(model, {.data = training});
    result.systems.push_back({name, test_model(model, test, NamedValues(), listener)});
    std::vector<Lines>& lines = found.emplace_back(documents.size());
    for_each_answer(model, test, LabelUse::inference, [&](const Record& record) {
      lines[record.index] = describe_sentences(record.document(), record.analysis.relations);
    });
  }
  result.examples = pick_examples(documents, found);
  return result;
}

}  // namespace kumiko

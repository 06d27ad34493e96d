#include "workbench/reproduce/experiments.h"

#include <array>
#include <filesystem>

#include "base/error.h"
#include "corpus_io/naist.h"
#include "workbench/data/data.h"
#include "workbench/reproduce/joint.h"
#include "workbench/reproduce/sasano.h"
#include "workbench/reproduce/yoshikawa.h"

namespace kumiko {
namespace {

constexpr auto kExperiments = std::to_array<Experiment>({
    {"yoshikawa", "local against global formulas (Yoshikawa et al., tables 4 and 5)",
     [](const ReproduceRequest& request, const Listener& listener) {
       return yoshikawa_tables(reproduce_yoshikawa(request, listener));
     }},
    {"sasano", "omitted arguments with case frames (Sasano and Kurohashi, tables 5 to 10)",
     [](const ReproduceRequest& request, const Listener& listener) {
       return sasano_tables(reproduce_sasano(request, listener));
     }},
    {"joint", "the shipped models by the standard measure, and what each global formula adds",
     [](const ReproduceRequest& request, const Listener& listener) {
       return joint_tables(reproduce_joint(request, listener));
     }},
});

// KWDLC has both folders, and there id/train.id includes the development split.
std::filesystem::path folder_of_lists(const std::filesystem::path& corpus) {
  for (const char* name : {"id/split_for_pas", "id"}) {
    std::error_code unreadable;
    if (std::filesystem::exists(corpus / name / "dev.id", unreadable)) return corpus / name;
  }
  throw InputError({corpus},
                   "expected a corpus with knp/, and train.id, dev.id and test.id in id/ or "
                   "id/split_for_pas/; `kumiko corpus get kwdlc` fetches one");
}

CorpusSplits load_naist(const ReproduceRequest& request, const Listener& listener) {
  const Data data =
      find_data({.paths = {request.corpus}, .format = "naist", .encoding = request.encoding});
  CorpusSplits splits{.format = "naist"};
  for (Document& document : load_documents(data, listener)) {
    const std::optional<CorpusSplit> split = naist_split(document.id, document.file);
    if (!split) {
      document.refuse(document.first_line, "expected a document named by date, as in 950112003");
    }
    if (request.on_dev && split == CorpusSplit::test) continue;
    if (request.on_dev && split == CorpusSplit::dev) {
      splits.test.push_back(parse_document(
          *find_document_format(splits.format),
          {document.id, document.file, document.first_line, std::string(document.text)}));
    }
    const std::array parts = {&splits.train, &splits.dev, &splits.test};
    parts.at(static_cast<int>(*split))->push_back(std::move(document));
  }
  if (splits.train.empty() || splits.dev.empty() || splits.test.empty()) {
    throw InputError({request.corpus},
                     "expected documents of the training, development and test dates");
  }
  return splits;
}

}  // namespace

std::span<const Experiment> experiments() { return kExperiments; }

CorpusSplits load_splits(const ReproduceRequest& request, const Listener& listener) {
  const std::filesystem::path corpus = request.corpus;
  std::error_code unreadable;
  if (!std::filesystem::exists(corpus / "knp", unreadable)) {
    try {
      return load_naist(request, listener);
    } catch (const InputError& error) {
      throw InputError(std::string(error.what()) +
                       "\nnote: a folder without knp/ is read as the NAIST Text Corpus; "
                       "`kumiko corpus get kwdlc` fetches one with knp/ and id/");
    }
  }
  const std::filesystem::path lists = folder_of_lists(corpus);
  const auto load = [&](const char* list) {
    return load_documents(
        find_data({.paths = {corpus / "knp"}, .ids = lists / list, .encoding = request.encoding}),
        listener);
  };
  return {load("train.id"), load("dev.id"), load(request.on_dev ? "dev.id" : "test.id")};
}

}  // namespace kumiko

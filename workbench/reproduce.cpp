#include "workbench/reproduce.h"

#include <array>
#include <filesystem>

#include "base/error.h"
#include "workbench/data.h"
#include "workbench/reproduce_sasano.h"
#include "workbench/reproduce_yoshikawa.h"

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

}  // namespace

std::span<const Experiment> experiments() { return kExperiments; }

CorpusSplits load_splits(const ReproduceRequest& request, const Listener& listener) {
  const std::filesystem::path corpus = request.corpus;
  const std::filesystem::path lists = folder_of_lists(corpus);
  const auto load = [&](const char* list) {
    return load_documents(find_data({.paths = {corpus / "knp"}, .ids = lists / list}), listener);
  };
  return {load("train.id"), load("dev.id"), load(request.on_dev ? "dev.id" : "test.id")};
}

}  // namespace kumiko

#pragma once

// The models that take Japanese text from characters to arguments, chained in one process.

#include <array>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/data/messages.h"
#include "runtime/runtime.h"

namespace kumiko {

// One model of the chain. A folder of them holds NAME.kumiko for each.
struct AnalyserStep {
  std::string_view name;
  std::string_view shipped;
};

// All but the last are in the order of parsing::Layer.
inline constexpr auto kSteps = std::to_array<AnalyserStep>({{"words", "ja-words"},
                                                            {"tags", "ja-tags"},
                                                            {"phrases", "ja-phrases"},
                                                            {"names", "ja-names"},
                                                            {"dependencies", "ja-dependencies"},
                                                            {"arguments", "joint"}});
inline constexpr std::size_t kArgumentStep = kSteps.size() - 1;

[[nodiscard]] const DataFormat& knp_format();
// The one whose model has this task.
[[nodiscard]] std::size_t step_of(const Task* task);

// Where `setup` puts the models, under $XDG_DATA_HOME. Throws UsageError if there is no home.
[[nodiscard]] std::string default_analyser_folder();
[[nodiscard]] std::string path_of_step(const std::string& folder, std::size_t step);

struct AnalyserRequest {
  // In any order: a folder of models in place of the default one, trained models in place of some
  // of the folder's, and formula files to add. A file's task says which model it is for.
  std::vector<std::string> paths;
  NamedValues contents;  // Of those files that are in memory, and not on disk.
  bool parses_only = false;
};

// Threads may share it.
class Analyser {
 public:
  // By step. The last may be left out.
  explicit Analyser(std::vector<LoadedModel> models);
  // Throws InputError and UsageError.
  explicit Analyser(const AnalyserRequest& request, const Listener& listener = {});

  [[nodiscard]] std::size_t steps() const { return runtimes_.size(); }
  [[nodiscard]] const Runtime& runtime(std::size_t step) const { return *runtimes_[step]; }

 private:
  std::vector<std::unique_ptr<const Runtime>> runtimes_;
};

// One job's use of one model on documents in memory. Threads may share it.
class StepRun {
 public:
  StepRun(const Runtime& runtime, const InferenceOptions& options);

  // Solves `document` in `record`, which then refers to it. Returns how many worlds have no answer.
  // `add_facts` is called once the record's worlds have the task's facts.
  std::size_t solve(const Document& document, Record& record, Messages& messages,
                    const std::function<void()>& add_facts = nullptr) const;

 private:
  const Vocabulary& vocabulary_;
  const Codec& codec_;
  Runtime::Plans plans_;
};

}  // namespace kumiko

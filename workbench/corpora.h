#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace kumiko {

// An annotated corpus that anyone can clone, pinned so that results can be repeated.
struct PublicCorpus {
  std::string name;
  std::string repository;
  std::string commit;
  std::string credit;
  std::string terms;
  // For a worked example, the files that examples/NAME/convert_NAME.py reads, as git's patterns.
  // Without any, the repository is used as it stands.
  std::vector<std::string> sources;
};

[[nodiscard]] std::span<const PublicCorpus> public_corpora();

// Runs git to fill a new folder with the corpus's `sources`, or with all of it. Throws InputError.
void clone_corpus(const PublicCorpus& corpus, const std::filesystem::path& folder);

// Runs git to put the commit into `folder`, which must be new or empty. For a worked example the
// folder gets the data as python3 converts it, with the example's formulas and experiments. A
// failure leaves nothing behind. Returns false if the folder already has that commit. Throws
// InputError.
bool get_corpus(const PublicCorpus& corpus, const std::string& folder);

}  // namespace kumiko

#pragma once

#include <span>
#include <string>

namespace kumiko {

// An annotated corpus that anyone can clone, pinned so that results can be repeated.
struct PublicCorpus {
  std::string name;
  std::string repository;
  std::string commit;
  std::string credit;
  std::string terms;
};

[[nodiscard]] std::span<const PublicCorpus> public_corpora();

// Runs git to put the commit into `folder`, which must be new or empty. A failure leaves nothing
// behind. Returns false if the folder already has that commit. Throws InputError.
bool get_corpus(const PublicCorpus& corpus, const std::string& folder);

}  // namespace kumiko

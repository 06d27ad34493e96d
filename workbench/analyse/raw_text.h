#pragma once

// Public collections of Japanese text without labels, from which large case frames are counted.

#include <span>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "base/output_file.h"
#include "workbench/corpora.h"

namespace kumiko {

struct RawCorpus {
  PublicCorpus repository;  // Its `sources` are folders.
  // The members of its JSON objects, or the elements of its XML, that hold running text.
  std::vector<std::string_view> fields;
};

[[nodiscard]] std::span<const RawCorpus> raw_corpora();
// Null unless `folder` is a copy of one.
[[nodiscard]] const RawCorpus* raw_corpus_in(const std::string& folder);

// Writes each sentence once, on a line of its own: a stock phrase says no more for being repeated.
// It throws InputError.
class SentenceCollector {
 public:
  explicit SentenceCollector(const std::string& path) : output_(path) {}

  void add_corpus(const RawCorpus& corpus, const std::string& folder);
  void add_plain_text(const std::string& path);
  // Returns the number of sentences.
  std::size_t finish();

 private:
  void add_lines(std::string_view lines);

  OutputFile output_;
  std::string pending_;
  std::unordered_set<std::uint64_t> seen_;
};

}  // namespace kumiko

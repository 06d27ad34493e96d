#pragma once

// What `kumiko setup japanese` does.

#include <string>
#include <vector>

#include "base/listener.h"

namespace kumiko {

struct SetupRequest {
  std::string folder;  // For the models. Empty for the one where `analyse` looks.
  // Folders to use in place of fetching. One with KNP files is a labelled corpus, and gives its
  // training split if it lists one. Any other is a copy of one of raw_corpora().
  std::vector<std::string> corpora;
  bool large = false;              // Count case frames in all of raw_corpora().
  std::vector<std::string> texts;  // Files of plain text to count them in, too.
};

struct SetupSummary {
  std::string folder;
  std::size_t documents = 0;
  std::size_t sentences = 0;
  std::size_t raw_sentences = 0;
};

// Models that are there already stay until all the new ones are written. The listener is told each
// corpus's terms. Throws InputError and UsageError.
SetupSummary set_up_japanese(const SetupRequest& request, const Listener& listener = {});

}  // namespace kumiko

#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "corpus_io/formats.h"

// The NAIST Text Corpus and CaboCha's lattice: bunsetsu lines, and morphemes with attributes.
// Bunsetsu are cut into base phrases, much as KNP cuts them, and the tags become JUMAN's.

namespace kumiko {

enum class NaistDialect : std::uint8_t {
  corpus,   // Morphemes that share an id corefer.
  cabocha,  // Ids may start again in each sentence, as ChaPAS's do.
};

void parse_naist(Document& document, NaistDialect dialect);
void write_naist(const Document& document, const Analysis& analysis, NaistDialect dialect,
                 std::string& out);

enum class CorpusSplit : std::uint8_t { train, dev, test };

// The split of Taira et al. 2008, from an id that starts with the date: 950112003. Nothing for any
// other id. An editorial of 12 to 17 January is known only by the 9501ED in the path of its file.
[[nodiscard]] std::optional<CorpusSplit> naist_split(std::string_view document_id,
                                                     std::string_view path = {});

}  // namespace kumiko

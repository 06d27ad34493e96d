#pragma once

#include "runtime/data/data_format.h"
#include "runtime/find_data.h"
#include "runtime/load_model.h"

namespace kumiko {

// Scores the documents that `gold.ids` lists, or else those that `system` holds, matched by id.
// One that either side lacks is an InputError.
[[nodiscard]] ScoreSheet evaluate(const Data& gold, const Data& system,
                                  const NamedValues& scorer_options = {},
                                  const Listener& listener = {});

// Its three steps. The pairs are in the order of the gold data.
[[nodiscard]] const DataFormat& shared_format(const Data& gold, const Data& system);
[[nodiscard]] std::vector<EntryPair> pair_entries(const Data& gold, const Data& system,
                                                  const Listener& listener);
[[nodiscard]] ScoreSheet score_pairs(const DataFormat& format, std::span<const EntryPair> pairs,
                                     const NamedValues& scorer_options);

}  // namespace kumiko

#pragma once

#include <span>

#include "runtime/data/data_format.h"

namespace kumiko {

// As DataFormat::compare(), by the scorer of any task that reads the documents.
[[nodiscard]] ScoreSheet score_documents(const Scorer& scorer, std::span<const EntryPair> pairs);

}  // namespace kumiko

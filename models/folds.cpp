#include "models/folds.h"

#include <bit>
#include <cstdint>

namespace kumiko {

// The hash is spelt out here, since those of the engine and the libraries are free to change.
int fold_of(const Document& document) {
  std::uint64_t hash = 0;
  for (const Token& token : document.tokens) {
    for (const unsigned char byte : token.surface) {
      hash = (std::rotl(hash, 27) ^ byte) * 0x9E3779B97F4A7C15;
    }
  }
  return static_cast<int>((hash >> 32) % kFolds);
}

}  // namespace kumiko

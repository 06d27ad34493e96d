#include "engine/world/symbols.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace kumiko {
namespace {

std::uint64_t hash_text(std::string_view text) { return XXH3_64bits(text.data(), text.size()); }

}  // namespace

std::uint32_t Symbols::find(std::string_view text) const {
  return index_.find(hash_text(text), [&](std::uint32_t id) { return (*this)[id] == text; });
}

std::uint32_t Symbols::intern(std::string_view text) {
  const std::uint32_t id = index_.insert(hash_text(text), size(),
                                         [&](std::uint32_t old) { return (*this)[old] == text; });
  if (id == size()) {
    text_ += text;
    ends_.push_back(text_.size());
  }
  return id;
}

void Symbols::clear() {
  text_.clear();
  ends_.clear();
  index_.clear();
}

Vocabulary::Vocabulary(const Program& program) {
  for (const Type& type : program.types) {
    Symbols& symbols = types_.emplace_back();
    for (const std::string& constant : type.constants) symbols.intern(constant);
    closed_.push_back(type.closed ? 1 : 0);
  }
}

std::optional<Value> Vocabulary::intern(TypeId type, std::string_view text) {
  const std::uint32_t id = is_closed(type) ? types_[type].find(text) : types_[type].intern(text);
  if (id == kNoId) return std::nullopt;
  return id;
}

}  // namespace kumiko

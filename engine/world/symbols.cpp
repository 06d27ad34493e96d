#include "engine/world/symbols.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "formulas/text_functions.h"

namespace kumiko {
namespace {

std::uint64_t hash_text(std::string_view text) { return XXH3_64bits(text.data(), text.size()); }

// A function whose result has the type of its argument is applied to its own results, and so may
// turn one long text into all its parts.
constexpr std::size_t kMaxTextGrowth = 1000;
constexpr std::size_t kBytesOfAnEntry = 16;

[[noreturn]] void refuse_growth() {
  throw InputError(Code::past_limit,
                   "functions on text are applied to their own results more than " +
                       std::to_string(kMaxTextGrowth) +
                       " times over; give their results a type other than that of their arguments");
}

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

TextValues::TextValues(const Program& program) : values_(program.text_functions.size()) {
  if (values_.empty()) return;
  functions_ = std::make_shared<std::vector<CompiledTextFunction>>(program.text_functions.begin(),
                                                                   program.text_functions.end());
}

TextValues TextValues::fresh() const {
  TextValues copy;
  copy.functions_ = functions_;
  copy.values_.resize(values_.size());
  return copy;
}

void TextValues::catch_up(const std::vector<Symbols>& types, const Add& add) {
  std::size_t allowed = 0;
  for (std::size_t id = 0; id < values_.size(); ++id) {
    const Symbols& given = types[(*functions_)[id].from()];
    for (std::size_t i = values_[id].size(); i < given.size(); ++i) {
      allowed += kMaxTextGrowth * (given[i].size() + kBytesOfAnEntry);
    }
  }
  std::string made;
  for (std::size_t work = 0, before = 1; work != before;) {
    before = work;
    for (std::size_t id = 0; id < values_.size(); ++id) {
      const CompiledTextFunction& function = (*functions_)[id];
      while (values_[id].size() < types[function.from()].size()) {
        const std::string_view text = types[function.from()][values_[id].size()];
        work += text.size() + kBytesOfAnEntry;
        if (work > allowed) refuse_growth();
        if (function.to() == kIntType) {
          values_[id].push_back(function.number(text));
        } else {
          values_[id].push_back(
              function.make(text, made) ? add(function.to(), made).value_or(kNoText) : kNoText);
        }
      }
    }
  }
}

void TextValues::clear() {
  for (std::vector<Value>& values : values_) values.clear();
}

Vocabulary::Vocabulary(const Program& program) : text_values_(program) {
  for (const Type& type : program.types) {
    Symbols& symbols = types_.emplace_back();
    for (const std::string& constant : type.constants) symbols.intern(constant);
    closed_.push_back(type.closed ? 1 : 0);
  }
  make_texts();
}

void Vocabulary::make_texts() {
  text_values_.catch_up(types_,
                        [this](TypeId type, std::string_view text) { return add(type, text); });
}

std::optional<Value> Vocabulary::intern(TypeId type, std::string_view text) {
  const std::size_t before = types_[type].size();
  const std::optional<Value> constant = add(type, text);
  if (text_values_.has_functions() && types_[type].size() > before) make_texts();
  return constant;
}

std::optional<Value> Vocabulary::add(TypeId type, std::string_view text) {
  const std::uint32_t id = is_closed(type) ? types_[type].find(text) : types_[type].intern(text);
  if (id == kNoId) return std::nullopt;
  return id;
}

}  // namespace kumiko

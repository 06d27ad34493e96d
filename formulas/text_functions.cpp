#include "formulas/text_functions.h"

#include <re2/re2.h>
#include <unicase.h>
#include <unictype.h>
#include <unigbrk.h>
#include <unistr.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <new>
#include <utility>

#include "formulas/program_limits.h"

namespace kumiko {
namespace {

// Then each byte is a character.
bool is_printable_ascii(std::string_view text) {
  return std::ranges::all_of(text, [](char byte) { return byte >= ' ' && byte <= '~'; });
}

const std::uint8_t* bytes_of(std::string_view text) {
  return reinterpret_cast<const std::uint8_t*>(text.data());
}

// Calls `visit` with each grapheme cluster.
template <class Visit>
void for_each_character(std::string_view text, const Visit& visit) {
  std::string starts(text.size(), 1);
  if (!is_printable_ascii(text)) u8_grapheme_breaks(bytes_of(text), text.size(), starts.data());
  for (std::size_t begin = 0, end = 1; end <= text.size(); ++end) {
    if (end < text.size() && starts[end] == 0) continue;
    visit(text.substr(begin, end - begin));
    begin = end;
  }
}

Value count_characters(std::string_view text) {
  Value count = 0;
  for_each_character(text, [&](std::string_view /*unused*/) { ++count; });
  return count;
}

std::size_t bytes_of_first(Value count, std::string_view text) {
  std::size_t bytes = 0;
  for_each_character(text, [&](std::string_view character) {
    if (count-- > 0) bytes += character.size();
  });
  return bytes;
}

void make_lower(std::string_view text, std::string& made) {
  if (is_printable_ascii(text)) {
    made = text;
    for (char& byte : made) byte += byte >= 'A' && byte <= 'Z' ? 'a' - 'A' : 0;
    return;
  }
  std::size_t size = 0;
  const std::unique_ptr<std::uint8_t, void (*)(void*)> lower(
      u8_tolower(bytes_of(text), text.size(), nullptr, nullptr, nullptr, &size), std::free);
  if (!lower) throw std::bad_alloc();
  made.assign(reinterpret_cast<const char*>(lower.get()), size);
}

// `before` is the class of the character before it.
std::string_view class_of(std::string_view character, std::string_view before) {
  static const std::array<std::pair<const uc_script_t*, std::string_view>, 3> scripts = {
      {{uc_script_byname("Han"), "漢"},
       {uc_script_byname("Hiragana"), "あ"},
       {uc_script_byname("Katakana"), "ア"}}};
  ucs4_t first = 0;
  u8_mbtouc(&first, bytes_of(character), character.size());
  const auto is = [&](std::uint32_t mask) { return uc_is_general_category_withtable(first, mask); };
  if (is(UC_CATEGORY_MASK_Ll)) return "a";
  if (is(UC_CATEGORY_MASK_Lu | UC_CATEGORY_MASK_Lt)) return "A";
  if (is(UC_CATEGORY_MASK_Nd)) return "0";
  if (!is(UC_CATEGORY_MASK_L)) return character;
  for (const auto& [script, name] : scripts) {
    if (uc_is_script(first, script)) return name;
  }
  // Such as ー, which lengthens either kana.
  return is(UC_CATEGORY_MASK_Lm) && !before.empty() ? before : "x";
}

void make_shape(std::string_view text, std::string& made) {
  made.clear();
  std::string_view last;
  for_each_character(text, [&](std::string_view character) {
    const std::string_view now = class_of(character, last);
    if (now != std::exchange(last, now)) made += now;
  });
}

}  // namespace

std::string PatternChecker::fault_of(const std::string& pattern) {
  if (accepted_.contains(pattern)) return "";
  if (size_ <= kMaxPatternSteps) {
    const RE2 compiled(pattern, RE2::Quiet);
    if (!compiled.ok() && compiled.error_code() != RE2::ErrorPatternTooLarge) {
      return "this is no regular expression of RE2: " + compiled.error();
    }
    size_ += compiled.ok() ? compiled.ProgramSize() : kMaxPatternSteps + 1;
  }
  if (size_ > kMaxPatternSteps) {
    return "with this one, the regular expressions are too large; write + in place of a long {n,m}";
  }
  accepted_.insert(pattern);
  return "";
}

CompiledTextFunction::CompiledTextFunction(const TextFunction& function) : function_(function) {
  if (function.kind == TextFunction::Kind::match || function.kind == TextFunction::Kind::matches) {
    pattern_ = std::make_shared<RE2>(function.pattern, RE2::Quiet);
  }
}

Value CompiledTextFunction::number(std::string_view text) const {
  return pattern_ ? static_cast<Value>(RE2::FullMatch(text, *pattern_)) : count_characters(text);
}

bool CompiledTextFunction::make(std::string_view text, std::string& made) const {
  switch (function_.kind) {
    case TextFunction::Kind::lower:
      make_lower(text, made);
      return true;
    case TextFunction::Kind::shape:
      make_shape(text, made);
      return true;
    case TextFunction::Kind::prefix:
      made = text.substr(0, bytes_of_first(function_.count, text));
      return true;
    case TextFunction::Kind::suffix:
      made = text.substr(bytes_of_first(count_characters(text) - function_.count, text));
      return true;
    default:
      if (pattern_->NumberOfCapturingGroups() > 0) return RE2::FullMatch(text, *pattern_, &made);
      made = text;
      return RE2::FullMatch(text, *pattern_);
  }
}

}  // namespace kumiko

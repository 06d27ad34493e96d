#include "corpus_io/text/characters.h"

#include <unictype.h>
#include <unigbrk.h>
#include <uninorm.h>
#include <unistr.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <memory>

#include "base/text.h"

namespace kumiko::text {
namespace {

constexpr char32_t kToFullWidth = U'！' - U'!';

const std::uint8_t* bytes_of(std::string_view text) {
  return reinterpret_cast<const std::uint8_t*>(text.data());
}

void append_code_point(char32_t code, std::string& out) {
  std::array<std::uint8_t, 4> bytes{};
  out.append(bytes.begin(), bytes.begin() + u8_uctomb(bytes.data(), code, bytes.size()));
}

void append_composed(std::string_view text, uninorm_t form, std::string& out) {
  std::size_t size = 0;
  const std::unique_ptr<std::uint8_t, decltype(&std::free)> composed(
      u8_normalize(form, bytes_of(text), text.size(), nullptr, &size), std::free);
  if (!composed) throw std::bad_alloc();
  out.append(composed.get(), composed.get() + size);
}

void append_normal_form(std::string_view character, std::string& out) {
  std::string_view rest = character;
  const char32_t first = take_code_point(rest);
  if (first <= U' ' || (first < U'ぁ' && uc_is_property_white_space(first))) {
    out += "　";
  } else if (first <= U'~' && rest.empty()) {
    append_code_point(first + kToFullWidth, out);
  } else if (first == U'Ð') {
    // The dictionary lists this letter among the spaces, which MeCab would drop.
    out += "Ｄ";
  } else if (first >= U'｡' && first <= U'ﾝ') {
    append_composed(character, UNINORM_NFKC, out);
  } else if (!rest.empty()) {
    append_composed(character, UNINORM_NFC, out);
  } else {
    out += character;
  }
}

}  // namespace

Characters::Characters(std::string_view text) {
  std::string starts_character(text.size(), 0);
  u8_grapheme_breaks(bytes_of(text), text.size(), starts_character.data());
  starts_.reserve(text.size() / 3 + 2);
  normal_.reserve(text.size());
  for (std::size_t at = 0, end = 0; at < text.size(); at = end) {
    starts_.push_back({at, normal_.size()});
    const std::size_t address = length_of_address(text.substr(at));
    // A space stays a character of its own even if an accent follows it.
    end = text[at] == ' ' ? at + 1 : at + std::max<std::size_t>(address, 1);
    while (text[at] != ' ' && end < text.size() && starts_character[end] == 0) ++end;
    if (address > 0) {
      normal_ += "ＵＲＬ";
    } else {
      append_normal_form(text.substr(at, end - at), normal_);
    }
  }
  starts_.push_back({text.size(), normal_.size()});
}

std::size_t length_of_address(std::string_view text) {
  if (!text.starts_with("http://") && !text.starts_with("https://")) return 0;
  constexpr std::string_view kNeverInside = "<>\"";
  std::size_t end = 0;
  int open_brackets = 0;
  for (; end < text.size() && text[end] > ' ' && text[end] <= '~'; ++end) {
    open_brackets += text[end] == '(' ? 1 : 0;
    open_brackets -= text[end] == ')' ? 1 : 0;
    if (open_brackets < 0 || kNeverInside.find(text[end]) != std::string_view::npos) break;
  }
  return text.substr(0, end).find_last_not_of(".,!?") + 1;
}

char32_t take_code_point(std::string_view& text) {
  ucs4_t code = 0;
  text.remove_prefix(u8_mbtouc(&code, bytes_of(text), text.size()));
  return code;
}

std::size_t count_code_points(std::string_view text) {
  return text.size() - std::ranges::count_if(text, continues_character);
}

bool is_white(std::string_view text) {
  while (!text.empty()) {
    if (!uc_is_property_white_space(take_code_point(text))) return false;
  }
  return true;
}

std::string_view without_margins(std::string_view text) {
  const char* begin = nullptr;
  const char* end = nullptr;
  for (std::string_view rest = text; !rest.empty();) {
    const char* const at = rest.data();
    if (uc_is_property_white_space(take_code_point(rest))) continue;
    if (begin == nullptr) begin = at;
    end = rest.data();
  }
  return begin == nullptr ? text : std::string_view(begin, end);
}

}  // namespace kumiko::text

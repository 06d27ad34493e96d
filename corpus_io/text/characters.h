#pragma once

// Text as people write it, and as a dictionary of Japanese spells it.

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace kumiko::text {

// What a reader takes for one character, such as ｶﾞ or an emoji made of several, is one here. So is
// a whole web address.
class Characters {
 public:
  // `text` is valid UTF-8.
  explicit Characters(std::string_view text);

  [[nodiscard]] int size() const { return static_cast<int>(starts_.size()) - 1; }
  // In bytes of the text, and of its normal form. Both take size() too.
  [[nodiscard]] std::size_t start(int character) const { return starts_[character].written; }
  [[nodiscard]] std::size_t normal_start(int character) const { return starts_[character].normal; }

  // Full-width and composed, with 　 for each space or control character, and ＵＲＬ for an
  // address.
  [[nodiscard]] const std::string& normal() const { return normal_; }
  [[nodiscard]] std::string_view normal(int begin, int end) const {
    return std::string_view(normal_).substr(normal_start(begin),
                                            normal_start(end) - normal_start(begin));
  }

 private:
  struct Start {
    std::size_t written;
    std::size_t normal;
  };

  std::string normal_;
  std::vector<Start> starts_;
};

// The bytes of the web address that `text` starts with, or 0.
[[nodiscard]] std::size_t length_of_address(std::string_view text);

// Removes the first code point of valid UTF-8 that is not empty, and returns it.
char32_t take_code_point(std::string_view& text);
[[nodiscard]] std::size_t count_code_points(std::string_view text);

// Whether it has only spaces of any width, or nothing.
[[nodiscard]] bool is_white(std::string_view text);
// Without such spaces at either end, unless it has nothing else.
[[nodiscard]] std::string_view without_margins(std::string_view text);

}  // namespace kumiko::text

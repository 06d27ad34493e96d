#pragma once

#include <cstddef>
#include <string_view>

namespace kumiko::text {

// In code points. The work on a sentence grows with the square of its length.
inline constexpr std::size_t kLongestSentence = 250;

// The bytes of the first sentence in a line that is not empty. It ends after a full stop, question
// mark or exclamation mark outside brackets, with the spaces that follow. One that would be too
// long ends after its last comma or space instead, if it has any.
[[nodiscard]] std::size_t length_of_sentence(std::string_view line);

}  // namespace kumiko::text

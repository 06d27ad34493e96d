#include "base/printable.h"

namespace kumiko {

std::string printable(std::string_view text) {
  std::string shown;
  shown.reserve(text.size());
  for (std::size_t at = 0; at < text.size(); ++at) {
    const auto byte = static_cast<unsigned char>(text[at]);
    const auto next = static_cast<unsigned char>(at + 1 < text.size() ? text[at + 1] : 0);
    const bool is_layout = byte == '\t' || byte == '\n' || (byte == '\r' && next == '\n');
    if (byte < ' ' && !is_layout) {
      shown.append("\xE2\x90") += static_cast<char>(0x80 + byte);  // Its picture, from U+2400.
    } else if (byte == 0x7F) {
      shown += "␡";
    } else if (byte == 0xC2 && next >= 0x80 && next < 0xA0) {  // U+0080 to U+009F have no pictures.
      shown += "\uFFFD";
      ++at;
    } else {
      shown += text[at];
    }
  }
  return shown;
}

}  // namespace kumiko

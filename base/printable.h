#pragma once

#include <string>
#include <string_view>

namespace kumiko {

// UTF-8 text that cannot act on a terminal. Each control character but a tab or a line end becomes
// one visible character, such as ␛.
[[nodiscard]] std::string printable(std::string_view text);

}  // namespace kumiko

#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace kumiko::reference {

// The text of an Example, in pieces that can be dropped one at a time.
struct ExampleText {
  std::vector<std::string> statements;
  std::vector<std::string> items;

  [[nodiscard]] std::string formulas() const;
  [[nodiscard]] std::string data() const;
};

// A small program over the whole language, with weights and two worlds. A few do not compile.
[[nodiscard]] ExampleText random_example(std::uint64_t seed);

// Drops statements and items for as long as the example still fails.
[[nodiscard]] ExampleText shrink(ExampleText example,
                                 const std::function<bool(const ExampleText&)>& fails);

}  // namespace kumiko::reference

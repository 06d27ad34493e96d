#pragma once

// KUMIKO_PROGRAMS sets how many random programs a test tries, and KUMIKO_SEED the first one's seed.

#include <cstdlib>
#include <functional>
#include <optional>

#include "tests/engine/reference/example.h"
#include "tests/engine/reference/random_example.h"
#include "tests/support.h"

namespace kumiko::reference {

struct Seeds {
  explicit Seeds(std::uint64_t usual_count)
      : first(setting("KUMIKO_SEED", 1)), count(setting("KUMIKO_PROGRAMS", usual_count)) {}

  std::uint64_t first;
  std::uint64_t count;

 private:
  static std::uint64_t setting(const char* name, std::uint64_t fallback) {
    const char* const text = std::getenv(name);
    return text == nullptr ? fallback : std::stoull(text);
  }
};

// Skips those that do not compile, and stops at the first failure.
inline void for_each_random_example(std::uint64_t usual_count,
                                    const std::function<void(Example&)>& check) {
  const auto [first, count] = Seeds(usual_count);
  for (std::uint64_t seed = first; seed < first + count && !::testing::Test::HasFailure(); ++seed) {
    const ExampleText text = random_example(seed);
    std::optional<Example> example;
    if (testing::error_of([&] { example.emplace(text.formulas(), text.data()); }) != "no error") {
      continue;
    }
    SCOPED_TRACE("seed " + std::to_string(seed) + "\n" + text.formulas() + "\n" + text.data());
    check(*example);
  }
}

}  // namespace kumiko::reference

#pragma once

#include <memory>
#include <set>
#include <string>
#include <string_view>

#include "formulas/program.h"

namespace re2 {
class RE2;
}

namespace kumiko {

// Checks the regular expressions of one program.
class PatternChecker {
 public:
  // What is wrong with it, or nothing.
  [[nodiscard]] std::string fault_of(const std::string& pattern);

 private:
  std::set<std::string> accepted_;
  std::size_t size_ = 0;
};

// A text function, ready to run on any number of threads. It takes time in proportion to the text.
// A character is what a reader sees as one, such as a letter with its accents.
class CompiledTextFunction {
 public:
  explicit CompiledTextFunction(const TextFunction& function);

  [[nodiscard]] TypeId from() const { return function_.from; }
  [[nodiscard]] TypeId to() const { return function_.to; }

  // For `length` and `matches`.
  [[nodiscard]] Value number(std::string_view text) const;
  // For the others. Gives false if there is no value.
  bool make(std::string_view text, std::string& made) const;

 private:
  TextFunction function_;
  std::shared_ptr<const re2::RE2> pattern_;
};

}  // namespace kumiko

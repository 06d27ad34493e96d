#pragma once

// A system's mistakes, by kind and by the facts that they share.

#include <array>
#include <cstdint>
#include <limits>
#include <string>
#include <vector>

#include "runtime/options/options.h"
#include "workbench/compare/compare.h"

namespace kumiko {

// Which slots are listed. The last two compare the system with a baseline.
enum class Shown : std::uint8_t { errors, mended, broken };
inline const Choices<Shown> kShownChoices{
    "show", {{"errors", Shown::errors}, {"mended", Shown::mended}, {"broken", Shown::broken}}};

// The filters of the page, and one more. An empty one lets all pass.
struct SlotFilter {
  Shown show = Shown::errors;
  std::string label;
  std::string kind;
  std::string find;  // Terms with spaces between them, all of which the sentence must have.
  std::string fact;  // As SharedFact::text.
};

struct ErrorsRequest {
  // The data, and any training. The files of its model make up the one system.
  CompareRequest run;
  std::string baseline;  // As `compare` names a system. May be empty.
  SlotFilter filter;
  int most_facts = 12;
  int most_mistakes = std::numeric_limits<int>::max();
};

// A slot lacks a right answer, has an answer too many, or both.
enum class SlotFault : std::uint8_t { missed, spurious, wrong };

struct Mistake {
  std::string id;  // Of the sentence, world or node.
  std::string kind;
  std::string label;
  SlotFault fault = SlotFault::missed;  // In a mended slot, the baseline's.
  std::string about;                    // The predicate, or the words of an atom.
  std::string gold;
  std::string answer;
  std::string baseline;
  std::string sentence;
};

struct MistakeCount {
  std::size_t mistakes = 0;
  std::size_t slots = 0;  // With the right ones.
};

struct MistakesOfKind {
  std::string kind;
  std::string label;
  MistakeCount count;
  std::array<std::size_t, 3> by_fault{};
};

struct SharedFact {
  std::string text;  // Such as particle(a, "は").
  MistakeCount count;
  double excess = 0;  // Its mistakes, less those that as many slots have on average.
};

struct ErrorAnalysis {
  Comparison comparison;  // The system is the last. Its page is left empty.
  bool has_arcs = false;  // Then facts speak of p and a, and otherwise of x1, x2 and so on.
  MistakeCount count;
  std::vector<Mistake> mistakes;      // The first ones, in the order of the data.
  std::vector<MistakesOfKind> kinds;  // The commonest first.
  std::vector<SharedFact> facts;      // The largest excess first.
};

// Throws InputError and UsageError.
[[nodiscard]] ErrorAnalysis analyse_errors(const ErrorsRequest& request,
                                           const Listener& listener = {});

}  // namespace kumiko

#pragma once

// Tags such as B-PER, I-PER and O mark spans of tokens, and a span is right only as a whole.

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/data/plain_atoms.h"

namespace kumiko {

// Tells whether some tags are of the BIO kind: O, and B, I, E, S, L or U with a type after '-' or
// '_'. Plain B and I count if both occur.
class TagSurvey {
 public:
  void add(std::string_view tag);
  // Anything but an Int and a tag rules them out.
  void add(const PlainAtom& atom);

  [[nodiscard]] bool is_ruled_out() const { return is_ruled_out_; }
  [[nodiscard]] bool marks_spans() const {
    return !is_ruled_out_ && (has_typed_start_ || (has_plain_start_ && has_plain_inside_));
  }

 private:
  bool is_ruled_out_ = false;
  bool has_typed_start_ = false;
  bool has_plain_start_ = false;
  bool has_plain_inside_ = false;
};

// Replaces the atoms of the named predicates by one for each span: its first token, its last, and
// its type. As in the CoNLL-2003 scorer, an I that continues nothing starts a span. The atoms are
// those of one world, and the result is sorted.
[[nodiscard]] std::vector<PlainAtom> with_spans(std::vector<PlainAtom> atoms,
                                                std::span<const std::string> predicates);

}  // namespace kumiko

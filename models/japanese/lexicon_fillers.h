#pragma once

#include <string>
#include <string_view>

#include "models/folded_counts.h"
#include "models/japanese/text.h"
#include "models/lexicon.h"

namespace kumiko::japanese {

// What filled each case of each predicate in the training documents. Labels are the cases, and
// kUses under the key of a predicate alone.
class FillerCounts : public Resource {
 public:
  [[nodiscard]] static const ResourceKind& kind();

  // How a filler is described.
  enum class By : char {
    anything = 'A',  // A phrase or a referent; it has no value.
    phrase = 'P',    // Likewise without a value.
    stem = 'S',
    category = 'C',
    referent = 'R',
  };
  static constexpr std::string_view kUses = "uses";
  // As a predicate, the sum over all of them; not kept by stem.
  static constexpr std::string_view kAnyPredicate = "";

  // Replaces `key`, so that a caller's loop needs no allocation. `predicate` is a stem and voice.
  static const std::string& write_key(std::string& key, std::string_view predicate, By by,
                                      std::string_view value = {});

  FoldedCounts counts;
};

}  // namespace kumiko::japanese

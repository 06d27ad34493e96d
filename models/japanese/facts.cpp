#include "models/japanese/facts.h"

namespace kumiko::japanese {

const std::vector<Fact>& all_facts() {
  static const std::vector<Fact> facts = [] {
    std::vector<Fact> all;
    for (const auto theme : {word_facts, syntax_facts, ending_facts, discourse_facts, context_facts,
                             preference_facts, frame_facts, label_facts}) {
      for (Fact& fact : theme()) all.push_back(std::move(fact));
    }
    return all;
  }();
  return facts;
}

}  // namespace kumiko::japanese

#include "workbench/suggest/mending.h"

#include <algorithm>
#include <tuple>

#include "runtime/data/words.h"

namespace kumiko::suggestion {
namespace {

struct Change {
  const PlainAtom* atom;
  bool is_added;
  bool is_right;
};

std::vector<Change> changes_between(const WorldAtoms& before, const WorldAtoms& after,
                                    const WorldAtoms& gold) {
  std::vector<Change> changes;
  for (const bool is_added : {false, true}) {
    for (std::size_t i = 0; i < gold.size(); ++i) {
      for (const PlainAtom& atom : (is_added ? after : before)[i]) {
        if (std::ranges::binary_search((is_added ? before : after)[i], atom)) continue;
        changes.push_back({&atom, is_added, std::ranges::binary_search(gold[i], atom) == is_added});
      }
    }
  }
  // So a label that is dropped stands beside the one that takes its place.
  std::ranges::stable_sort(changes, {}, [](const Change& one) {
    return one.atom->fields.empty() ? "" : one.atom->fields[0];
  });
  return changes;
}

std::string with_words(const PlainAtom& atom, const Program& program, const Words& words) {
  HiddenAtomName name{program.find_predicate(atom.predicate).value()};
  for (std::size_t i = 0; i < atom.fields.size(); ++i) {
    name.arguments.push_back(atom.integer(i).value_or(0));
  }
  const std::string text = words.of(name);
  return text.empty() ? atom.text() : atom.text() + " (" + text + ")";
}

}  // namespace

Mending clearest_mending(const Testbed& testbed, std::span<const Outcome> before,
                         std::span<const std::size_t> records, std::span<const Outcome> after) {
  constexpr std::size_t kMostAtomsShown = 4;
  Mending clearest;
  std::optional<std::tuple<bool, std::size_t, std::size_t>> least;
  for (std::size_t i = 0; i < records.size(); ++i) {
    const Record& record = testbed.record(records[i]);
    const Program& program = testbed.program_of(records[i]);
    for (std::size_t world = 0; world < record.worlds().size(); ++world) {
      std::vector<Change> changes =
          changes_between(before[records[i]].atoms[world], after[i].atoms[world],
                          testbed.gold()[records[i]].atoms[world]);
      const std::size_t all = changes.size();
      const std::size_t wrong = std::erase_if(changes, [](auto& one) { return !one.is_right; });
      if (changes.empty()) continue;
      const Words words(program, record, world);
      const std::tuple effort(wrong > 0, all, words.sentence().size());
      if (least && *least <= effort) continue;
      least = effort;
      const std::size_t shown = std::min(changes.size(), kMostAtomsShown);
      clearest = {.world = record.worlds()[world].name, .not_shown = changes.size() - shown};
      for (const Change& change : std::span(changes).first(shown)) {
        (change.is_added ? clearest.added : clearest.dropped)
            .push_back(with_words(*change.atom, program, words));
      }
    }
  }
  return clearest;
}

}  // namespace kumiko::suggestion

#include "models/japanese/frames/frame_counts.h"

#include <utility>

#include "base/error.h"
#include "corpus_io/fields.h"

namespace kumiko::frames {
namespace {

// Every frame has room for every case.
constexpr std::size_t kMaxCases = 256;

FrameCounts::Group::Kind kind_of(std::string_view group) {
  using enum FrameCounts::Group::Kind;
  if (group.empty()) return no_argument;
  return group.front() == kSenseMark ? sense : nearest_argument;
}

// The four fields of a parsed noun, which lie side by side.
std::string_view text_of(const Noun& noun) { return {noun.word.begin(), noun.entity.end()}; }

}  // namespace

std::optional<FrameCounts> FrameCounts::parse(std::string_view lines) {
  FrameCounts counts;
  std::string_view last_key;
  std::string_view last_group;
  std::uint32_t predicate = kNoId;
  while (!lines.empty()) {
    const std::optional<FrameLine> line = FrameLine::parse(take_line(lines));
    const std::optional<FrameKey> key = line ? FrameKey::parse(line->key) : std::nullopt;
    if (!key || line->key <= std::exchange(last_key, line->key)) return std::nullopt;
    if (key->event == Event::labelled) continue;
    Cell cell{.count = static_cast<double>(line->count),
              .event = key->event,
              .fold = static_cast<std::int8_t>(key->fold)};
    if (key->event != Event::use) cell.noun = counts.nouns.intern(text_of(key->noun));
    if (key->event == Event::noun) {
      counts.nouns_in_text.push_back(cell);
      continue;
    }
    if (key->event != Event::use) cell.case_id = counts.cases.intern(key->case_name);
    if (counts.cases.size() > kMaxCases) {
      throw InputError(Code::past_limit, "the case frames name more than 256 cases");
    }
    if (predicate == kNoId || key->predicate != counts.predicates[predicate]) {
      predicate = counts.predicates.intern(key->predicate);
      counts.groups.resize(counts.predicates.size());
    }
    std::vector<Group>& groups = counts.groups[predicate];
    if (groups.empty() || key->group != last_group) groups.push_back({kind_of(key->group)});
    last_group = key->group;
    groups.back().cells.push_back(cell);
  }
  return counts;
}

Noun FrameCounts::noun(std::uint32_t id) const {
  std::string_view text = nouns[id];
  Noun noun;
  for (std::string_view* field : {&noun.word, &noun.suffix, &noun.name_kind, &noun.entity}) {
    *field = take_until(text, '\t');
  }
  return noun;
}

}  // namespace kumiko::frames

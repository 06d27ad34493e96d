#include "workbench/errors/slot_describer.h"

#include <fmt/ranges.h>

#include <algorithm>

namespace kumiko {
namespace {

// A plain atom is a slot of its own.
bool is_plain_atom(const Mark& mark) { return mark.key == mark.slot; }

std::string contest_of(const Mark& mark) {
  if (!is_plain_atom(mark) || mark.atom.role().empty()) return mark.slot;
  PlainAtom unlabelled = mark.atom;
  unlabelled.fields.pop_back();
  return unlabelled.text();
}

std::multimap<std::string, const Mark*> by_contest(const std::vector<Mark>& marks) {
  std::multimap<std::string, const Mark*> rivals;
  for (const Mark& mark : marks) rivals.emplace(contest_of(mark), &mark);
  return rivals;
}

// A plain world may be a whole book, so only the words near the mark are given. There are no spaces
// if most of them are in a script such as Japanese.
std::string text_around(const PageDocument::Line& line, int middle) {
  constexpr int kWordsToEachSide = 40;
  auto first = line.words.lower_bound(middle);
  auto end = first;
  for (int i = 0; i < kWordsToEachSide; ++i) {
    if (first != line.words.begin()) --first;
    if (end != line.words.end()) ++end;
  }
  std::vector<std::string_view> words;
  if (first != line.words.begin()) words.emplace_back("...");
  for (; first != end; ++first) words.emplace_back(first->second);
  if (end != line.words.end()) words.emplace_back("...");
  const auto is_wide = [](std::string_view word) {
    constexpr unsigned char kFirstByteOfKana = 0xE3;
    return !word.empty() && static_cast<unsigned char>(word[0]) >= kFirstByteOfKana;
  };
  const bool has_spaces = 2 * std::ranges::count_if(words, is_wide) < std::ssize(words);
  return fmt::to_string(fmt::join(words, has_spaces ? " " : ""));
}

}  // namespace

SlotDescriber::SlotDescriber(const PageDocument& document, Shown show)
    : document_(document),
      words_(document),
      gold_(by_contest(document.gold)),
      row_at_fault_(show == Shown::mended ? 0 : document.rows.size() - 1) {
  for (const PageRow& row : document.rows) rows_.push_back(by_contest(row.marks));
}

SlotFault SlotDescriber::fault_in(const Slot& slot) const {
  if (is_plain_atom(*slot.mark)) {
    return document_.required.contains(slot.mark->slot) ? SlotFault::missed : SlotFault::spurious;
  }
  std::int64_t right = 0;
  bool has_wrong = false;
  const Rivals& rivals = rows_[row_at_fault_];
  for (auto [at, end] = rivals.equal_range(slot.mark->slot); at != end; ++at) {
    right += at->second->verdict == Mark::Verdict::right ? 1 : 0;
    has_wrong |= at->second->verdict == Mark::Verdict::wrong;
  }
  if (!has_wrong) return SlotFault::missed;
  const auto required = document_.required.find(slot.mark->slot);
  const bool lacks_one = required != document_.required.end() && right < required->second;
  return lacks_one ? SlotFault::wrong : SlotFault::spurious;
}

Mistake SlotDescriber::describe(const Slot& slot) const {
  const Mark& mark = *slot.mark;
  const PageDocument::Line& line = document_.sentences[slot.sentence];
  Mistake mistake{.id = line.id,
                  .kind = mark.kind,
                  .label = mark.label,
                  .fault = fault_in(slot),
                  .about = subject_of(mark),
                  .gold = list(gold_, mark),
                  .answer = list(rows_.back(), mark),
                  .baseline = rows_.size() > 1 ? list(rows_.front(), mark) : "",
                  .sentence = text_around(line, mark.from.value_or(0))};
  // A node of a graph may have many atoms, among which the one at fault would be lost.
  if (is_plain_atom(mark) && mistake.fault == SlotFault::missed) mistake.gold = mark.text;
  if (is_plain_atom(mark) && mistake.fault == SlotFault::spurious) {
    (row_at_fault_ + 1 == rows_.size() ? mistake.answer : mistake.baseline) = mark.text;
  }
  return mistake;
}

std::string SlotDescriber::list(const Rivals& rivals, const Mark& mark) const {
  constexpr std::size_t kMostRivals = 8;
  std::vector<std::string> texts;
  for (auto [at, end] = rivals.equal_range(contest_of(mark)); at != end; ++at) {
    if (texts.size() == kMostRivals) {
      texts.emplace_back("...");
      break;
    }
    const Mark& rival = *at->second;
    const std::string number = rival.to ? fmt::format("{}:", *rival.to) : "";
    texts.push_back(rival.is_arc() ? number + words_.own_text(rival) : rival.text);
  }
  return fmt::to_string(fmt::join(texts, " / "));
}

// A unit of a parse has its words in its text.
std::string SlotDescriber::subject_of(const Mark& mark) const {
  if (mark.is_arc()) return fmt::format("{}:{}", *mark.from, words_.word(*mark.from));
  std::vector<std::string> words;
  for (std::size_t i = 0; i < mark.atom.fields.size() && mark.places.empty(); ++i) {
    const std::optional<int> number = mark.atom.integer(i);
    if (number && !words_.word(*number).empty()) words.push_back(words_.word(*number));
  }
  return fmt::to_string(fmt::join(words, " / "));
}

}  // namespace kumiko

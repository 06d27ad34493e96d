#include "corpus_io/kyoto_lines.h"

#include <fmt/core.h>

#include "corpus_io/fields.h"

namespace kumiko {
namespace {

constexpr std::string_view kHeaderMark = "# S-ID:";

bool is_sentence_end(std::string_view line) { return is_one_of(line, "EOS", "EOP"); }

// Leaves the header's free text.
std::string_view take_sentence_id(std::string_view& header) {
  header = trim_start(header.substr(kHeaderMark.size()));
  return take_word(header);
}

bool is_parenthetical(std::string_view header) { return contains(header, "括弧始:"); }

std::string_view without_last_number(std::string_view id) {
  std::string_view rest = id;
  return is_number(take_last(rest, '-')) ? rest : std::string_view();
}

// KWDLC's w201106-0000000001-2 and the Wikipedia corpus's wiki00000001-00 may have more numbers.
std::optional<std::string_view> known_corpus_document(std::string_view sentence_id) {
  std::string_view rest = sentence_id;
  const std::string_view first = take_until(rest, '-');
  if (first.starts_with("wiki") && is_number(first.substr(4))) return first;
  const std::string_view second = take_until(rest, '-');
  if (first.size() == 7 && first[0] == 'w' && is_number(first.substr(1)) && second.size() == 10) {
    return sentence_id.substr(0, first.size() + 1 + second.size());
  }
  return std::nullopt;
}

// "2D". CaboCha once wrote O for the root's type.
bool read_head(std::string_view word, UnitLine& unit) {
  if (word.empty() || !contains("DPIAO", word.substr(word.size() - 1))) return false;
  const std::optional<int> head = to_number(word.substr(0, word.size() - 1));
  if (!head) return false;
  unit.head = *head;
  if (word.back() != 'O') unit.dependency = word.substr(word.size() - 1);
  return true;
}

}  // namespace

LineRole kyoto_line_role(std::string_view line) {
  if (!line.starts_with(kHeaderMark)) return {.ends_sentence = is_sentence_end(line)};
  std::string_view id = take_sentence_id(line);
  if (const auto document = known_corpus_document(id)) return {.document = document};
  const bool lifted = is_parenthetical(line);
  if (lifted || contains(line, "括弧削除")) id = without_last_number(id);
  // Each run of knp numbers its sentences from 1.
  return {.document = without_last_number(id), .restarts = id == "1" && !lifted};
}

std::optional<UnitLine> parse_unit_line(std::string_view line) {
  if (line.empty() || (line[0] != '*' && line[0] != '+')) return std::nullopt;
  if (line.size() > 1 && !is_blank(line[1])) return std::nullopt;
  UnitLine unit{.mark = line[0], .rest = trim_start(line.substr(1))};
  if (unit.rest.empty() || unit.rest[0] == '<') return unit;
  std::string_view word = take_word(unit.rest);
  unit.own_index = to_number(word);
  if (unit.own_index) {
    unit.rest = trim_start(unit.rest);
    word = take_word(unit.rest);
  }
  if (!read_head(word, unit)) return std::nullopt;
  unit.rest = trim_start(unit.rest);
  return unit;
}

void KyotoLineReader::read_lines() {
  for (std::string_view whole_line; builder_.next_line(whole_line);) {
    const std::string_view line = trim_end(whole_line);
    if (line.empty()) continue;
    if (is_sentence_end(line)) {
      end_sentence();
    } else if (line.starts_with(kHeaderMark)) {
      read_header(line);
    } else if (const std::optional<UnitLine> unit = parse_unit_line(line)) {
      check_own_index(*unit);
      read_unit(*unit);
    } else if (!read_morpheme(whole_line) && !line.starts_with('#') && !line.starts_with(";;")) {
      if (contains(line, "\u00a0")) {
        builder_.refuse(
            "this line holds a no-break space (U+00A0); separate fields by plain spaces");
      }
      builder_.refuse(fmt::format(
          "expected a header, a line with a head such as '* 1D', EOS, or a morpheme: {}",
          morpheme_layout()));
    }
  }
  if (builder_.in_sentence())
    builder_.refuse("the last sentence has no EOS; is the file cut short?");
}

bool KyotoLineReader::in_bunsetsu() const {
  return builder_.in_sentence() && document_.sentences.back().bunsetsu.size() > 0;
}

void KyotoLineReader::read_header(std::string_view header) {
  if (builder_.in_sentence()) builder_.refuse("an EOS is missing before this header");
  builder_.begin_sentence(take_sentence_id(header));
  document_.sentences.back().parenthetical = is_parenthetical(header);
  has_header_ = true;
}

void KyotoLineReader::end_sentence() {
  builder_.end_sentence();
  const Sentence& sentence = document_.sentences.back();
  if (has_header_ && sentence.tokens.size() == 0) {
    document_.warn(sentence.line, fmt::format("sentence {} is empty", sentence.id));
  }
  has_header_ = false;
}

void KyotoLineReader::check_own_index(const UnitLine& unit) const {
  if (!unit.own_index) return;
  int expected = 0;
  if (builder_.in_sentence()) {
    const Sentence& sentence = document_.sentences.back();
    expected = (unit.mark == '*' ? sentence.bunsetsu : sentence.phrases).size();
  }
  if (*unit.own_index == expected) return;
  builder_.refuse(fmt::format("this line has index {} where {} is due; a line or an EOS is missing",
                              *unit.own_index, expected));
}

}  // namespace kumiko

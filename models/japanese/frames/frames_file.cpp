#include "models/japanese/frames/frames_file.h"

#include <fmt/core.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

#include <array>

#include "base/error.h"
#include "corpus_io/fields.h"

namespace kumiko::frames {
namespace {

constexpr auto kEvents =
    std::to_array<std::string_view>({"use", "direct", "omitted", "noun", "labelled"});
constexpr std::size_t kHashDigits = 16;
constexpr std::string_view kEnd = "end ";
constexpr std::string_view kEdited = "edited";
constexpr std::size_t kWriteBytes = std::size_t{1} << 20;
static_assert(kFolds == 10,
              "the format stores a fold as one digit; other folds need another format");

std::optional<Fingerprint> parse_fingerprint(std::string_view text) {
  if (text.size() != 2 * kHashDigits) return std::nullopt;
  Fingerprint print;
  for (std::uint64_t* hash : {&print.content, &print.id}) {
    const char* end = text.data() + kHashDigits;
    if (std::from_chars(text.data(), end, *hash, 16).ptr != end) return std::nullopt;
    text.remove_prefix(kHashDigits);
  }
  return print;
}

}  // namespace

// Of the lines of counts, each with one line feed, so that other line ends change nothing.
class LineChecksum {
 public:
  LineChecksum() { XXH64_reset(&state_, 0); }
  void add(std::string_view text) { XXH64_update(&state_, text.data(), text.size()); }
  [[nodiscard]] std::string text() const { return fmt::format("{:016x}", XXH64_digest(&state_)); }

 private:
  XXH64_state_t state_{};
};

void FrameKey::append_to(std::string& text) const {
  for (const std::string_view field :
       {predicate, group, kEvents[static_cast<int>(event)], case_name, noun.word, noun.suffix,
        noun.name_kind, noun.entity}) {
    for (const char byte : field) text += static_cast<unsigned char>(byte) < ' ' ? ' ' : byte;
    text += '\t';
  }
  text += fold == kNoFold ? '-' : static_cast<char>('0' + fold);
}

std::optional<FrameKey> FrameKey::parse(std::string_view text) {
  FrameKey key;
  std::string_view event;
  for (std::string_view* field :
       {&key.predicate, &key.group, &event, &key.case_name, &key.noun.word, &key.noun.suffix,
        &key.noun.name_kind, &key.noun.entity}) {
    // Most fields are empty or a word, too short to gain from the library's search.
    const auto size = static_cast<std::size_t>(std::ranges::find(text, '\t') - text.begin());
    *field = text.substr(0, size);
    text.remove_prefix(std::min(size + 1, text.size()));
  }
  const auto* known = std::ranges::find(kEvents, event);
  if (known == kEvents.end() || text.size() != 1) return std::nullopt;
  key.event = static_cast<Event>(known - kEvents.begin());
  if (key.event == Event::labelled && !parse_fingerprint(key.group)) return std::nullopt;
  if (text == "-") return key;
  key.fold = text[0] - '0';
  return is_digit(text[0]) ? std::optional(key) : std::nullopt;
}

void FrameLine::append_to(std::string& text) const {
  text.append(key).append("\t").append(std::to_string(count)) += '\n';
}

std::optional<FrameLine> FrameLine::parse(std::string_view text) {
  const auto count = to_number<std::uint64_t>(take_last(text, '\t'));
  if (!count || *count == 0 || *count > kMaxCount) return std::nullopt;
  return FrameLine{text, *count};
}

void append_labelled_key(const Document& document, std::string& keys) {
  const Fingerprint print = fingerprint_of(document);
  const std::string group = fmt::format("{:016x}{:016x}", print.content, print.id);
  FrameKey{.predicate = "*", .group = group, .event = Event::labelled}.append_to(keys);
  keys += '\n';
}

std::vector<Fingerprint> labelled_documents(std::string_view lines) {
  std::vector<Fingerprint> prints;
  while (!lines.empty()) {
    std::string_view line = take_line(lines);
    if (!line.starts_with("*\t")) continue;
    take_last(line, '\t');
    const std::optional<FrameKey> key = FrameKey::parse(line);
    if (key && key->event == Event::labelled) prints.push_back(*parse_fingerprint(key->group));
  }
  return prints;
}

FramesReader::FramesReader(const std::string& path)
    : file_(path), checksum_(std::make_unique<LineChecksum>()) {
  const std::string first(next_text().value_or(""));
  std::string_view header = first;
  const bool is_ours = take_word(header) == kMagic;
  const int version = to_number(take_word(header)).value_or(0);
  if (is_ours && version > kFormatVersion) {
    throw InputError({file_.name()},
                     fmt::format("this frames file comes from a newer kumiko: it has format {}, "
                                 "which this one cannot read",
                                 version),
                     Code::newer_format);
  }
  is_edited_ = trim_start(header) == kEdited;
  if (is_ours && version > 0 && (header.empty() || is_edited_)) return;
  if (!first.empty() && kMagic.starts_with(first) && !next_text()) refuse_cut();
  if (is_ours) refuse_changed("its first line is not a header");
  throw InputError({file_.name()},
                   "this is not a frames file; `kumiko frames build` makes one from parsed text, "
                   "and `kumiko frames import` from XML");
}

FramesReader::~FramesReader() = default;

std::optional<std::string_view> FramesReader::next_text() {
  try {
    return lines_.next();
  } catch (const InputError& error) {
    throw error.with_note("if this is a frames file, it is cut short or damaged");
  }
}

std::optional<FrameLine> FramesReader::next() {
  const std::optional<std::string_view> text = next_text();
  if (!text) refuse_cut();
  if (text->starts_with(kEnd) && !contains(*text, "\t")) {
    check_end(text->substr(kEnd.size()));
    return std::nullopt;
  }
  const std::optional<FrameLine> line = FrameLine::parse(*text);
  if (!line || !FrameKey::parse(line->key)) {
    const Position place = lines_.position();
    if (!next_text()) refuse_cut();
    throw InputError(place,
                     "this frames file is damaged: this line is not a count, which has ten fields "
                     "with tabs between them",
                     Code::damaged_file);
  }
  if (is_edited_) return line;
  if (line->key <= last_key_) refuse_changed("this line is out of order");
  last_key_ = line->key;
  checksum_->add(*text);
  checksum_->add("\n");
  return line;
}

void FramesReader::check_end(std::string_view checksum) {
  if (checksum.size() < kHashDigits) refuse_cut();
  if (!is_edited_ && checksum != checksum_->text()) refuse_changed("its checksum does not match");
  if (next_text()) {
    lines_.refuse(
        "text follows the end of this frames file; join files with `kumiko frames merge`");
  }
}

void FramesReader::refuse_cut() const {
  throw InputError(lines_.position(), "this frames file is cut short", Code::damaged_file);
}

void FramesReader::refuse_changed(std::string_view fault) const {
  throw InputError(lines_.position(), fmt::format("this frames file is damaged: {}", fault),
                   Code::damaged_file)
      .with_note(fmt::format("if you changed it on purpose, make its first line '{} {} {}'", kMagic,
                             kFormatVersion, kEdited));
}

FramesWriter::FramesWriter(const std::string& path)
    : file_(path),
      checksum_(std::make_unique<LineChecksum>()),
      buffer_(fmt::format("{} {}\n", kMagic, kFormatVersion)) {}

FramesWriter::~FramesWriter() = default;

void FramesWriter::add(const FrameLine& line) {
  const std::size_t start = buffer_.size();
  line.append_to(buffer_);
  checksum_->add(std::string_view(buffer_).substr(start));
  if (buffer_.size() < kWriteBytes) return;
  file_.write(buffer_);
  buffer_.clear();
}

void FramesWriter::commit() {
  file_.write(buffer_.append(kEnd).append(checksum_->text()) += '\n');
  file_.commit();
}

}  // namespace kumiko::frames

#include "models/japanese/frames/kyoto_xml.h"

#include <expat.h>

#include <cmath>
#include <exception>

#include "base/error.h"
#include "models/japanese/frames/dependents.h"
#include "models/japanese/frames/kyoto_names.h"

namespace kumiko::frames {
namespace {

constexpr int kMaxDepth = 32;
constexpr std::size_t kMaxWordBytes = 4096;

std::string_view attribute(const XML_Char** attributes, std::string_view name) {
  for (; *attributes != nullptr; attributes += 2) {
    if (attributes[0] == name) return attributes[1];
  }
  return "";
}

std::string_view trimmed(std::string_view text) {
  const std::size_t begin = text.find_first_not_of(" \t\r\n");
  if (begin == std::string_view::npos) return "";
  return text.substr(begin, text.find_last_not_of(" \t\r\n") + 1 - begin);
}

class Importer {
 public:
  Importer(InputFile& file, std::uint64_t min_count, Counter& counter)
      : file_(file), min_count_(min_count), counter_(counter) {
    if (!parser_) throw std::bad_alloc();
    XML_SetUserData(parser_.get(), this);
    XML_SetElementHandler(parser_.get(), callback<&Importer::open>, callback<&Importer::close>);
    XML_SetCharacterDataHandler(parser_.get(), callback<&Importer::add_text>);
  }

  ImportSummary run() {
    std::string text;
    for (bool more = true; more; text.clear()) {
      more = file_.append_lines(text);
      const XML_Status status =
          XML_Parse(parser_.get(), text.data(), static_cast<int>(text.size()), more ? 0 : 1);
      if (failure_) std::rethrow_exception(failure_);
      if (status != XML_STATUS_OK) {
        refuse(std::string("bad XML: ") + XML_ErrorString(XML_GetErrorCode(parser_.get())));
      }
    }
    if (summary_.frames == 0) throw InputError({file_.name()}, "no predicate has a <caseframe>");
    return summary_;
  }

 private:
  // An exception must not pass through the C library.
  template <auto kMember, class... Arguments>
  static void callback(void* data, Arguments... arguments) {
    Importer& self = *static_cast<Importer*>(data);
    if (self.failure_) return;
    try {
      (self.*kMember)(arguments...);
    } catch (...) {
      self.failure_ = std::current_exception();
      XML_StopParser(self.parser_.get(), XML_FALSE);
    }
  }

  void open(std::string_view element, const XML_Char** attributes) {
    if (++depth_ > kMaxDepth) refuse("elements are nested more than 32 deep");
    if (element == "entry") {
      headword_ = attribute(attributes, "headword");
      entry_type_ = attribute(attributes, "predtype");
    } else if (element == "caseframe") {
      open_frame(attributes);
    } else if (element == "argument") {
      case_name_ = attribute(attributes, "case");
      if (case_name_.ends_with("格")) case_name_.resize(case_name_.size() - 3);
      if (case_name_ == "ガ2") case_name_ = "ガ２";
      if (group_.empty() || case_name_.empty()) refuse("<argument> needs a case and a <caseframe>");
      slot_total_ = 0;
    } else if (element == "component") {
      if (case_name_.empty()) refuse("<component> must be inside an <argument>");
      count_ = frequency(attributes);
      word_.emplace();
    }
  }

  void open_frame(const XML_Char** attributes) {
    const std::string_view id = attribute(attributes, "id");
    if (headword_.empty() || id.empty()) refuse("<caseframe> needs an id and an <entry> headword");
    std::string_view type = id;
    take_until(type, ':');
    if (type.empty()) type = entry_type_;
    const bool is_noun = type.starts_with("名");
    ++(is_noun ? summary_.noun_frames : summary_.frames);
    predicates_.clear();
    if (!is_noun) predicates_ = names_of_headword(headword_, type);
    group_ = kSenseMark + std::string(id);
    uses_ = attribute(attributes, "frequency").empty() ? 0 : frequency(attributes);
  }

  void close(std::string_view element) {
    --depth_;
    if (element == "entry") {
      headword_.clear();
    } else if (element == "caseframe") {
      for (const std::string& predicate : predicates_) add({predicate, group_}, uses_);
      group_.clear();
    } else if (element == "argument") {
      // A frame was used at least as often as its fullest slot was filled.
      uses_ = std::max(uses_, slot_total_);
      case_name_.clear();
    } else if (element == "component" && word_) {
      close_example(trimmed(*word_));
      word_.reset();
    }
  }

  void close_example(std::string_view word) {
    if (word.empty()) refuse("<component> holds no word");
    if (count_ < min_count_) return;
    slot_total_ = std::min(slot_total_ + count_, kMaxCount);
    const Noun noun = noun_of_example(word);
    for (const std::string& predicate : predicates_) {
      add({predicate, group_, Event::direct, case_name_, noun}, count_);
    }
    add({.predicate = "*", .event = Event::noun, .noun = noun}, count_);
  }

  void add_text(const XML_Char* text, int size) {
    if (word_ && word_->append(text, size).size() > kMaxWordBytes) {
      refuse("<component> holds more than 4096 bytes");
    }
  }

  void add(const FrameKey& key, std::uint64_t count) {
    if (predicates_.empty() || count == 0) return;
    key_.clear();
    key.append_to(key_);
    counter_.add({key_, count});
  }

  // Some counts are shared among a word's readings, and have fractions.
  [[nodiscard]] std::uint64_t frequency(const XML_Char** attributes) const {
    const double value =
        to_number<double>(trimmed(attribute(attributes, "frequency"))).value_or(-1);
    if (!(value >= 0 && value <= kMaxCount)) refuse("the frequency must be a number, 0 or more");
    return std::llround(value);
  }

  [[noreturn]] void refuse(std::string_view message) const {
#if XML_MAJOR_VERSION > 2 || XML_MINOR_VERSION >= 9
    const std::size_t line = XML_GetCurrentLineNumber64(parser_.get());
#else
    const std::size_t line = XML_GetCurrentLineNumber(parser_.get());
#endif
    throw InputError({file_.name(), line}, message);
  }

  InputFile& file_;
  const std::uint64_t min_count_;
  Counter& counter_;
  // The file has been decoded, whatever its declaration says.
  const std::unique_ptr<XML_ParserStruct, void (*)(XML_Parser)> parser_{XML_ParserCreate("UTF-8"),
                                                                        XML_ParserFree};
  std::exception_ptr failure_;
  ImportSummary summary_;
  int depth_ = 0;
  std::string headword_;
  std::string entry_type_;
  std::vector<std::string> predicates_;  // Empty in a frame that is left out.
  std::string group_;
  std::string case_name_;
  std::optional<std::string> word_;
  std::string key_;
  std::uint64_t count_ = 0;
  std::uint64_t slot_total_ = 0;
  std::uint64_t uses_ = 0;
};

}  // namespace

ImportSummary import_kyoto_xml(InputFile& file, std::uint64_t min_count, Counter& counter) {
  return Importer(file, min_count, counter).run();
}

}  // namespace kumiko::frames

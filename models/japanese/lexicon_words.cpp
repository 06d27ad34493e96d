// The section names its source on the first line. Then each word has a line: the word, a tab, and
// items as in JUMAN's semantic field.

#include "models/japanese/lexicon_words.h"

#include "base/environment.h"
#include "base/input_file.h"
#include "corpus_io/knp_tags.h"

namespace kumiko::japanese {
namespace {

constexpr std::string_view kCategory = "カテゴリ";
constexpr const char* kDebianDictionary = "/usr/share/juman/dic";
// Sets a suffix apart from the noun of the same spelling.
constexpr std::string_view kSuffixMark = "〜";

// One thing that is said of a word, such as カテゴリ:人. The views are into the file's text.
struct Item {
  std::string word;
  bool rare = false;  // The word is not usually spelt this way.
  std::string_view key;
  std::string_view value;

  auto operator<=>(const Item&) const = default;
};

void add_items(Item item, std::string_view semantics, std::vector<Item>& items) {
  const auto add = [&](std::string_view key, std::string_view value) {
    item.key = key;
    item.value = value;
    items.push_back(item);
  };
  for (const std::string_view key : {kCategory, std::string_view("ドメイン")}) {
    for_each_piece(find_semantic_item(semantics, key).value_or(""),
                   ";:", [&](std::string_view value) { add(key, value); });
  }
  // The dictionary names the verb's partner, so a verb with an intransitive one is transitive.
  const std::string_view partner = find_semantic_item(semantics, "自他動詞").value_or("");
  if (partner.starts_with("自")) add("動詞", "Transitive");
  if (partner.starts_with("他")) add("動詞", "Intransitive");
  if (find_semantic_item(semantics, "可能動詞")) add("動詞", "Potential");
}

// A line for each word. Where it is some word's usual spelling, its rare uses are left out.
std::string lines_of(std::vector<Item> items) {
  std::sort(items.begin(), items.end());
  std::string bytes;
  const Item* last = nullptr;
  for (const Item& item : items) {
    const bool same_word = last != nullptr && last->word == item.word;
    if (same_word && (item.rare != last->rare || item == *last)) continue;
    if (same_word) {
      bytes.back() = item.key == last->key ? ';' : ' ';
    } else {
      bytes.append(item.word) += '\t';
    }
    if (!same_word || item.key != last->key) bytes.append(item.key) += ':';
    bytes.append(item.value) += '\n';
    last = &item;
  }
  return bytes;
}

// Removes all up to the end of the list "(`name` ...)" from `text`, and returns what follows the
// name in it. Empty if there is no such list.
std::string_view take_list(std::string_view& text, std::string_view name) {
  const std::size_t start = text.find(name);
  text.remove_prefix(start == std::string_view::npos ? text.size() : start + name.size());
  int depth = 1;
  bool quoted = false;
  std::size_t end = 0;
  for (; end < text.size() && depth > 0; ++end) {
    if (text[end] == '"') quoted = !quoted;
    if (!quoted) depth += static_cast<int>(text[end] == '(') - static_cast<int>(text[end] == ')');
  }
  const std::string_view list = text.substr(0, depth == 0 ? end - 1 : 0);
  text.remove_prefix(end);
  return list;
}

std::string without_comments(std::string_view text) {
  std::string kept;
  while (!text.empty()) {
    const std::string_view line = take_line(text);
    std::size_t end = line.find(';');
    // In quotes it joins values.
    while (end != std::string_view::npos && std::ranges::count(line.substr(0, end), '"') % 2 == 1) {
      end = line.find(';', std::min(line.find('"', end), line.size()));
    }
    kept += line.substr(0, end);
    kept += ' ';
  }
  return kept;
}

// An entry has "(見出し語 手毬 (てまり 1.6))", where a number marks a rare spelling, and then
// "(意味情報 "...")".
std::string read_dictionary(const std::string& path, std::string_view mark) {
  constexpr std::string_view kSpellings = "(見出し語";
  const std::string file = without_comments(read_text(path));
  if (file.find(kSpellings) == std::string::npos) {
    throw InputError({path}, "this is not a JUMAN dictionary: no entry has a 見出し語");
  }
  std::vector<Item> items;
  for (std::string_view text = file; !text.empty();) {
    const std::string_view spellings = take_list(text, kSpellings);
    std::string_view entry = text.substr(0, text.find(kSpellings));
    std::string_view semantics = take_list(entry, "(意味情報");
    semantics.remove_prefix(std::min(semantics.size(), semantics.find('"') + 1));
    semantics = semantics.substr(0, semantics.find('"'));
    for_each_piece(spellings, " \t", [&](std::string_view spelling) {
      if (spelling.ends_with(')')) return;
      const bool rare = spelling.starts_with('(');
      if (rare) spelling.remove_prefix(1);
      add_items({std::string(mark).append(spelling), rare}, semantics, items);
    });
  }
  return lines_of(std::move(items));
}

std::string read_juman(const NamedValues& options) {
  const auto named = options.find("juman-dic");
  const std::string folder = named != options.end()
                                 ? named->second
                                 : environment("KUMIKO_JUMAN_DIC").value_or(kDebianDictionary);
  try {
    const std::string words = read_dictionary(folder + "/ContentW.dic", "");
    return words + read_dictionary(folder + "/Suffix.dic", kSuffixMark);
  } catch (const InputError& error) {
    throw error.with_note("word categories come from the package juman-dic; install it, or give " +
                          option("juman-dic") + " FOLDER or " + option("word-list") + " FILE");
  }
}

std::string read_word_list(const std::string& path) {
  const std::string file = read_text(path);
  std::vector<Item> items;
  std::string_view text = file;
  for (std::size_t number = 1; !text.empty(); ++number) {
    std::vector<std::string_view> fields;
    for_each_piece(take_line(text), " \t;",
                   [&](std::string_view field) { fields.push_back(field); });
    if (fields.empty() || fields[0].starts_with('#')) continue;
    if (fields.size() == 1 || std::ranges::any_of(fields, [](std::string_view field) {
          return field.find('\r') != std::string_view::npos;
        })) {
      throw InputError({path, number},
                       "expected a word and its categories, with spaces or tabs between them and "
                       "a line feed at the end");
    }
    for (const std::string_view category : std::span(fields).subspan(1)) {
      items.push_back({std::string(fields[0]), false, kCategory, category});
    }
  }
  if (items.empty()) throw InputError({path}, "the word list has no words", Code::no_data);
  return lines_of(std::move(items));
}

std::string make_word_classes(const ResourceInput& input) {
  const auto list = input.options.find("word-list");
  if (list == input.options.end()) return "JUMAN\n" + read_juman(input.options);
  if (input.options.contains("juman-dic")) {
    throw UsageError("give " + option("word-list") + " or " + option("juman-dic") + ", not both");
  }
  return "list\n" + read_word_list(list->second);
}

std::string_view category_of_name(const PhraseForm& form) {
  const std::string_view sub_pos = form.content->sub_pos;
  if (form.named_entity == "PERSON" || sub_pos == "人名") return "人";
  if (form.named_entity == "ORGANIZATION" || sub_pos == "組織名") return "組織・団体";
  if (form.named_entity == "LOCATION" || sub_pos == "地名") return "場所-その他";
  if (is_one_of(form.named_entity, "DATE", "TIME")) return "時間";
  return sub_pos == "数詞" ? "数量" : "";
}

}  // namespace

const ResourceKind& WordClasses::kind() {
  static const ResourceKind kind{
      .name = "word classes",
      .counted = false,
      .options = {{"word-list", "Word categories: on each line, a word and its categories"},
                  {"juman-dic", "The folder of the JUMAN dictionary, if it is not Debian's"}},
      .make = make_word_classes,
      .load = load};
  return kind;
}

std::unique_ptr<Resource> WordClasses::load(std::string_view bytes) {
  auto classes = std::make_unique<WordClasses>();
  const std::string_view source = take_line(bytes);
  if (!is_one_of(source, "JUMAN", "list")) return nullptr;
  classes->from_word_list_ = source == "list";
  const std::size_t count = count_line_feeds(bytes);
  classes->words_.reserve(count);
  classes->entries_.reserve(count);
  bytes = classes->lines_ = bytes;
  while (!bytes.empty()) {
    const std::string_view line = take_line(bytes);
    const std::size_t tab = line.find('\t');
    if (tab == std::string_view::npos) return nullptr;
    if (classes->words_.intern(line.substr(0, tab)) != classes->entries_.size()) return nullptr;
    classes->entries_.push_back(line.substr(tab + 1));
  }
  return classes;
}

std::string_view WordClasses::item(std::string_view lemma, std::string_view key) const {
  const std::uint32_t word = words_.find(lemma);
  return word == kNoId ? "" : find_semantic_item(entries_[word], key).value_or("");
}

std::string_view WordClasses::categories(const PhraseForm& form) const {
  if (!form.has_noun()) return "";
  std::string_view found;
  if (!form.noun_suffix.empty()) {
    found = item(form.stem, kCategory);
    if (found.empty()) found = item(std::string(kSuffixMark).append(form.noun_suffix), kCategory);
  }
  // 森 is a person where it is tagged as a name, whatever the dictionary says of the common noun.
  const bool is_name = is_one_of(form.content->sub_pos, "人名", "地名", "組織名");
  if (found.empty() && (!is_name || from_word_list_)) found = item(form.content->lemma, kCategory);
  return found.empty() ? category_of_name(form) : found;
}

}  // namespace kumiko::japanese

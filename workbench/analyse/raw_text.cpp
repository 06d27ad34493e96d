#include "workbench/analyse/raw_text.h"

#include <expat.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <memory>
#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/input_file.h"
#include "corpus_io/fingerprint.h"
#include "corpus_io/text/characters.h"
#include "corpus_io/text/sentences.h"

namespace kumiko {
namespace {

using Fields = std::span<const std::string_view>;

std::string text_of_json(const std::string& path, Fields fields) try {
  using Json = nlohmann::json;
  std::string text;
  bool is_wanted = false;
  const auto on_event = [&](int /*depth*/, Json::parse_event_t event, Json& value) {
    if (event == Json::parse_event_t::key) {
      is_wanted = std::ranges::count(fields, value.get_ref<std::string&>()) > 0;
    } else if (event == Json::parse_event_t::value) {
      if (is_wanted && value.is_string()) text.append(value.get_ref<std::string&>()) += '\n';
      return false;
    }
    return true;
  };
  std::ignore = Json::parse(read_text(path), on_event);
  return text;
} catch (const nlohmann::json::exception& error) {
  throw InputError({path}, error.what());
}

// A few files of the Kyoto corpus are not well formed, and give the text before their fault.
std::string text_of_xml(const std::string& path, Fields fields) {
  const std::string xml = read_text(path);
  struct State {
    Fields fields;
    std::string text;
    bool is_wanted = false;
  } state{fields};
  // With this room, the handlers cannot throw through the C library.
  state.text.reserve(xml.size());
  const std::unique_ptr<XML_ParserStruct, decltype(&XML_ParserFree)> parser(
      XML_ParserCreate("UTF-8"), XML_ParserFree);
  if (!parser) throw std::bad_alloc();
  XML_SetUserData(parser.get(), &state);
  XML_SetElementHandler(
      parser.get(),
      [](void* data, const XML_Char* name, const XML_Char** /*attributes*/) {
        State& state = *static_cast<State*>(data);
        state.is_wanted = std::ranges::count(state.fields, std::string_view(name)) > 0;
      },
      [](void* data, const XML_Char* /*name*/) {
        State& state = *static_cast<State*>(data);
        const bool has_room = state.text.size() < state.text.capacity();
        if (std::exchange(state.is_wanted, false) && has_room) state.text += '\n';
      });
  XML_SetCharacterDataHandler(parser.get(), [](void* data, const XML_Char* text, int size) {
    State& state = *static_cast<State*>(data);
    const bool has_room = state.text.size() + size <= state.text.capacity();
    if (state.is_wanted && has_room) state.text.append(text, size);
  });
  XML_Parse(parser.get(), xml.data(), static_cast<int>(xml.size()), 1);
  return std::move(state.text);
}

}  // namespace

std::span<const RawCorpus> raw_corpora() {
  static const std::array<RawCorpus, 4> corpora{{
      {{"economy-watchers",
        "https://github.com/retarfi/economy-watchers-survey",
        "3a7c7194e2b19294fc4bdf7630177b1fd115f634",
        "Economy Watchers Survey (Cabinet Office of Japan; gathered by Suzuki and Sakaji)",
        "CC BY 4.0",
        {"data/current", "data/future"}},
       {"追加説明及び具体的状況の説明", "景気の先行きに対する判断理由"}},
      {{"real-persona-chat",
        "https://github.com/nu-dialogue/real-persona-chat",
        "28d0b6b3865b29cabc26c230a2db37cdf315e937",
        "RealPersonaChat (Yamashita and others, 2023)",
        "CC BY-SA 4.0",
        {"real_persona_chat/dialogues"}},
       {"text"}},
      {{"kyoto-articles",
        "https://github.com/venali/BilingualCorpus",
        "e5fcb65f2101efa7ab05ade551d97f6c5af6db7b",
        "Japanese-English Bilingual Corpus of Wikipedia's Kyoto Articles (NICT)",
        "CC BY-SA 3.0",
        {"wiki_corpus_2.01"}},
       {"j"}},
      {{"jaquad",
        "https://github.com/SkelterLabsInc/JaQuAD",
        "23f5d72cc273c49b35e2d9efe0f51757aa1770bd",
        "JaQuAD (So, Byun, Kang and Cho, 2022)",
        "CC BY-SA 3.0",
        {"data/train", "data/dev"}},
       {"context"}},
  }};
  return corpora;
}

const RawCorpus* raw_corpus_in(const std::string& folder) {
  const auto is_there = [&](const std::string& source) {
    std::error_code unreadable;
    return std::filesystem::is_directory(std::filesystem::path(folder) / source, unreadable);
  };
  for (const RawCorpus& corpus : raw_corpora()) {
    if (std::ranges::all_of(corpus.repository.sources, is_there)) return &corpus;
  }
  return nullptr;
}

void SentenceCollector::add_corpus(const RawCorpus& corpus, const std::string& folder) {
  namespace fs = std::filesystem;
  std::vector<fs::path> paths;
  for (const std::string& source : corpus.repository.sources) {
    std::copy(fs::recursive_directory_iterator(fs::path(folder) / source), {},
              std::back_inserter(paths));
  }
  std::ranges::sort(paths);
  for (const fs::path& path : paths) {
    if (path.extension() == ".json") add_lines(text_of_json(path, corpus.fields));
    if (path.extension() == ".xml") add_lines(text_of_xml(path, corpus.fields));
  }
}

void SentenceCollector::add_plain_text(const std::string& path) {
  InputFile file(path);
  for (std::string lines; file.append_lines(lines); lines.clear()) add_lines(lines);
}

std::size_t SentenceCollector::finish() {
  output_.write(pending_);
  output_.commit();
  return seen_.size();
}

void SentenceCollector::add_lines(std::string_view lines) {
  constexpr std::size_t kWorthWriting = std::size_t{1} << 20;
  while (!lines.empty()) {
    for (std::string_view line = take_line(lines); !line.empty();) {
      const std::string_view sentence = line.substr(0, text::length_of_sentence(line));
      line.remove_prefix(sentence.size());
      if (text::is_white(sentence) || !seen_.insert(stable_hash(sentence)).second) continue;
      pending_.append(sentence) += '\n';
    }
  }
  if (pending_.size() > kWorthWriting) output_.write(std::exchange(pending_, {}));
}

}  // namespace kumiko

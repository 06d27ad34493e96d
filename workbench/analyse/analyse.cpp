#include "workbench/analyse/analyse.h"

#include <fmt/core.h>

#include <optional>

#include "base/job_files.h"
#include "base/output_file.h"
#include "base/text.h"
#include "corpus_io/text/characters.h"
#include "corpus_io/whole_knp.h"
#include "engine/learn/parallel.h"
#include "models/japanese/parsing/projection.h"
#include "runtime/data/extra_tables.h"
#include "runtime/data/pipeline.h"
#include "runtime/formats/destination.h"
#include "workbench/page/evidence.h"

namespace kumiko {
namespace {

// Hands out the parts of all files, as a Source does its entries.
class TextSource {
 public:
  explicit TextSource(const AnalyseRequest& request) : request_(request) {}

  bool next(Entry& entry) {
    std::optional<text::Part> part;
    while (!reader_ || !(part = reader_->next())) {
      if (next_file_ == request_.files.size()) return false;
      const std::size_t documents_before = request_.numbers_each_file ? 0 : documents();
      reader_.emplace(InputFile(request_.files[next_file_++], request_.encoding),
                      request_.each_line, documents_before);
    }
    entry.file = next_file_ - 1;
    entry.index = parts_++;
    // Batches are cut by the size of this.
    entry.piece.text.clear();
    for (const text::Sentence& sentence : part->sentences) entry.piece.text += sentence.text;
    entry.plain_text = std::make_shared<text::Part>(std::move(*part));
    return true;
  }

  [[nodiscard]] std::size_t documents() const { return reader_ ? reader_->documents() : 0; }

 private:
  const AnalyseRequest& request_;
  std::size_t next_file_ = 0;
  std::size_t parts_ = 0;
  std::optional<text::TextReader> reader_;
};

// The models do not see the spaces around a sentence, so that these cannot change its analysis. A
// given parse counts its words' places in the whole text.
std::string_view text_to_parse(const text::Sentence& sentence) {
  return sentence.given.empty() ? text::without_margins(sentence.text) : sentence.text;
}

// Puts those spaces back as words of the first and last phrases.
Document with_margins(const AnalysedPart& analysed) {
  Document whole = parsing::start_like(analysed.parse);
  for (std::size_t index = 0; index < analysed.part.sentences.size(); ++index) {
    const std::string_view text = analysed.part.sentences[index].text;
    const std::string_view seen = text_to_parse(analysed.part.sentences[index]);
    const Sentence& sentence = analysed.parse.sentences[index];
    parsing::SentenceParse parse(analysed.parse, sentence);
    parse.add_spaces({text.begin(), seen.begin()}, {seen.end(), text.end()});
    parsing::append_sentence(parse, sentence, whole);
  }
  return whole;
}

bool has_margins(const text::Sentence& sentence) {
  return text_to_parse(sentence).size() < sentence.text.size();
}

// Each sentence is one word, until the first model has cut it.
Document uncut_document(const text::Part& part) {
  Document document;
  document.id = std::to_string(part.document);
  document.file = part.file;
  document.format = knp_format().name();
  document.first_line = part.sentences.front().line;
  for (const text::Sentence& sentence : part.sentences) {
    parsing::SentenceParse parse;
    parse.add_word(text_to_parse(sentence));
    const std::string_view id = document.keep(fmt::format("{}-{}", part.document, sentence.number));
    parsing::append_sentence(parse, {.id = id, .line = sentence.line}, document);
  }
  return document;
}

struct TextBatch {
  std::array<Record, kSteps.size()> records;
  OutputBatch output;
  std::vector<PageDocument> page;
  Messages messages;
  AnalyseSummary summary;
};

class Chain {
 public:
  Chain(const Analyser& analyser, std::size_t steps, const AnalyseRequest& request, bool has_page)
      : runs_(steps),
        with_(request.with, std::string(kUtf8)),
        with_tables_(analyser.runtime(steps - 1).model().program(), false) {
    InferenceOptions options = request.options;
    options.absolute_scores = false;
    for_each_job(runs_.size(), [&](std::size_t turn) {
      const std::size_t step = runs_.size() - 1 - turn;
      runs_[step] = std::make_unique<StepRun>(analyser.runtime(step), options);
    });
    if (!has_page) return;
    sketcher_.emplace(knp_format(), knp_format().task(), NamedValues(), false);
    witness_.emplace(analyser.runtime(kArgumentStep).model(), std::nullopt);
  }

  void work_on(const Entry& entry, const AnalyseSink& sink, TextBatch& batch) const {
    const text::Part& part = *entry.plain_text;
    const Document uncut = uncut_document(part);
    const Document* document = &uncut;
    Document with_proposals;
    std::vector<Arc> relations;
    for (std::size_t step = 0; step < runs_.size(); ++step) {
      const bool finds_heads = step == static_cast<std::size_t>(parsing::Layer::dependencies);
      if (finds_heads && !part.sentences.front().given.empty()) {
        with_proposals = parsing::with_proposed_heads(*document, part.sentences);
        document = &with_proposals;
      }
      Record& record = batch.records[step];
      batch.summary.without_answer += runs_[step]->solve(*document, record, batch.messages, [&] {
        if (step == kArgumentStep && !with_.empty())
          add_tables(entry.index, record, batch.messages);
      });
      if (step != kArgumentStep) {
        document = record.analysis.parse.get();
        continue;
      }
      const int first_own = document->sentences[part.context].phrases.begin;
      std::erase_if(record.analysis.relations,
                    [&](const Arc& relation) { return relation.source < first_own; });
      relations = record.analysis.relations;
      if (witness_) add_to_page(record, batch.page);
    }
    std::ranges::stable_sort(relations, {}, &Arc::source);
    sink.render({part, *document, relations}, batch.output.bytes);
    batch.summary.sentences += part.sentences.size() - part.context;
  }

 private:
  // The parts of a document share its id, so the tables go by number.
  void add_tables(std::size_t part, Record& record, Messages& messages) const {
    for (std::size_t i = 0; i < record.worlds().size(); ++i) {
      World& world = record.worlds()[i];
      std::string name = std::exchange(world.name, fmt::format("{}.{}", part, i));
      with_.add_to(world, with_tables_, messages);
      world.name = std::move(name);
    }
  }

  void add_to_page(Record& record, std::vector<PageDocument>& page) const {
    record.piece = {record.document().id, record.document().file, record.document().first_line};
    PageDocument& document = page.emplace_back(sketcher_->document(record));
    document.rows.push_back(witness_->row(*sketcher_, document, record));
  }

  std::vector<std::unique_ptr<StepRun>> runs_;
  ExtraTables with_;
  atoms::AtomTables with_tables_;
  std::optional<Sketcher> sketcher_;
  std::optional<Witness> witness_;
};

void append_knp(const AnalysedPart& analysed, std::string& out) {
  write_whole_knp(analysed.parse, analysed.relations, analysed.part.context, out);
}

}  // namespace

decltype(AnalyseSink::render) analysis_renderer(std::string_view name, std::string_view path) {
  if (name.empty()) name = path.ends_with(".knp") ? "knp" : path.ends_with(".jsonl") ? "jsonl" : "";
  if (!is_one_of(name, "", "text", "jsonl", "knp")) {
    throw UsageError(option("to") + " takes text, jsonl or knp");
  }
  const auto append = name == "knp" ? append_knp : name == "jsonl" ? append_jsonl : append_text;
  return [append](const AnalysedPart& analysed, std::string& out) {
    if (std::ranges::any_of(analysed.part.sentences, has_margins)) {
      append({analysed.part, with_margins(analysed), analysed.relations}, out);
    } else {
      append(analysed, out);
    }
  };
}

AnalyseSummary analyse(const Analyser& analyser, const AnalyseRequest& request,
                       const AnalyseSink& sink, const Listener& listener, Page* page) {
  if (page != nullptr) {
    if (analyser.steps() <= kArgumentStep) {
      throw UsageError("the page shows arguments, which " + option("parse-only") + " leaves out");
    }
    *page = {.systems = {{.name = "analyse"}}};
  }
  const Chain chain(analyser, analyser.steps(), request, page != nullptr);
  TextSource source(request);
  Speaker speaker(listener);
  AnalyseSummary total;
  stream<TextBatch>(
      source, listener, "analysed",
      [&](Entry& entry, TextBatch& batch) {
        request.options.solver.interruption.check();
        chain.work_on(entry, sink, batch);
        batch.output.mark(entry.file);
      },
      [&](TextBatch& batch) {
        speaker.say(batch.messages);
        std::size_t begin = 0;
        for (const auto& [file, end] : batch.output.ends) {
          sink.take(file, std::string_view(batch.output.bytes).substr(begin, end - begin));
          begin = end;
        }
        batch.output.bytes.clear();
        batch.output.ends.clear();
        if (page != nullptr) std::ranges::move(batch.page, std::back_inserter(page->documents));
        batch.page.clear();
        total.sentences += std::exchange(batch.summary.sentences, 0);
        total.without_answer += std::exchange(batch.summary.without_answer, 0);
      });
  speaker.finish();
  total.documents = source.documents();
  return total;
}

std::vector<std::string> parse_parts(const Analyser& analyser, const AnalyseRequest& request,
                                     const Listener& listener) {
  struct PartsBatch : TextBatch {
    std::vector<std::string> parts;
  };
  const Chain chain(analyser, kArgumentStep, request, false);
  const AnalyseSink sink{[](const AnalysedPart& analysed, std::string& out) {
    write_whole_knp(analysed.parse, {}, 0, out);
  }};
  TextSource source(request);
  Speaker speaker(listener);
  std::vector<std::string> parts;
  stream<PartsBatch>(
      source, listener, "parsed",
      [&](Entry& entry, PartsBatch& batch) {
        request.options.solver.interruption.check();
        chain.work_on(entry, sink, batch);
        batch.parts.push_back(std::exchange(batch.output.bytes, {}));
      },
      [&](PartsBatch& batch) {
        speaker.say(batch.messages);
        std::ranges::move(batch.parts, std::back_inserter(parts));
        batch.parts.clear();
      });
  speaker.finish();
  return parts;
}

AnalyseSummary analyse_to_file(const Analyser& analyser, const AnalyseRequest& request,
                               const std::string& path, std::string_view format,
                               const Listener& listener, Page* page) {
  const auto render = analysis_renderer(format, path);
  refuse_compressed_output(path);
  std::ranges::for_each(request.files, note_input);
  OutputFile output(path);
  const AnalyseSummary summary =
      analyse(analyser, request,
              {render, [&](std::size_t /*file*/, std::string_view bytes) { output.write(bytes); }},
              listener, page);
  output.commit();
  return summary;
}

}  // namespace kumiko

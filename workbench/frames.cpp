#include "workbench/frames.h"

#include <fmt/core.h>

#include "base/job_files.h"
#include "models/japanese/frames/dependents.h"
#include "models/japanese/frames/kyoto_xml.h"
#include "models/japanese/task.h"
#include "runtime/data/pipeline.h"
#include "runtime/formats/registry.h"

namespace kumiko {
namespace {

using frames::Counter;

// A parser's output may name no documents, and is then one document however long it is.
constexpr std::size_t kMostDocumentBytes = std::size_t{1} << 20;

void check_frames_name(const std::string& path) {
  refuse_to_overwrite(path);
  // `-o *.knp` is an easy slip, and would put the output in place of the first input.
  if (path.ends_with(".gz") || path.ends_with(".xml") || data_format_of_path(path) != nullptr) {
    throw UsageError(fmt::format("the output is plain text, so '{}' is no name for it", path));
  }
}

}  // namespace

// Opens the output first, so that a bad path costs no work.
FramesSummary write_frames(const FramesOutput& output, const std::function<void(Counter&)>& fill) {
  check_frames_name(output.path);
  frames::FramesWriter writer(output.path);
  Counter counter(static_cast<std::size_t>(output.megabytes) << 20);
  fill(counter);
  FramesSummary summary;
  std::string predicate;
  counter.drain([&](const frames::FrameLine& line) {
    writer.add(line);
    const frames::FrameKey key = *frames::FrameKey::parse(line.key);
    if (key.event == frames::Event::noun || key.event == frames::Event::labelled) return;
    (key.event == frames::Event::use ? summary.uses : summary.examples) += line.count;
    if (key.predicate != predicate) ++summary.predicates;
    predicate = key.predicate;
  });
  if (summary.examples == 0) {
    throw InputError(
        Code::bad_data,
        "no predicate in the input has an argument; text must be parsed into dependencies, "
        "as KNP and KWJA do");
  }
  writer.commit();
  return summary;
}

FramesSummary build_frames(const Data& data, bool labels, const FramesOutput& output,
                           const Listener& listener) {
  const DataFormat& given = data.format != nullptr ? *data.format : data_format_named("knp");
  if (given.task() != &japanese::task()) {
    throw UsageError(fmt::format("case frames need Japanese text, not {}", given.name()));
  }
  DocumentFormat in_parts = *find_document_format(given.name());
  // Labels may point anywhere in their document.
  if (!labels) in_parts.most_bytes = kMostDocumentBytes;
  const std::unique_ptr<DataFormat> format = make_document_format(in_parts);
  struct Batch {
    std::string keys;
    std::size_t sentences = 0;
    Messages messages;
  };
  std::size_t sentences = 0;
  FramesSummary summary = write_frames(output, [&](Counter& counter) {
    Source source(data, *format);
    Speaker speaker(listener);
    stream<Batch>(
        source, listener, "counted",
        [&](Entry& entry, Batch& batch) {
          format->parse(entry, batch.messages);
          frames::collect_keys(entry.document(), labels, batch.keys);
          if (labels) frames::append_labelled_key(entry.document(), batch.keys);
          batch.sentences += entry.document().sentences.size();
        },
        [&](Batch& batch) {
          speaker.say(batch.messages);
          counter.add_keys(batch.keys);
          batch.keys.clear();
          sentences += std::exchange(batch.sentences, 0);
        });
    speaker.finish();
  });
  summary.sentences = sentences;
  return summary;
}

FramesSummary merge_frames(const std::vector<std::string>& parts, const FramesOutput& output) {
  std::ranges::for_each(parts, note_input);
  return write_frames(output, [&](Counter& counter) {
    for (const std::string& part : parts) {
      frames::FramesReader reader(part);
      while (const std::optional<frames::FrameLine> line = reader.next()) counter.add(*line);
    }
  });
}

FramesSummary import_frames(const std::vector<std::string>& paths, const std::string& encoding,
                            int min_count, const FramesOutput& output, const Listener& listener) {
  std::ranges::for_each(paths, note_input);
  return write_frames(output, [&](Counter& counter) {
    for (const std::string& path : paths) {
      InputFile file(path, encoding);
      const frames::ImportSummary read = frames::import_kyoto_xml(file, min_count, counter);
      listener.inform(fmt::format("{}: {} frames of predicates read, {} of nouns left out",
                                  file.name(), read.frames, read.noun_frames));
    }
  });
}

std::size_t make_noun_classes(const std::string& vectors, const std::string& encoding,
                              const frames::ClusterOptions& options, const std::string& output) {
  InputFile file(vectors, encoding);
  check_frames_name(output);
  OutputFile list(output);
  const std::size_t words = frames::cluster_word_vectors(file, options, list);
  list.commit();
  return words;
}

}  // namespace kumiko

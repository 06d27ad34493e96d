#pragma once

// What `kumiko analyse` does: plain Japanese text in, and who did what to whom out.

#include <functional>
#include <string>
#include <vector>

#include "runtime/data/data_format.h"
#include "workbench/analyse/analysed_part.h"
#include "workbench/analyse/analyser.h"
#include "workbench/page/page.h"

namespace kumiko {

struct AnalyseRequest {
  std::vector<std::string> files;  // Of plain text or CoNLL-U. "-" is standard input.
  std::string encoding{kUtf8};
  bool each_line = false;          // Is a document. Otherwise a blank line ends one.
  bool numbers_each_file = false;  // Its documents from 1. Otherwise they count on.
  InferenceOptions options;
  // Files of further tables for the model of the arguments. The first world of the first part that
  // parse_parts() gives is called "0.0", its second "0.1", and so on.
  std::vector<std::string> with;
};

struct AnalyseSummary {
  std::size_t documents = 0;  // The last one's number.
  std::size_t sentences = 0;
  std::size_t without_answer = 0;  // Worlds, of any of the models.
};

struct AnalyseSink {
  // Appends what it makes of a part. It is called from several threads at once.
  std::function<void(const AnalysedPart& analysed, std::string& out)> render;
  // Gets that in input order, with the number of its file.
  std::function<void(std::size_t file, std::string_view bytes)> take;
};

// For `--to`: "text", "jsonl" or "knp". Without a name, the path's extension says. Throws
// UsageError.
[[nodiscard]] decltype(AnalyseSink::render) analysis_renderer(std::string_view name,
                                                              std::string_view path = "");

// Streams the text through all threads, in bounded memory unless there is a page to fill. Throws
// InputError and UsageError.
AnalyseSummary analyse(const Analyser& analyser, const AnalyseRequest& request,
                       const AnalyseSink& sink, const Listener& listener = {},
                       Page* page = nullptr);

// The parse of each part with its context, as KNP text, for a model outside kumiko to read.
[[nodiscard]] std::vector<std::string> parse_parts(const Analyser& analyser,
                                                   const AnalyseRequest& request,
                                                   const Listener& listener = {});

// As analyse(), into a file, or "-".
AnalyseSummary analyse_to_file(const Analyser& analyser, const AnalyseRequest& request,
                               const std::string& path, std::string_view format,
                               const Listener& listener = {}, Page* page = nullptr);

}  // namespace kumiko

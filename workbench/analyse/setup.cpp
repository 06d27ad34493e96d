#include "workbench/analyse/setup.h"

#include <fmt/core.h>

#include <filesystem>

#include "models/japanese/frames/dependents.h"
#include "models/japanese/parsing/dictionary.h"
#include "runtime/find_data.h"
#include "runtime/formats/destination.h"
#include "workbench/analyse/analyse.h"
#include "workbench/analyse/raw_text.h"
#include "workbench/analyse/train_steps.h"
#include "workbench/frames.h"

namespace kumiko {
namespace {

namespace fs = std::filesystem;

constexpr const char* kLargeFrames = "large.frames";

void tell_terms(const PublicCorpus& corpus, const Listener& listener) {
  listener.inform(fmt::format("{}\n  Terms: {}", corpus.credit, corpus.terms));
}

std::vector<const PublicCorpus*> labelled_corpora() {
  std::vector<const PublicCorpus*> corpora;
  for (const char* name : {"kwdlc", "wac"}) {
    corpora.push_back(&*std::ranges::find(public_corpora(), name, &PublicCorpus::name));
  }
  return corpora;
}

// KWDLC has the first two lists, and there id/train.id includes the dev split.
Data find_training_split(const fs::path& corpus) {
  std::error_code unreadable;
  DataRequest request{{fs::exists(corpus / "knp", unreadable) ? corpus / "knp" : corpus}, "knp"};
  for (const char* list : {"id/split_for_pas/train.id", "id/train.id", "train.id"}) {
    if (request.ids.empty() && fs::exists(corpus / list, unreadable)) request.ids = corpus / list;
  }
  return find_data(request);
}

std::vector<Document> read_labelled(std::vector<std::string> folders, const fs::path& home,
                                    const Listener& listener) {
  const bool fetches = folders.empty();
  for (const PublicCorpus* corpus : fetches ? labelled_corpora() : decltype(labelled_corpora())()) {
    tell_terms(*corpus, listener);
    listener.inform(fmt::format("  Getting {}", corpus->repository));
    get_corpus(*corpus, folders.emplace_back(home / "corpora" / corpus->name));
  }
  std::vector<Document> all;
  for (const std::string& folder : folders) {
    // The published corpora have a few impossible heads, which nobody who sets up can mend.
    std::vector<Document> documents = load_documents(find_training_split(folder));
    if (documents.empty()) throw InputError({folder}, "this holds no documents", Code::no_data);
    for (const auto& [start, corpus] :
         {std::pair{"w201106-", labelled_corpora()[0]}, {"wiki", labelled_corpora()[1]}}) {
      if (!fetches && documents.front().id.starts_with(start)) tell_terms(*corpus, listener);
    }
    std::ranges::move(documents, std::back_inserter(all));
  }
  return all;
}

// Returns the number of sentences.
std::size_t collect_raw_text(const SetupRequest& request, const std::vector<std::string>& copies,
                             const fs::path& home, const std::string& path,
                             const Listener& listener) {
  SentenceCollector collector(path);
  for (const RawCorpus& corpus : raw_corpora()) {
    const auto copy = std::ranges::find(copies, &corpus, raw_corpus_in);
    if (copy == copies.end() && !request.large) continue;
    tell_terms(corpus.repository, listener);
    if (copy != copies.end()) {
      collector.add_corpus(corpus, *copy);
      continue;
    }
    listener.inform(fmt::format("  Getting {}", corpus.repository.repository));
    const TemporaryPath fetched(home / ".kumiko-");
    clone_corpus(corpus.repository, fetched.path());
    collector.add_corpus(corpus, fetched.path());
  }
  for (const std::string& text : request.texts) collector.add_plain_text(text);
  return collector.finish();
}

// The labels add the arguments that show no case, which a parse alone cannot give.
void count_large_frames(const Analyser& parser, const std::string& text,
                        std::span<const Document> labelled, const std::string& path,
                        const Listener& listener) {
  write_frames({path}, [&](frames::Counter& counter) {
    for (const Document& document : labelled) {
      std::string keys;
      frames::collect_keys(document, true, keys);
      frames::append_labelled_key(document, keys);
      counter.add_keys(keys);
    }
    analyse(parser, {.files = {text}, .each_line = true},
            {[](const AnalysedPart& analysed, std::string& keys) {
               frames::collect_keys(analysed.parse, false, keys);
             },
             [&](std::size_t /*file*/, std::string_view keys) { counter.add_keys(keys); }},
            {.progress = listener.progress});
  });
}

}  // namespace

SetupSummary set_up_japanese(const SetupRequest& request, const Listener& listener) {
  SetupSummary summary{request.folder.empty() ? default_analyser_folder() : request.folder};
  const fs::path home = summary.folder;
  parsing::require_dictionary();
  std::vector<std::string> labelled;
  std::vector<std::string> raw;
  for (const std::string& folder : request.corpora) {
    (raw_corpus_in(folder) != nullptr ? raw : labelled).push_back(folder);
  }
  make_output_folder(home);
  for (std::size_t step = 0; step < kSteps.size(); ++step) check_output(path_of_step(home, step));
  const TemporaryFolder scratch(home / ".kumiko-");
  const std::vector<Document> documents = read_labelled(labelled, home, listener);
  summary.documents = documents.size();
  for (const Document& document : documents) summary.sentences += document.sentences.size();
  const std::string text = scratch.path("text");
  summary.raw_sentences = collect_raw_text(request, raw, home, text, listener);

  StepTrainer trainer(documents, listener);
  std::vector<std::string> written;
  NamedValues options;
  {
    const Analyser parser(trainer.train_parser());
    for (std::size_t step = 0; step < parser.steps(); ++step) {
      save_model(parser.runtime(step).model(),
                 written.emplace_back(path_of_step(scratch.path(""), step)));
    }
    if (summary.raw_sentences > 0) {
      listener.inform(fmt::format("counting case frames in {} sentences", summary.raw_sentences));
      options["frames"] = written.emplace_back(scratch.path(kLargeFrames));
      count_large_frames(parser, text, documents, options["frames"], listener);
    }
  }
  save_model(trainer.train_arguments(options),
             written.emplace_back(path_of_step(scratch.path(""), kArgumentStep)));
  for (const fs::path path : written) fs::rename(path, home / path.filename());
  return summary;
}

}  // namespace kumiko

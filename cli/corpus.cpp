#include <fmt/core.h>

#include <algorithm>

#include "base/error.h"
#include "cli/console.h"
#include "cli/shared_options.h"
#include "workbench/corpora.h"

namespace kumiko::cli {
namespace {

class Corpus : public Command {
 public:
  void declare(Options& options) override {
    Option& action = options.text("ACTION", "WORD", action_, "What to do");
    action.required = true;
    action.choices = {"get", "list"};
    Option& name = options.text("CORPUS", "NAME", name_, "The corpus to get");
    for (const PublicCorpus& corpus : public_corpora()) name.choices.push_back(corpus.name);
    options.text("-o,--output", "FOLDER", folder_, "Default: the corpus's name");
    options.text("--from", "REPOSITORY", repository_, "A mirror or a local copy to clone instead");
    options.text("--commit", "HASH", commit_, "Another commit than the pinned one");
    declare_table_style(options);
  }

  int run() override {
    if (action_ == "list") {
      list();
    } else {
      get();
    }
    return 0;
  }

 private:
  void list() const {
    ReportTable table{.columns = {{"name"}, {"corpus"}, {"terms"}, {"repository"}, {"commit"}}};
    for (const PublicCorpus& corpus : public_corpora()) {
      table.rows.push_back(
          {corpus.name, corpus.credit, corpus.terms, corpus.repository, corpus.commit});
    }
    print_tables({&table, 1});
  }

  void get() const {
    if (name_.empty()) throw UsageError("name the corpus to get; 'kumiko corpus list' shows them");
    PublicCorpus corpus = *std::ranges::find(public_corpora(), name_, &PublicCorpus::name);
    if (!repository_.empty()) corpus.repository = repository_;
    if (!commit_.empty()) corpus.commit = commit_;
    const std::string& folder = folder_.empty() ? name_ : folder_;
    say(fmt::format("{}\nTerms: {}\nGetting {} at {}", corpus.credit, corpus.terms,
                    corpus.repository, corpus.commit));
    const bool fresh = get_corpus(corpus, folder);
    print(fmt::format("{} is {}in {}\n", name_, fresh ? "" : "already ", folder));
  }

  std::string action_;
  std::string name_;
  std::string folder_;
  std::string repository_;
  std::string commit_;
};

}  // namespace

std::unique_ptr<Command> make_corpus() { return std::make_unique<Corpus>(); }

}  // namespace kumiko::cli

#include "workbench/corpora.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cstring>
#include <filesystem>
#include <vector>

#include "base/error.h"
#include "base/input_file.h"
#include "base/output_file.h"
#include "base/temporary.h"

namespace kumiko {
namespace {

namespace fs = std::filesystem;

struct ExampleFile {
  std::string_view corpus;
  std::string_view name;
  std::string_view text;
};

constexpr auto kExampleFiles = std::to_array<ExampleFile>({
#include "example_files.inc"
});

// In a converted corpus, this has the credit and the terms, and the commit in its last line.
constexpr const char* kSourceNote = "SOURCE";

// No shell sees the arguments. What the program says becomes the message if it fails.
void run_program(std::vector<std::string> arguments, std::string_view aim,
                 const std::string& repository) {
  std::vector<char*> argv;
  argv.reserve(arguments.size() + 1);
  for (std::string& argument : arguments) argv.push_back(argument.data());
  argv.push_back(nullptr);

  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0)
    throw InputError({repository}, std::strerror(errno), Code::cannot_read);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDERR_FILENO);
  pid_t child = 0;
  const int error = posix_spawnp(&child, argv[0], &actions, nullptr, argv.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);

  std::string said;
  std::array<char, 4096> block{};
  for (ssize_t size = 0; (size = read(ends[0], block.data(), block.size())) > 0;) {
    said.append(block.data(), size);
  }
  close(ends[0]);
  if (error != 0) {
    throw InputError({repository}, fmt::format("cannot run {}: {}", argv[0], std::strerror(error)),
                     Code::cannot_read);
  }
  int status = 0;
  if (waitpid(child, &status, 0) == child && status == 0) return;
  throw InputError({repository},
                   fmt::format("{} could not {} the corpus:\n{}", argv[0], aim,
                               said.substr(0, said.find_last_not_of('\n') + 1)),
                   Code::cannot_read);
}

void make_example(const PublicCorpus& corpus, const fs::path& source, const fs::path& folder) {
  fs::create_directory(folder);
  for (const ExampleFile& file : kExampleFiles) {
    if (file.corpus == corpus.name) write_file(folder / file.name, file.text);
  }
  // -I keeps the current folder and the environment from supplying modules.
  const fs::path script = folder / fmt::format("convert_{}.py", corpus.name);
  run_program({"python3", "-I", script, source, folder}, "convert", corpus.repository);
  fs::remove(script);
  write_file(
      folder / kSourceNote,
      fmt::format("{}\nTerms: {}\n\nThe repository's licence:\n\n{}\n\nConverted from {} at\n{}\n",
                  corpus.credit, corpus.terms, read_text(source / "LICENSE"), corpus.repository,
                  corpus.commit));
}

}  // namespace

std::span<const PublicCorpus> public_corpora() {
  static const std::string kCopiedText = "MIT, which may not cover the text that it copies";
  static const std::array<PublicCorpus, 5> corpora{{
      {"kwdlc", "https://github.com/ku-nlp/KWDLC", "c6ae49d29eca4e1134c6676d682adf5ed6a25f5a",
       "Kyoto University Web Document Leads Corpus (Hangyo, Kawahara and Kurohashi, 2012)",
       "released for research; no licence stated"},
      {"wac", "https://github.com/ku-nlp/WikipediaAnnotatedCorpus",
       "7d87af5ebb4ddb5aca5b6b99f00d66cfa239c570", "Wikipedia Annotated Corpus (Kyoto University)",
       "CC BY-SA 4.0"},
      {"citations",
       "https://github.com/timvieira/crf",
       "af9dd46df11c5c92e7ddd4bbbbe25c5f5cd174d3",
       "Cora's tagged references (McCallum, Nigam, Rennie and Seymore, 2000)",
       kCopiedText,
       {"LICENSE", "data/tagged_references.txt"}},
      {"conll04",
       "https://github.com/bekou/multihead_joint_entity_relation_extraction",
       "7f40a0f7c1892821591358518c542139e88f693e",
       "CoNLL04 entities and relations (Roth and Yih, 2004)",
       kCopiedText,
       {"LICENSE", "data/CoNLL04/*.txt"}},
      {"cora",
       "https://github.com/kimiyoung/planetoid",
       "af6abf468a772cc055bec88c52e4d6f51b7c37e3",
       "The Cora graph (Sen and others, 2008), as split by Yang and others (2016)",
       kCopiedText,
       {"LICENSE", "data/ind.cora.*"}},
  }};
  return corpora;
}

void clone_corpus(const PublicCorpus& corpus, const fs::path& folder) {
  const auto git = [&](std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {"git", "--git-dir=" + (folder / ".git").native()});
    run_program(std::move(arguments), "get", corpus.repository);
  };
  const std::string work_tree = "--work-tree=" + folder.native();
  fs::create_directories(folder);
  git({"-c", "core.bare=false", "init", "--quiet"});
  if (corpus.sources.empty()) {
    git({"fetch", "--quiet", "--depth=1", "--", corpus.repository, corpus.commit});
    git({work_tree, "checkout", "--quiet", "--detach", "FETCH_HEAD"});
    return;
  }
  // With the filter, only the files that are checked out are downloaded. The checkout runs in the
  // folder, from where a relative path would not lead to the repository.
  std::error_code not_a_path;
  const bool is_local = fs::exists(corpus.repository, not_a_path);
  git({"remote", "add", "--", "origin",
       is_local ? fs::absolute(corpus.repository).native() : corpus.repository});
  git({"fetch", "--quiet", "--depth=1", "--filter=blob:none", "--", "origin", corpus.commit});
  std::vector<std::string> checkout{
      work_tree, "-c", "core.symlinks=false", "checkout", "--quiet", "FETCH_HEAD", "--"};
  for (const std::string& source : corpus.sources) checkout.push_back(":/" + source);
  git(checkout);
}

bool get_corpus(const PublicCorpus& corpus, const std::string& folder) {
  const fs::path target = (fs::absolute(folder) / "").lexically_normal().parent_path();
  const fs::path record = target / (corpus.sources.empty() ? ".git/HEAD" : kSourceNote);
  if (fs::exists(record) && ('\n' + read_text(record)).ends_with('\n' + corpus.commit + '\n')) {
    return false;
  }
  if (fs::exists(target) && !(fs::is_directory(target) && fs::is_empty(target))) {
    throw InputError({folder}, "this exists and holds something else; name a new folder with -o");
  }
  const TemporaryPath partial(target.parent_path() / ".kumiko-");
  const fs::path source = fs::path(partial.path()) / "source";
  const fs::path example = fs::path(partial.path()) / "example";
  clone_corpus(corpus, source);
  if (!corpus.sources.empty()) make_example(corpus, source, example);
  fs::rename(corpus.sources.empty() ? source : example, target);
  return true;
}

}  // namespace kumiko

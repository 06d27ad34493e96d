// Cuts files into statements, follows their includes, and gathers the constants of the formulas.

#include <filesystem>
#include <utility>

#include "base/text.h"
#include "formulas/alchemy/statement_reader.h"
#include "formulas/diagnostics.h"
#include "formulas/program_limits.h"
#include "formulas/read_source.h"

namespace kumiko::mln {
namespace {

namespace fs = std::filesystem;

bool is_connective(const Lexeme& lexeme) {
  return is_one_of(lexeme.text, "^", "=>", "<=>", ",", "&&", "||", ":-", ":=");
}

// Whether a statement goes on over a line break, to a line that starts with these two lexemes.
bool continues(std::span<const Lexeme> statement, const Lexeme& next, const Lexeme& after) {
  const Lexeme& last = statement.back();
  if (is_connective(last) || is_one_of(last.text, "(", "[", "{", "=")) return true;
  if (is_connective(next) || is_one_of(next.text, ")", "]", "}")) return true;
  if (last.text == "v")
    return statement.size() > 1 && !is_one_of(statement.end()[-2].text, "=", "!=");
  return next.text == "v" && after.location.begin != next.location.end && after.text != "=";
}

class FileReader {
 public:
  FileReader(Mln& model, pml::Diagnostics& errors)
      : files_(model.sources.files), statements_(model), errors_(errors) {
    files_.reserve(kMaxSourceFiles);  // Nodes point into the files, which must stay put.
  }

  void read_file(const std::string& path) {
    SourceFile file = read_source(path, kMaxModelBytes);
    if (file.text.size() > kMaxModelBytes) {
      throw InputError({file.name},
                       fmt::format("a .mln file may hold at most {} MiB", kMaxModelBytes >> 20));
    }
    if (std::ranges::count(files_, file.text, &SourceFile::text) > 0) return;
    if (files_.size() == kMaxSourceFiles) {
      throw InputError({file.name},
                       fmt::format("a model may have at most {} files", kMaxSourceFiles));
    }
    files_.push_back(std::move(file));
    read_text(files_.size() - 1);
  }

 private:
  void read_text(std::uint32_t file) {
    Lexer lexer(files_[file].text, file, /*has_formulas=*/true);
    std::vector<Lexeme> statement;
    Lexeme next = lexer.next();
    Lexeme after = lexer.next();
    while (next.kind != Lexeme::Kind::end && errors_.size() <= kMaxReportedErrors) {
      statement.push_back(std::exchange(next, std::exchange(after, lexer.next())));
      const bool ends = next.starts_line && !continues(statement, next, after);
      if (!ends && next.kind != Lexeme::Kind::end) continue;
      const std::uint32_t end = statement.back().location.end;
      statement.push_back({.location = {file, end, end}});
      read_statement(statement);
      statement.clear();
    }
  }

  void read_statement(std::span<Lexeme> statement) {
    try {
      if (statement[0].text == "#") return include(statement);
      statements_.read(statement);
    } catch (const Fault& fault) {
      errors_.add(fault.location, "{}", fault.message);
    }
  }

  // Alchemy looks in the working directory. The including file's own is the second choice.
  void include(std::span<const Lexeme> statement) {
    if (statement.size() != 4 || statement[1].text != "include" ||
        statement[2].kind != Lexeme::Kind::string) {
      fail(statement[0].location, "expected #include \"FILE\"; a comment starts with '//'");
    }
    const Location place = statement[2].location;
    const fs::path name = pml::unquoted(statement[2].text);
    if (name.extension() == ".cpp") {
      fail(place, "linked-in C++ is not supported; give its functions' values as evidence");
    }
    for (const fs::path& path :
         {"." / name, fs::path(files_[place.file].name).parent_path() / name}) {
      std::error_code ignored;
      if (!fs::is_regular_file(path, ignored)) continue;
      if (included_.insert(fs::canonical(path, ignored)).second) read_file(path);
      return;
    }
    fail(place, "there is no such file, in the working directory or beside this one");
  }

  std::vector<SourceFile>& files_;
  StatementReader statements_;
  pml::Diagnostics& errors_;
  std::set<fs::path> included_;
};

Dialect dialect_of(const Mln& model) {
  const auto is_count = [](const Sentence& sentence) { return sentence.count.has_value(); };
  if (std::ranges::any_of(model.sentences, is_count)) return Dialect::rockit;
  return std::ranges::any_of(model.declarations, &Declaration::starred) ? Dialect::tuffy
                                                                        : Dialect::alchemy;
}

void add_constants(const Node& node, Mln& model) {
  if (node.kind != Node::Kind::call) return;
  const std::optional<PredicateId> id = model.find(node.text);
  if (!id || model.declarations[*id].arity() != node.children.size()) return;
  for (std::size_t i = 0; i < node.children.size(); ++i) {
    if (!model.is_constant(node.children[i])) continue;
    model.domains[model.declarations[*id].types[i]].add(node.children[i].text);
  }
}

}  // namespace

Mln read_mln(const std::vector<std::string>& paths, std::optional<Dialect> dialect) {
  Mln model;
  pml::Diagnostics errors(model.sources);
  FileReader reader(model, errors);
  for (const std::string& path : paths) reader.read_file(path);
  errors.throw_if_any();
  model.dialect = dialect.value_or(dialect_of(model));
  for (const Sentence& sentence : model.sentences) {
    sentence.formula.walk([&](const Node& node) { add_constants(node, model); });
  }
  return model;
}

}  // namespace kumiko::mln

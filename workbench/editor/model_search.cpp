#include "workbench/editor/model_search.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>
#include <sstream>

#include "formulas/program_limits.h"
#include "formulas/read_source.h"
#include "models/shipped.h"
#include "workbench/editor/outline.h"

namespace kumiko::editor {
namespace {

namespace fs = std::filesystem;

// docs/limits.md states the same figures.
constexpr std::size_t kMostFolderEntries = 5000;
constexpr std::size_t kMostModelsTried = 4;

// The nearest first.
std::vector<fs::path> formula_files_near(const fs::path& folder) {
  std::vector<fs::path> folders{folder};
  if (folder.has_relative_path()) folders.push_back(folder.parent_path());
  const std::size_t with_subfolders = folders.size();
  std::vector<fs::path> files;
  std::size_t entries = 0;
  for (std::size_t i = 0; i < folders.size(); ++i) {
    std::set<fs::directory_entry> sorted;
    std::error_code unreadable;
    for (fs::directory_iterator entry(folders[i], unreadable), end;
         entry != end && ++entries <= kMostFolderEntries; entry.increment(unreadable)) {
      if (!entry->path().filename().native().starts_with('.')) sorted.insert(*entry);
    }
    for (const fs::directory_entry& entry : sorted) {
      if (entry.path().extension() == ".pml" && entry.is_regular_file(unreadable)) {
        files.push_back(entry);
      } else if (i < with_subfolders && entry.path() != folder && entry.is_directory(unreadable)) {
        folders.push_back(entry);
      }
    }
  }
  return files;
}

std::vector<fs::path> files_included_by(const fs::path& file) try {
  const std::string text = read_source(file, kMaxSourceBytes).text;
  std::vector<fs::path> included;
  for (const Location name : pml::find_includes(text, 0)) {
    const std::string quoted = text.substr(name.begin, name.end - name.begin);
    included.push_back((file.parent_path() / pml::unquoted(quoted)).lexically_normal());
  }
  return included;
} catch (const InputError&) {
  return {};  // A neighbour that is no text belongs to no model.
}

// The files that the line names, and then the file itself. Nothing if there is no such line.
std::optional<std::vector<std::string>> stated_model(const std::string& path,
                                                     std::string_view text) {
  constexpr std::string_view kStart = "// kumiko: after ";
  while (!text.empty() && !text.starts_with(kStart)) take_line(text);
  if (text.empty()) return std::nullopt;
  std::istringstream names{std::string(take_line(text).substr(kStart.size()))};
  std::vector<std::string> model;
  for (std::string name; names >> name;) {
    const fs::path file = fs::absolute(fs::path(path).parent_path() / name).lexically_normal();
    std::error_code missing;
    // Reading a pipe or a device could last for ever. With a slash after it, that fails at once.
    const bool is_special = fs::exists(file, missing) && !fs::is_regular_file(file, missing);
    model.push_back(find_shipped(name) ? name : file.native() + (is_special ? "/" : ""));
  }
  model.push_back(path);
  return model;
}

using NameSet = std::set<std::string, std::less<>>;

// The names that a file needs from elsewhere: what it calls, its constants, and what it removes.
NameSet borrowed_names(const CheckedFile& alone) {
  const std::vector<pml::Token> tokens = pml::tokenize(alone.text(), alone.file);
  NameSet names;
  for (const Tokens statement : statements_of(tokens)) {
    for (const pml::Token& token : statement.subspan(1)) {
      const bool is_weight = (&token - 1)->text == "*";
      const bool is_name = token.kind == pml::Token::Kind::name;
      if (is_name ? (is_call(token) && !is_weight) || statement[0].text == "without"
                  : is_word(token) || token.kind == pml::Token::Kind::string) {
        names.emplace(bare_text(token));
      }
    }
  }
  for (const Declaration& own : declarations_in(alone.program.sources)) {
    if (own.kind == Declaration::Kind::predicate || own.kind == Declaration::Kind::weight) {
      names.erase(std::string(own.name));
    }
  }
  return names;
}

// How many of the names a model has. 0 unless it is a whole model, and they include one of its
// hidden predicates, or it has them all.
std::size_t names_shared_with(const std::string& model, const NameSet& names) try {
  Sources sources;
  add_source_file(sources, model, find_shipped);
  NameSet shared;
  for (const SourceFile& file : sources.files) {
    for (const pml::Token& token : pml::tokenize(file.text, 0)) {
      if (names.contains(bare_text(token))) shared.emplace(bare_text(token));
    }
  }
  const auto is_needed = [&](const Declaration& one) {
    return one.keyword == "hidden" && (names.contains(one.name) || shared == names);
  };
  return std::ranges::any_of(declarations_in(sources), is_needed) ? shared.size() : 0;
} catch (const InputError&) {
  return 0;
}

// The likeliest first. A shipped model may share a name or two by chance.
std::vector<std::string> likely_bases(const CheckedFile& alone, const Neighbours& neighbours) {
  const NameSet names = borrowed_names(alone);
  std::multimap<std::size_t, std::string, std::greater<>> ranked;
  for (const std::string& sibling : neighbours.siblings) {
    if (const std::size_t shared = names_shared_with(sibling, names))
      ranked.emplace(shared, sibling);
  }
  for (const ShippedModel& model : shipped_models()) {
    const std::size_t shared = names_shared_with(std::string(model.name), names);
    if (shared > 0 && 3 * shared >= names.size()) ranked.emplace(shared, model.name);
  }
  std::vector<std::string> bases;
  for (const auto& [shared, base] : ranked) {
    if (bases.size() < kMostModelsTried) bases.push_back(base);
  }
  return bases;
}

// The model in which a file looks best is most likely the one that it is written for.
template <class Check>
std::optional<CheckedFile> best_check(const std::vector<std::string>& models, const Check& check) {
  const auto faults = [](const CheckedFile& checked) {
    return std::array{checked.count(Severity::error), checked.all_errors,
                      checked.count(Severity::warning)};
  };
  std::optional<CheckedFile> best;
  for (const std::string& model : models) {
    CheckedFile checked = check(model);
    if (checked.is_loaded && (!best || faults(checked) < faults(*best))) best = std::move(checked);
    if (best && std::ranges::max(faults(*best)) == 0) break;
  }
  return best;
}

// Which names, types and bindings another file supplies is unknown.
bool may_be_mended_elsewhere(const Finding& finding) {
  return finding.severity != Severity::error || finding.code == Code::unknown_name ||
         finding.code == Code::bad_formula || finding.code == Code::misplaced ||
         finding.code == Code::missing_table || finding.code == Code::unbound_variable;
}

void keep_own_mistakes(CheckedFile& part) {
  const auto first = std::ranges::find_if(part.findings, [](const Finding& finding) {
    return finding.severity == Severity::error && may_be_mended_elsewhere(finding);
  });
  const std::optional<Location> place =
      first != part.findings.end() ? std::optional(first->location) : std::nullopt;
  std::erase_if(part.findings, may_be_mended_elsewhere);
  if (!place) return;
  part.findings.push_back(
      {Severity::note, Code::remark,
       "nothing is hidden here, so the file is only partly checked; list what inference should "
       "decide after 'hidden:', or name the model that this adds to in a line '// kumiko: after "
       "MODEL'",
       *place});
}

}  // namespace

Neighbours find_neighbours(const std::string& path) {
  const fs::path folder = fs::path(path).parent_path();
  Neighbours found;
  std::multimap<fs::path, fs::path> includers_of;
  for (const fs::path& file : formula_files_near(folder)) {
    if (file == path) continue;
    if (file.parent_path() == folder) found.siblings.push_back(file);
    for (fs::path& included : files_included_by(file))
      includers_of.emplace(std::move(included), file);
  }
  std::vector<fs::path> reached{path};
  for (std::size_t i = 0; i < reached.size() && found.includers.size() < kMostModelsTried; ++i) {
    const auto [first, end] = includers_of.equal_range(reached[i]);
    if (first == end && i > 0) found.includers.push_back(reached[i]);
    for (auto at = first; at != end; ++at) {
      if (std::ranges::count(reached, at->second) == 0) reached.push_back(at->second);
    }
  }
  return found;
}

CheckedFile check_file(const std::string& path, const std::string& text,
                       const Neighbours& neighbours) {
  if (const auto model = stated_model(path, text)) return check_as_part(path, text, *model);
  std::optional<CheckedFile> within = best_check(neighbours.includers, [&](const std::string& top) {
    return check_as_part(path, text, {top});
  });
  const auto is_whole = [](const CheckedFile& checked) {
    return std::ranges::any_of(checked.program.predicates, [](const Predicate& predicate) {
      return predicate.kind == PredicateKind::hidden;
    });
  };
  if (within && is_whole(*within)) return std::move(*within);

  CheckedFile alone = within ? std::move(*within) : check_as_part(path, text, {path});
  // A file may list a hidden predicate of its own, and still build on a model.
  const auto is_unexplained = [](const Finding& finding) {
    return finding.severity == Severity::error && may_be_mended_elsewhere(finding);
  };
  if (!alone.is_loaded ||
      (is_whole(alone) && std::ranges::none_of(alone.findings, is_unexplained))) {
    return alone;
  }
  std::optional<CheckedFile> guessed =
      best_check(likely_bases(alone, neighbours), [&](const std::string& base) {
        CheckedFile checked = check_as_part(path, text, {base, path});
        for (Finding& finding : checked.findings) {
          if (finding.code == Code::syntax) continue;
          finding.message += fmt::format(" (read after {})", fs::path(base).filename().native());
        }
        return checked;
      });
  if (guessed && (!is_whole(alone) || guessed->all_errors < alone.all_errors)) {
    return std::move(*guessed);
  }
  if (!is_whole(alone)) keep_own_mistakes(alone);
  return alone;
}

}  // namespace kumiko::editor

#include "models/japanese/linguistic_files.h"

#include <fmt/core.h>

#include <algorithm>

#include "models/bound_facts.h"
#include "models/japanese/facts.h"
#include "models/shipped.h"

namespace kumiko::japanese {
namespace {

// The section holds one of the first two texts, to which a model of release 0.1.0 adds the third.
// Then comes the text of each file in this order. A null byte ends each.
constexpr std::string_view kFollows = "follows isPred";
constexpr std::string_view kIgnores = "ignores isPred";
constexpr std::string_view kFirstRelease = ", reads as 0.1.0";
constexpr auto kLinguisticFiles = std::to_array<std::string_view>(
    {"endings.pml", "persons.pml", "salience.pml", "voices.pml", "words.pml"});

std::string path_of(std::string_view file) {
  return fmt::format("{}japanese/{}", kShippedPrefix, file);
}

// A trained model's files are called "<MODEL>/FILE".
bool has_stored_definition(const Program& program, std::string_view name) {
  const std::optional<PredicateId> id = program.find_predicate(name);
  return std::ranges::any_of(program.defines, [&](const Stratum& stratum) {
    return std::ranges::any_of(stratum.rules, [&](const Rule& rule) {
      const std::string& file = program.sources.files[rule.location.file].name;
      return rule.predicate == id && file.starts_with('<') && contains(file, ">/");
    });
  });
}

}  // namespace

std::optional<PredicateId> find_defined(const Program& program, const DefinedName& wanted) {
  const std::optional<PredicateId> id = program.find_predicate(wanted.name);
  if (!id) return std::nullopt;
  const Predicate& found = program.predicates[*id];
  const bool has_rules = found.kind == PredicateKind::defined && found.used;
  return has_rules && has_types(found, wanted.types) ? id : std::nullopt;
}

const ResourceKind& LinguisticFiles::kind() {
  static const ResourceKind kind{.name = "linguistics",
                                 .counted = false,
                                 .make = [](const ResourceInput&) { return shipped().bytes(); },
                                 .load = load};
  return kind;
}

LinguisticFiles LinguisticFiles::shipped() {
  LinguisticFiles shipped;
  for (const std::string_view file : kLinguisticFiles)
    shipped.files_.push_back(*find_shipped(path_of(file)));
  return shipped;
}

void LinguisticFiles::add_to_trained(const Program& program, std::vector<TaskSection>& sections) {
  if (std::ranges::count(sections, kind().name, &TaskSection::name) > 0) return;
  LinguisticFiles files = shipped();
  files.follows_own_predicates_ = !has_stored_definition(program, "isPred");
  files.is_of_first_release_ = true;
  for (std::size_t i = 0; i < kLinguisticFiles.size(); ++i) {
    const std::string changes = path_of(fmt::format("first-release/{}", kLinguisticFiles[i]));
    if (const auto file = find_shipped(changes)) files.files_[i].text += file->text;
  }
  sections.push_back({std::string(kind().name), kind().version(), files.bytes()});
}

std::string LinguisticFiles::bytes() const {
  std::string bytes(follows_own_predicates_ ? kFollows : kIgnores);
  if (is_of_first_release_) bytes += kFirstRelease;
  bytes += '\0';
  for (const SourceFile& file : files_) bytes.append(file.text) += '\0';
  return bytes;
}

std::unique_ptr<Resource> LinguisticFiles::load(std::string_view bytes) {
  std::string_view first = take_until(bytes, '\0');
  auto loaded = std::make_unique<LinguisticFiles>();
  loaded->is_of_first_release_ = first.ends_with(kFirstRelease);
  if (loaded->is_of_first_release_) first.remove_suffix(kFirstRelease.size());
  if (!is_one_of(first, kFollows, kIgnores)) return nullptr;
  loaded->follows_own_predicates_ = first == kFollows;
  for (const std::string_view file : kLinguisticFiles) {
    loaded->files_.push_back({path_of(file), std::string(take_until(bytes, '\0'))});
  }
  return bytes.empty() ? std::move(loaded) : nullptr;
}

std::unique_ptr<Definitions> LinguisticFiles::define(std::span<const DefinedName> wanted) const {
  Sources sources;
  for (std::size_t i = 0; i < kLinguisticFiles.size(); ++i) {
    if (std::ranges::count(wanted, kLinguisticFiles[i], &DefinedName::file) == 0) continue;
    sources.roots.push_back(sources.files.size());
    sources.files.push_back(files_[i]);
  }
  // No resource is loaded for these files, and they see no label.
  CompileOptions options;
  for (const Fact& fact : all_facts()) {
    if (fact.needs != nullptr || fact.kind != PredicateKind::observed) continue;
    options.supplied.push_back({std::string(fact.name), split_types(fact.types)});
  }
  for (const DefinedName& one : wanted) options.read_by_task.emplace_back(one.name);
  Program program = compile(std::move(sources), options).checked();
  std::vector<PredicateId> ids;
  for (const DefinedName& one : wanted) {
    const std::optional<PredicateId> id = find_defined(program, one);
    if (!id) {
      throw InputError(Code::damaged_file,
                       fmt::format("the trained model is damaged: its {} does not define '{}'",
                                   one.file, one.name));
    }
    ids.push_back(*id);
  }
  return std::make_unique<Definitions>(std::move(program), ids, nullptr);
}

}  // namespace kumiko::japanese

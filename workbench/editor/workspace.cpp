#include "workbench/editor/workspace.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <utility>

#include "base/memory_files.h"
#include "base/output_file.h"
#include "base/text.h"
#include "workbench/threads.h"

namespace kumiko::editor {
namespace {

// Shipped files, and those that a trained model holds, have names such as <shipped>/pas/local.pml.
bool is_built_in(const SourceFile& file) {
  return file.name.starts_with('<') && file.name.find(">/") != std::string::npos;
}

std::string path_of_copy(const std::string& folder, std::string name) {
  std::erase_if(name, [](char byte) { return byte == '<' || byte == '>'; });
  return std::filesystem::path(folder + '/' + name).lexically_normal();
}

}  // namespace

void Workspace::set_text(const std::string& uri, std::string text) {
  const auto [place, is_new] = buffers_.try_emplace(uri);
  Buffer& buffer = place->second;
  if (is_new) buffer.path = path_of_uri(uri).value_or(fmt::format("<untitled {}>", ++untitled_));
  // The compiler would drop this mark, but the editor counts a column for it.
  if (text.starts_with(kByteOrderMark)) text.replace(0, kByteOrderMark.size(), " ");
  buffer.text = std::move(text);
  for (auto& [other_uri, other] : buffers_) {
    const bool reads_it = other.checked && (!other.checked->is_loaded ||
                                            std::ranges::count(other.checked->program.sources.files,
                                                               buffer.path, &SourceFile::name) > 0);
    if (reads_it) forget(other_uri, other);
  }
  forget(uri, buffer);
}

void Workspace::close(const std::string& uri) {
  buffers_.erase(uri);
  std::erase(changed_, uri);
  look_again();
}

void Workspace::look_again() {
  for (auto& [uri, buffer] : buffers_) {
    buffer.neighbours.reset();
    forget(uri, buffer);
  }
}

void Workspace::forget(const std::string& uri, Buffer& buffer) {
  buffer.checked.reset();
  std::erase(changed_, uri);
  changed_.insert(changed_.begin(), uri);
}

std::vector<std::string> Workspace::take_changed() { return std::exchange(changed_, {}); }

const CheckedFile& Workspace::checked(const std::string& uri) {
  Buffer& buffer = buffers_.at(uri);
  if (buffer.checked) return *buffer.checked;
  MemoryFiles open_files;
  for (const auto& [other_uri, other] : buffers_) {
    open_files[other.path] = std::make_shared<MemoryFile>("", other.text);
  }
  open_files[buffer.path] = std::make_shared<MemoryFile>("", buffer.text);
  run_job(1, [&] {
    hold_for_job(open_files);
    if (!buffer.neighbours) {
      buffer.neighbours =
          buffer.path.starts_with('/') ? find_neighbours(buffer.path) : Neighbours();
    }
    buffer.checked = check_file(buffer.path, buffer.text, *buffer.neighbours);
  });
  // Nobody can mend a copy of a built-in file.
  if (!cache_.empty() && buffer.path.starts_with(cache_ + '/')) buffer.checked->findings.clear();
  return *buffer.checked;
}

const std::vector<std::string>& Workspace::siblings(const std::string& uri) {
  std::ignore = checked(uri);
  return buffers_.at(uri).neighbours->siblings;
}

std::vector<FileRange> Workspace::definitions(const std::string& uri, const Meaning& meaning) {
  const CheckedFile& file = checked(uri);
  const std::vector<SourceFile>& files = file.program.sources.files;
  std::vector<FileRange> ranges;
  const auto add = [&](const SourceFile& source, const std::string& path, Location location) {
    ranges.push_back({uri_of(path), cursor_at(source.text, location.begin),
                      cursor_at(source.text, location.end)});
  };
  std::string copies;
  for (const Location location : meaning.definitions) {
    if (location.file >= files.size()) continue;
    const SourceFile& source = files[location.file];
    const bool needs_copy = location.file != file.file && is_built_in(source);
    if (needs_copy && copies.empty()) copies = copy_out(files);
    add(source, needs_copy ? path_of_copy(copies, source.name) : source.name, location);
    if (location.file == file.file) ranges.back().uri = uri;
  }
  if (!ranges.empty() || !meaning.is_from_task) return ranges;
  const SourceFile list{fmt::format("<facts>/{}.pml", file.task->name()),
                        list_facts_of(*file.task)};
  const std::string start = "\npredicate ";
  Location name;
  name.begin = list.text.find(start + meaning.name + ':') + start.size();
  name.end = name.begin + meaning.name.size();
  add(list, path_of_copy(copy_out({list}), list.name), name);
  return ranges;
}

// An editor may not recognise one of its files in another spelling.
std::string Workspace::uri_of(const std::string& path) const {
  for (const auto& [uri, buffer] : buffers_) {
    if (buffer.path == path) return uri;
  }
  return uri_of_path(std::filesystem::absolute(path).native());
}

// The folder is named after what it holds, so a copy never has to be replaced.
std::string Workspace::copy_out(const std::vector<SourceFile>& files) const {
  namespace fs = std::filesystem;
  if (cache_.empty()) {
    throw InputError(Code::cannot_write,
                     "set HOME or XDG_CACHE_HOME, for copies of built-in files");
  }
  std::string contents;
  for (const SourceFile& file : files) contents += is_built_in(file) ? file.name + file.text : "";
  std::string folder = fmt::format("{}/{:016x}", cache_, std::hash<std::string>()(contents));
  for (const SourceFile& file : files) {
    const fs::path path = path_of_copy(folder, file.name);
    std::error_code shown_by_writing;
    if (!is_built_in(file) || fs::exists(path, shown_by_writing)) continue;
    refuse_to_leave(folder, path);
    fs::create_directories(path.parent_path(), shown_by_writing);
    write_file(path, file.text);
    fs::permissions(path, fs::perms::owner_write | fs::perms::group_write | fs::perms::others_write,
                    fs::perm_options::remove, shown_by_writing);
  }
  return folder;
}

std::string default_cache_folder() {
  for (const auto& [variable, below] : {std::pair{"XDG_CACHE_HOME", ""}, {"HOME", ".cache"}}) {
    const char* const home = std::getenv(variable);
    if (home == nullptr || *home != '/') continue;
    return (std::filesystem::path(home) / below / "kumiko/formulas").lexically_normal();
  }
  return "";
}

}  // namespace kumiko::editor

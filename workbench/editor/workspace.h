#pragma once

// The files that an editor has open. Their text takes the place of what is on the disk.

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "workbench/editor/addresses.h"
#include "workbench/editor/model_search.h"
#include "workbench/editor/names.h"

namespace kumiko::editor {

struct FileRange {
  std::string uri;
  Cursor begin;
  Cursor end;
};

// Files are named by URI, and are checked only when something asks for them.
class Workspace {
 public:
  // An editor can open only real files, so built-in ones are copied to `cache` when it is sent to
  // one.
  explicit Workspace(std::string cache) : cache_(std::move(cache)) {}

  // Opens the file if it is not open.
  void set_text(const std::string& uri, std::string text);
  void close(const std::string& uri);
  // Any file on the disk may have changed.
  void look_again();

  [[nodiscard]] bool is_open(const std::string& uri) const { return buffers_.contains(uri); }
  // Those whose findings may have changed since the last call. The one that was edited comes first.
  [[nodiscard]] std::vector<std::string> take_changed();

  // These three take an open file.
  [[nodiscard]] const CheckedFile& checked(const std::string& uri);
  [[nodiscard]] const std::vector<std::string>& siblings(const std::string& uri);
  // Throws InputError if a built-in file cannot be copied.
  [[nodiscard]] std::vector<FileRange> definitions(const std::string& uri, const Meaning& meaning);

 private:
  struct Buffer {
    std::string path;  // A name in angle brackets if it is no file.
    std::string text;
    std::optional<Neighbours> neighbours;
    std::optional<CheckedFile> checked;
  };

  void forget(const std::string& uri, Buffer& buffer);
  [[nodiscard]] std::string uri_of(const std::string& path) const;
  // Returns the folder that then holds them, under their names less the angle brackets.
  [[nodiscard]] std::string copy_out(const std::vector<SourceFile>& files) const;

  std::string cache_;
  std::map<std::string, Buffer> buffers_;
  std::vector<std::string> changed_;
  std::size_t untitled_ = 0;
};

// $XDG_CACHE_HOME/kumiko/formulas, or its like in the home folder. Empty if there is neither.
[[nodiscard]] std::string default_cache_folder();

}  // namespace kumiko::editor

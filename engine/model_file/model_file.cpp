#include "engine/model_file/model_file.h"

#include <fmt/core.h>

#include <deque>

#include "engine/model_file/bytes.h"
#include "engine/model_file/sections.h"

namespace kumiko {
namespace {

using model_file::Reader;
using model_file::Section;
using model_file::Writer;

constexpr std::string_view kTaskPrefix = "task/";

std::string_view without_folders(std::string_view path) { return path.substr(path.rfind('/') + 1); }

void write_indexes(const std::vector<std::uint32_t>& indexes, Writer& out) {
  out.number(indexes.size());
  for (const std::uint32_t index : indexes) out.number(index);
}

std::vector<std::uint32_t> read_indexes(Reader& in, std::size_t limit) {
  std::vector<std::uint32_t> indexes(in.count());
  for (std::uint32_t& index : indexes) index = in.number_below(limit);
  return indexes;
}

std::string store_sources(const Sources& sources) {
  Writer out;
  out.number(sources.files.size());
  for (const SourceFile& file : sources.files) {
    out.text(file.name.starts_with(kShippedPrefix) ? file.name : without_folders(file.name));
    out.text(file.text);
    write_indexes(file.includes, out);
  }
  write_indexes(sources.roots, out);
  return std::move(out.bytes);
}

Sources read_sources(Reader in, std::string_view model_name) {
  Sources sources;
  sources.files.resize(in.count());
  for (SourceFile& file : sources.files) {
    file.name = in.text();
    if (!file.name.starts_with(kShippedPrefix)) {
      file.name = fmt::format("<{}>/{}", without_folders(model_name), file.name);
    }
    file.text = in.text();
    file.includes = read_indexes(in, sources.files.size());
  }
  sources.roots = read_indexes(in, sources.files.size());
  return sources;
}

std::string store_settings(const ModelRecord& record) {
  Writer out;
  const auto add = [&](std::string_view key, std::string_view value) {
    out.text(key);
    out.text(value);
  };
  if (!record.task.empty()) add("task", record.task);
  for (const std::string& name : record.given) add("given", name);
  for (const std::string& name : record.without) add("without", name);
  return std::move(out.bytes);
}

void read_settings(Reader in, const std::string& file, ModelRecord& record) {
  while (in.left() > 0) {
    const std::string_view key = in.text();
    if (key == "task") {
      record.task = in.text();
    } else if (key == "given" || key == "without") {
      (key == "given" ? record.given : record.without).emplace_back(in.text());
    } else {
      model_file::refuse_newer(file, fmt::format("the setting '{}'", key));
    }
  }
}

std::string store_history(const ModelRecord& record) {
  Writer out;
  for (const auto& [key, value] : record.history) {
    out.text(key);
    out.text(value);
  }
  return std::move(out.bytes);
}

void read_history(Reader in, ModelRecord& record) {
  while (in.left() > 0) {
    const std::string key(in.text());
    record.history[key] = in.text();
  }
}

std::string store_trained_on(const ModelRecord& record) {
  Writer out;
  for (const auto& [content, id] : record.trained_on) {
    out.fixed(content);
    out.fixed(id);
  }
  return std::move(out.bytes);
}

void read_trained_on(Reader in, ModelRecord& record) {
  while (in.left() > 0) {
    const std::uint64_t content = in.fixed();
    record.trained_on.emplace_back(content, in.fixed());
  }
}

}  // namespace

std::string encode_model(const Model& model, const ModelRecord& record) {
  std::deque<std::string> owned;
  const auto own = [&](std::string bytes) -> std::string_view {
    return owned.emplace_back(std::move(bytes));
  };
  std::vector<Section> sections{
      {.name = "formulas", .bytes = own(store_sources(model.program.sources))},
      {.name = "settings", .bytes = own(store_settings(record))},
      {.name = "history", .essential = false, .bytes = own(store_history(record))},
      {.name = "constants", .bytes = own(model_file::store_constants(model))},
      {.name = "globals", .bytes = own(model_file::store_globals(model))},
      {.name = "weights", .bytes = own(model_file::store_weights(model))},
  };
  if (!record.trained_on.empty()) {
    sections.push_back(
        {.name = "trained on", .essential = false, .bytes = own(store_trained_on(record))});
  }
  for (const ModelRecord::TaskData& data : record.task_data) {
    sections.push_back({own(std::string(kTaskPrefix) + data.name), data.version, true, data.bytes});
  }
  return model_file::pack(sections);
}

ModelFile::ModelFile(std::string_view bytes, std::string name) : name_(std::move(name)) {
  for (const Section& section : model_file::unpack(bytes, name_)) {
    const Reader in(section.bytes, name_);
    const std::string_view known = section.version == 1 ? section.name : "";
    if (section.name.starts_with(kTaskPrefix)) {
      record_.task_data.push_back({std::string(section.name.substr(kTaskPrefix.size())),
                                   section.version, std::string(section.bytes)});
    } else if (known == "formulas") {
      sources_ = read_sources(in, name_);
    } else if (known == "settings") {
      read_settings(in, name_, record_);
    } else if (known == "history") {
      read_history(in, record_);
    } else if (known == "trained on") {
      read_trained_on(in, record_);
    } else if (known == "constants") {
      tables_.constants = section.bytes;
    } else if (known == "globals") {
      tables_.globals = section.bytes;
    } else if (known == "weights") {
      tables_.weights = model_file::split_tables(section.bytes, name_);
    } else if (section.essential) {
      model_file::refuse_newer(
          name_, fmt::format("version {} of the section '{}'", section.version, section.name));
    }
  }
  if (sources_.roots.empty()) Reader({}, name_).refuse("it has no formulas");
}

std::vector<std::string> ModelFile::global_predicates() const {
  return model_file::table_names(tables_.globals, name_);
}

void ModelFile::restore(Model& model) { model_file::restore(std::move(tables_), name_, model); }

}  // namespace kumiko

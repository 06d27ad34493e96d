// Plain atoms as other programs keep them: CSV files, JSON Lines, and a token to a line.

#include <utility>

#include "corpus_io/tables/column_file.h"
#include "corpus_io/tables/json_lines.h"
#include "corpus_io/tables/sheet_worlds.h"
#include "runtime/data/data.h"
#include "runtime/formats/answers.h"
#include "runtime/formats/plain_format.h"
#include "runtime/formats/registry.h"

namespace kumiko {
namespace {

using ReadTables = void (*)(const DocumentPiece&, atoms::MemoryWorld&);

// The piece's text goes with the tables, since that of a parsed plain world must be .atoms text.
void parse_lines(Entry& entry, ReadTables read) {
  if (entry.tables != nullptr) return;
  const auto tables = std::make_shared<atoms::MemoryWorld>();
  read(entry.piece, *tables);
  tables->keep_source(std::exchange(entry.piece.text, {}));
  entry.tables = tables;
}

class CsvFormat : public PlainFormat {
 public:
  [[nodiscard]] std::string_view name() const override { return "csv"; }
  [[nodiscard]] std::vector<std::string_view> extensions() const override {
    return {".csv", ".tsv"};
  }
  [[nodiscard]] bool writes_only_answers() const override { return true; }

  [[nodiscard]] Splitter split_together(const Data& data) const override {
    if (has_pipe(data)) {
      throw UsageError("a CSV file is named after its predicate, so it cannot come through a pipe");
    }
    std::vector<tables::SheetFile> files;
    files.reserve(data.files.size());
    for (const DataFile& file : data.files)
      files.push_back({file.path, tables::table_name_of(file.name)});
    return [worlds = std::make_shared<const tables::SheetWorlds>(files, data.encoding),
            next = std::size_t{0}](Entry& entry) mutable {
      if (next == worlds->size()) return false;
      entry.piece = worlds->piece(next);
      entry.read_later = [worlds, next](atoms::MemoryWorld& tables) { worlds->fill(next, tables); };
      ++next;
      return true;
    };
  }
  void parse(Entry& entry, Messages& /*messages*/) const override {
    if (entry.tables != nullptr) return;
    const auto tables = std::make_shared<atoms::MemoryWorld>();
    std::exchange(entry.read_later, nullptr)(*tables);
    entry.tables = tables;
  }
};

class JsonLinesFormat : public PlainFormat {
 public:
  [[nodiscard]] std::string_view name() const override { return "jsonl"; }
  [[nodiscard]] std::vector<std::string_view> extensions() const override {
    return {".jsonl", ".ndjson"};
  }

  [[nodiscard]] Splitter split(InputFile& file) const override {
    return [lines = LineStream(file)](Entry& entry) mutable {
      return tables::next_json_world(lines, entry.piece);
    };
  }
  void parse(Entry& entry, Messages& /*messages*/) const override {
    parse_lines(entry, tables::read_json_world);
  }
  [[nodiscard]] std::unique_ptr<Codec> fit(const LoadedModel& model) const override {
    class JsonCodec : public PlainCodec {
      using PlainCodec::PlainCodec;
      void write(const Record& record, Rendering rendering, std::string& out) const override {
        if (rendering == Rendering::text) return PlainCodec::write(record, rendering, out);
        append_to_own_line(program(), record, out);
      }
    };
    return std::make_unique<JsonCodec>(model);
  }
};

class ColumnsFormat : public PlainFormat {
 public:
  [[nodiscard]] std::string_view name() const override { return "columns"; }
  [[nodiscard]] std::vector<std::string_view> extensions() const override {
    return {".columns", ".bio", ".iob", ".iob2", ".crfsuite"};
  }

  [[nodiscard]] Splitter split(InputFile& file) const override {
    return [lines = LineStream(file)](Entry& entry) mutable {
      return tables::next_column_world(lines, entry.piece);
    };
  }
  void parse(Entry& entry, Messages& /*messages*/) const override {
    parse_lines(entry, tables::read_columns);
  }
  [[nodiscard]] std::unique_ptr<Codec> fit(const LoadedModel& model) const override {
    class ColumnsCodec : public PlainCodec {
      using PlainCodec::PlainCodec;
      void write_own(const Record& record, std::string& out) const override {
        tables::write_columns(program(), record.piece, *record.tables, record.worlds()[0],
                              record.answers()[0], out);
      }
    };
    return std::make_unique<ColumnsCodec>(model);
  }
};

}  // namespace

const DataFormat& csv_format() {
  static const CsvFormat format;
  return format;
}

const DataFormat& json_lines_format() {
  static const JsonLinesFormat format;
  return format;
}

const DataFormat& columns_format() {
  static const ColumnsFormat format;
  return format;
}

}  // namespace kumiko

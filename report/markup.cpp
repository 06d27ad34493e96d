#include "report/markup.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <map>

#include "base/csv_text.h"

namespace kumiko {
namespace {

using Cell = ReportTable::Cell;
using Escape = std::string (*)(std::string_view);
using Line = std::vector<std::string>;

template <class Replace>
std::string escaped(std::string_view text, Replace&& replace) {
  std::string out;
  for (const char byte : one_line(std::string(text))) out += replace(byte);
  return out;
}

std::string markdown_text(std::string_view text) {
  return escaped(text, [](char byte) {
    const bool is_special = std::string_view("\\`*_[]<>|&~$#!").find(byte) != std::string::npos;
    return std::string(is_special ? "\\" : "") + byte;
  });
}

std::string latex_text(std::string_view text) {
  // Braces keep a row's first character from being read as an argument of the `\\` before it.
  static const std::map<char, std::string> kSpelt{{'\\', "\\textbackslash{}"},
                                                  {'^', "\\textasciicircum{}"},
                                                  {'~', "\\textasciitilde{}"},
                                                  {'<', "\\textless{}"},
                                                  {'>', "\\textgreater{}"},
                                                  {'|', "\\textbar{}"},
                                                  {'[', "{[}"},
                                                  {'*', "{*}"}};
  return escaped(text, [](char byte) {
    if (kSpelt.contains(byte)) return kSpelt.at(byte);
    const bool is_special = std::string_view("#$%&_{}").find(byte) != std::string::npos;
    return std::string(is_special ? "\\" : "") + byte;
  });
}

// The header and then the rows.
std::vector<Line> lines_of(const ReportTable& table, Escape escape) {
  std::vector<Line> lines(table.rows.size() + 1);
  for (std::size_t column = 0; column < table.columns.size(); ++column) {
    const Line cells = column_text(table, column);
    for (std::size_t i = 0; i < lines.size(); ++i) lines[i].push_back(escape(cells[i]));
  }
  return lines;
}

Line notes_of(const ReportTable& table, Escape escape) {
  Line notes;
  for (const auto& [name, value] : table.notes) notes.push_back(escape(note_text(name, value)));
  return notes;
}

Line by_alignment(const ReportTable& table, const char* left, const char* right) {
  Line line;
  for (std::size_t column = 0; column < table.columns.size(); ++column) {
    line.emplace_back(is_numeric(table, column) ? right : left);
  }
  return line;
}

std::string csv_cell(const Cell& cell) {
  if (const auto* text = std::get_if<std::string>(&cell)) return csv_text(*text);
  if (const auto* integer = std::get_if<std::int64_t>(&cell)) return std::to_string(*integer);
  if (const auto* real = std::get_if<double>(&cell)) return fmt::format("{:.10g}", *real);
  return "";
}

class CsvSheet {
 public:
  void start_row(const std::string& title) { rows_.push_back({csv_text(title)}); }

  // A table may use one name for several columns; `repeat` tells them apart.
  void set(const std::string& name, std::ptrdiff_t repeat, const Cell& cell) {
    const auto [place, is_new] = places_.try_emplace({name, repeat}, rows_[0].size());
    if (is_new) rows_[0].push_back(csv_text(name));
    rows_.back().resize(rows_[0].size());
    rows_.back()[place->second] = csv_cell(cell);
  }

  std::string text() && {
    std::string out;
    for (Line& row : rows_) {
      row.resize(rows_[0].size());
      out += fmt::format("{}\n", fmt::join(row, ","));
    }
    return out;
  }

 private:
  std::vector<Line> rows_{Line{"table"}};
  std::map<std::pair<std::string, std::ptrdiff_t>, std::size_t> places_;
};

}  // namespace

std::string to_markdown(std::span<const ReportTable> tables) {
  Line blocks;
  for (const ReportTable& table : tables) {
    if (!table.title.empty()) blocks.push_back("### " + markdown_text(table.title) + '\n');
    if (!table.notes.empty()) {
      blocks.push_back(fmt::format("- {}\n", fmt::join(notes_of(table, markdown_text), "\n- ")));
    }
    if (table.rows.empty()) continue;
    std::vector<Line> lines = lines_of(table, markdown_text);
    lines.insert(lines.begin() + 1, by_alignment(table, "---", "---:"));
    std::string& grid = blocks.emplace_back();
    for (const Line& line : lines) grid += fmt::format("| {} |\n", fmt::join(line, " | "));
  }
  return fmt::to_string(fmt::join(blocks, "\n"));
}

std::string to_latex(std::span<const ReportTable> tables) {
  std::string out;
  for (const ReportTable& table : tables) {
    out += fmt::format("{}\\begin{{table}}\n\\centering\n", out.empty() ? "" : "\n");
    if (!table.rows.empty()) {
      out += fmt::format("\\begin{{tabular}}{{{}}}\n\\hline\n",
                         fmt::join(by_alignment(table, "l", "r"), ""));
      const std::vector<Line> lines = lines_of(table, latex_text);
      for (const Line& line : lines) {
        const bool is_ruled = &line == &lines.front() || &line == &lines.back();
        out += fmt::format("{} \\\\\n{}", fmt::join(line, " & "), is_ruled ? "\\hline\n" : "");
      }
      out += "\\end{tabular}\n";
    }
    const Line notes = notes_of(table, latex_text);
    out += fmt::format("\\caption{{{}{}}}\n\\end{{table}}\n", latex_text(table.title),
                       notes.empty() ? "" : fmt::format(" ({})", fmt::join(notes, "; ")));
  }
  return out;
}

std::string to_csv(std::span<const ReportTable> tables) {
  CsvSheet sheet;
  for (const ReportTable& table : tables) {
    for (const std::vector<Cell>& row : table.rows) {
      sheet.start_row(table.title);
      std::map<std::string, std::ptrdiff_t> repeats;
      for (std::size_t i = 0; i < row.size(); ++i) {
        sheet.set(table.columns[i].name, repeats[table.columns[i].name]++, row[i]);
      }
    }
  }
  for (const ReportTable& table : tables) {
    for (const auto& [name, value] : table.notes) {
      sheet.start_row(table.title);
      sheet.set("note", 0, name);
      sheet.set("value", 0, value);
    }
  }
  return std::move(sheet).text();
}

std::string html_text(std::string_view text) {
  return escaped(text, [](char byte) {
    const bool is_special = std::string_view("&<>\"'").find(byte) != std::string::npos;
    return is_special ? fmt::format("&#{};", static_cast<int>(byte)) : std::string(1, byte);
  });
}

std::string to_html(std::span<const ReportTable> tables) {
  std::string out;
  for (const ReportTable& table : tables) {
    out += fmt::format("<details{}><summary>{}</summary>\n<p class=\"quiet\">{}</p>\n<table>\n",
                       out.empty() ? " open" : "", html_text(table.title),
                       fmt::join(notes_of(table, html_text), " · "));
    const Line classes = by_alignment(table, "", " class=\"number\"");
    std::string_view tag = "th";
    for (const Line& line : lines_of(table, html_text)) {
      out += "<tr>";
      for (std::size_t i = 0; i < line.size(); ++i) {
        out += fmt::format("<{0}{1}>{2}</{0}>", tag, classes[i], line[i]);
      }
      out += "</tr>\n";
      tag = "td";
    }
    out += "</table></details>\n";
  }
  return out;
}

}  // namespace kumiko

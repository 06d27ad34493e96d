#include "report/page/page_html.h"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "engine/world/symbols.h"
#include "report/explanations.h"
#include "report/markup.h"
#include "report/page/verdict.h"

namespace kumiko {
namespace {

using PageJson = nlohmann::json;

#include "page_files.inc"

// Inside a script element, only '<' can start anything that is not text.
std::string script_text(const PageJson& json) {
  std::string text;
  for (const char byte : json.dump(-1, ' ', false, PageJson::error_handler_t::replace)) {
    if (byte == '<') {
      text += "\\u003c";
    } else {
      text += byte;
    }
  }
  return text;
}

template <class Number>
PageJson or_null(const std::optional<Number>& number) {
  return number ? PageJson(*number) : PageJson();
}

double in_few_digits(double value) {
  constexpr double kPlaces = 1e4;
  return std::round(value * kPlaces) / kPlaces;
}

// Most of a page is marks and features, so they are arrays, and a phrase that recurs, such as
// the name of a feature, is spelt once.
class PageWriter {
 public:
  std::string data(const Page& page) {
    PageJson systems = PageJson::array();
    for (const PageSystem& system : page.systems) {
      systems.push_back({{"name", system.name},
                         {"against", or_null(system.against)},
                         {"loss", system.curve.loss},
                         {"heldOut", system.curve.held_out_f}});
    }
    std::string text = R"({"documents":[)";
    for (const PageDocument& document : page.documents) {
      text += (&document == page.documents.data() ? "\n" : ",\n") + script_text(json_of(document));
    }
    PageJson phrases = PageJson::array();
    for (std::size_t id = 0; id < phrases_.size(); ++id) phrases.push_back(phrases_[id]);
    const PageJson rest{{"hasGold", page.has_gold}, {"systems", systems}, {"phrases", phrases}};
    return text + "],\n" + script_text(rest).substr(1);
  }

 private:
  static PageJson json_of(const std::vector<Mark>& marks, std::span<const PageRow> rows) {
    PageJson all = PageJson::array();
    for (const Mark& mark : marks) {
      const auto has_evidence = [&](const PageRow& row) { return row.evidence.contains(mark.key); };
      all.push_back(PageJson::array(
          {mark.key, mark.slot, mark.label, mark.kind, or_null(mark.from), or_null(mark.to),
           mark.referent, mark.referent_number, static_cast<int>(mark.verdict), mark.text,
           std::ranges::all_of(rows, has_evidence) ? "" : mark.question}));
    }
    return all;
  }

  PageJson json_of(const PageRow& row, std::span<const PageRow> rows) {
    PageJson evidence = PageJson::array();
    for (const auto& [key, of_mark] : row.evidence) {
      PageJson& item = evidence.emplace_back(
          PageJson::array({key, of_mark.arguments, phrases_.intern(describe(of_mark.obstacle)),
                           of_mark.score ? PageJson(in_few_digits(*of_mark.score)) : PageJson()}));
      for (const auto& [name, gain] : of_mark.features) {
        item.push_back(PageJson::array({phrases_.intern(name), in_few_digits(gain)}));
      }
    }
    return {{"marks", json_of(row.marks, rows)},
            {"faults", row.faults},
            {"hasModel", row.has_model},
            {"command", row.command},
            {"evidence", std::move(evidence)}};
  }

  PageJson json_of(const PageDocument& document) {
    PageJson sentences = PageJson::array();
    for (const auto& [id, words] : document.sentences) {
      sentences.push_back({{"id", id}, {"words", words}});
    }
    PageJson rows = PageJson::array();
    for (const PageRow& row : document.rows) rows.push_back(json_of(row, document.rows));
    return {{"sentences", std::move(sentences)},
            {"gold", json_of(document.gold, document.rows)},
            {"rows", std::move(rows)}};
  }

  Symbols phrases_;
};

}  // namespace

std::string page_html(std::string_view title, std::vector<ReportTable> tables, const Page& page,
                      const std::vector<std::string>& verdicts) {
  std::ranges::for_each(tables, mark_lowest_p);
  std::string paragraphs;
  for (const std::string& verdict : verdicts) paragraphs += "<p>" + html_text(verdict) + "</p>\n";
  const std::map<std::string_view, std::string> parts{
      {"title", html_text(title)},       {"style", std::string(kPageStyle)},
      {"verdicts", paragraphs},          {"tables", to_html(tables)},
      {"data", PageWriter().data(page)}, {"script", std::string(kPageScript)}};
  // In one pass, so that what is put in is never searched for blanks.
  std::string html;
  std::string_view rest = kPageFrame;
  for (std::size_t open = 0; (open = rest.find("{{")) != std::string_view::npos;) {
    const std::size_t close = rest.find("}}", open);
    html.append(rest.substr(0, open)).append(parts.at(rest.substr(open + 2, close - open - 2)));
    rest.remove_prefix(close + 2);
  }
  return html.append(rest);
}

}  // namespace kumiko

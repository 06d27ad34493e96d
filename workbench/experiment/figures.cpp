#include "workbench/experiment/figures.h"

#include <algorithm>
#include <array>

namespace kumiko {
namespace {

constexpr int kConfidenceBands = 5;

// A measure in one of a system's sheets. The sheet is null if the system has counted no such thing.
struct Counted {
  const ScoreSheet* sheet = nullptr;
  std::size_t at = 0;

  [[nodiscard]] const Tally& tally() const { return sheet->total[at]; }
};

Counted find_measure(const std::string& name, const ScoreSheet& scores, const ScoreSheet& atoms) {
  for (const ScoreSheet* sheet : {&scores, &atoms}) {
    for (std::size_t at = 0; at < sheet->total.size(); ++at) {
      if (name_of(sheet->measures[at]) != name) continue;
      return sheet == &atoms && sheet->total[at] == Tally{} ? Counted() : Counted{sheet, at};
    }
  }
  return {};
}

const ComparedSystem* find_system(const Comparison& comparison, const std::string& name) {
  const auto found = std::ranges::find(comparison.systems, name, &ComparedSystem::name);
  return found == comparison.systems.end() ? nullptr : &*found;
}

std::map<std::string, double> published(const TableRequest& table, const std::string& system,
                                        std::size_t measure) {
  std::map<std::string, double> figures;
  const auto row = std::ranges::find(table.paper, system, &Published::name);
  if (row == table.paper.end()) return figures;
  for (const auto& [name, numbers] : row->figures) figures[name] = numbers[measure];
  return figures;
}

Figure figure_of(const TableFigures& table, const Comparison& comparison, const std::string& name,
                 std::size_t measure) {
  Figure figure{.system = name,
                .measure = table.measures[measure],
                .paper = published(table.request, name, measure)};
  const ComparedSystem* system = find_system(comparison, name);
  if (system == nullptr) return figure;
  const auto on_test = [&](const ComparedSystem& one) {
    return table.request.balanced
               ? find_measure(figure.measure, one.balanced_scores, one.balanced_atom_scores)
               : find_measure(figure.measure, one.scores, one.atom_scores);
  };
  const auto dev_f = [&](const ComparedSystem& one) {
    const Counted dev = find_measure(figure.measure, one.dev_scores, one.dev_atom_scores);
    return dev.sheet != nullptr ? std::optional(dev.tally().f()) : std::nullopt;
  };
  const Counted own = on_test(*system);
  if (own.sheet != nullptr) figure.tally = own.tally();
  figure.dev_f = dev_f(*system);
  figure.epoch = system->facts.kept_epoch;
  figure.sentences = system->facts.frame_sentences;
  if (!figure.sentences && figure.epoch && comparison.training_sentences > 0) {
    figure.sentences = comparison.training_sentences;
  }
  if (!system->against || std::ranges::count(table.request.show, "difference") == 0) return figure;

  const ComparedSystem& baseline = comparison.systems[*system->against];
  if (const Counted other = on_test(baseline); own.sheet != nullptr && other.sheet != nullptr) {
    figure.difference = paired_bootstrap(*other.sheet, *own.sheet, {&own.at, 1}).front();
  }
  if (const std::optional<double> other = dev_f(baseline); other && figure.dev_f) {
    figure.dev_difference = *figure.dev_f - *other;
  }
  const std::map<std::string, double> other = published(table.request, baseline.name, measure);
  if (figure.paper.contains("F") && other.contains("F")) {
    figure.paper["difference"] = figure.paper["F"] - other.at("F");
  }
  return figure;
}

void add_scores(const Comparison& comparison, TableFigures& table) {
  std::vector<std::string> names = table.request.systems;
  if (names.empty()) {
    for (const ComparedSystem& system : comparison.systems) names.push_back(system.name);
  }
  for (const Published& row : table.request.paper) {
    if (std::ranges::count(names, row.name) == 0) names.push_back(row.name);
  }
  for (std::size_t measure = 0; measure < table.measures.size(); ++measure) {
    std::vector<Figure>& figures = table.scores.emplace_back();
    for (const std::string& name : names)
      figures.push_back(figure_of(table, comparison, name, measure));
  }
}

void add_weights(const ComparedSystem& system, TableFigures& table) {
  for (const auto& [name, place] : table.request.weights) {
    std::map<std::string, double> paper = published(table.request, name, 0);
    const auto recorded = system.facts.weights.find(name);
    if (recorded == system.facts.weights.end()) continue;
    for (const auto& [arguments, value] : recorded->second) {
      table.weights.push_back({name, arguments, value});
      if (const auto given = paper.extract(arguments)) table.weights.back().paper = given.mapped();
    }
    for (const auto& [arguments, value] : paper)
      table.weights.push_back({name, arguments, {}, value});
  }
}

void add_confidences(const ComparedSystem& system, TableFigures& table) {
  for (const std::vector<Tally>& step : system.confidences.by_step) {
    std::vector<Tally>& tallies = table.by_confidence.emplace_back();
    for (const std::string& name : table.measures) {
      const Counted counted = find_measure(name, system.scores, {});
      tallies.push_back(counted.sheet != nullptr ? step[counted.at] : Tally());
    }
  }
  std::array<ConfidenceBand, kConfidenceBands> sums;
  for (const JudgedArgument& argument : system.confidences.arguments) {
    const int band = static_cast<int>(argument.confidence * kConfidenceBands);
    ConfidenceBand& sum = sums.at(std::min(band, kConfidenceBands - 1));
    ++sum.arguments;
    sum.mean_confidence += argument.confidence;
    sum.share_right += argument.right ? 1 : 0;
  }
  for (int band = 0; band < kConfidenceBands; ++band) {
    const ConfidenceBand& sum = sums.at(band);
    if (sum.arguments == 0) continue;
    const auto count = static_cast<double>(sum.arguments);
    table.bands.push_back({static_cast<double>(band) / kConfidenceBands, sum.arguments,
                           sum.mean_confidence / count, sum.share_right / count});
  }
}

}  // namespace

TableFigures figures_for(const TableRequest& table, const Comparison& comparison) {
  TableFigures figures{table};
  for (const PlacedName& measure : table.measures) figures.measures.push_back(measure.name);
  const ScoreSheet& first = comparison.systems[0].scores;
  if (table.measures.empty()) figures.measures = {name_of(first.measures[first.headline])};
  if (table.confidence) {
    add_confidences(*find_system(comparison, table.systems[0]), figures);
  } else if (!table.weights.empty()) {
    add_weights(*find_system(comparison, table.systems[0]), figures);
  } else {
    add_scores(comparison, figures);
  }
  return figures;
}

}  // namespace kumiko

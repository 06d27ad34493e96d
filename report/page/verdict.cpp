#include "report/page/verdict.h"

#include <fmt/core.h>

#include "runtime/model/names.h"
#include "runtime/scoring/bootstrap.h"

namespace kumiko {
namespace {

// With no resample on the other side of 0, p is just under this.
constexpr double kLowestP = 2.0 / kResamples;

std::string lowest_p_text() { return fmt::format("< {}", kLowestP); }

// Such as "F 81.20", or "F 90.10 for names".
std::string headline_text(const ScoreSheet& scores) {
  const std::string measure = name_of(scores.measures[scores.headline]);
  return fmt::format("F {:.2f}{}", 100 * scores.f(), measure == "all" ? "" : " for " + measure);
}

std::string verdict_on_pair(const ComparedSystem& system, const ComparedSystem& baseline,
                            const std::string& noun) {
  const ScoreSheet& scores = system.scores;
  const FDifference difference =
      paired_bootstrap(baseline.scores, scores, {&scores.headline, 1})[0];
  const std::string figures =
      fmt::format("{} against {:.2f}", headline_text(scores), 100 * baseline.scores.f());
  if (scores.by_document.size() == 1) {
    return fmt::format("One {} is too few to tell {} from {}: {}.", noun, system.name,
                       baseline.name, figures);
  }
  const std::string_view standing = difference.low > 0    ? "is better than"
                                    : difference.high < 0 ? "is worse than"
                                                          : "shows no clear difference from";
  return fmt::format(
      "{} {} {} on {}: {}. The difference is {:+.2f}, with a 95% interval from {:+.2f} to {:+.2f} "
      "(p {}).",
      system.name, standing, baseline.name, counted(scores.by_document.size(), noun), figures,
      100 * difference.value, 100 * difference.low, 100 * difference.high,
      difference.p < kLowestP ? lowest_p_text() : fmt::format("= {:.3f}", difference.p));
}

}  // namespace

std::string verdict_on(const std::string& system, const ScoreSheet& scores) {
  const Tally& tally = scores.total[scores.headline];
  return fmt::format(
      "{} scores {}: {:.1f}% of its answers are right, and it finds {:.1f}% of the gold "
      "ones.",
      system, headline_text(scores), 100 * tally.precision(), 100 * tally.recall());
}

std::vector<std::string> verdicts_on(const Comparison& comparison) {
  const std::vector<ComparedSystem>& systems = comparison.systems;
  std::vector<std::string> verdicts;
  for (const ComparedSystem& system : systems) {
    if (!system.against) continue;
    verdicts.push_back(verdict_on_pair(system, systems[*system.against], comparison.noun));
  }
  if (verdicts.empty()) verdicts.push_back(verdict_on(systems[0].name, systems[0].scores));
  return verdicts;
}

void mark_lowest_p(ReportTable& table) {
  for (std::vector<ReportTable::Cell>& row : table.rows) {
    for (std::size_t column = 0; column < row.size(); ++column) {
      const double* p = std::get_if<double>(&row[column]);
      if (table.columns[column].name == "p" && p != nullptr && *p < kLowestP) {
        row[column] = lowest_p_text();
      }
    }
  }
}

}  // namespace kumiko

#include "formulas/diagnostics.h"

#include <map>

#include "formulas/program_limits.h"
#include "formulas/spelling.h"

namespace kumiko::pml {

bool Diagnostics::may_search() const {
  constexpr std::size_t kMaxSearches = 10 * kMaxReportedErrors;
  return entries_.size() < kMaxReportedErrors && ++searches_ <= kMaxSearches;
}

std::string Diagnostics::place(Location location) const {
  if (!may_search()) return "another line";
  Position position = sources_.position(location);
  position.column = 0;
  return to_string(position);
}

std::string Diagnostics::suggest_among(std::string_view name,
                                       const std::vector<std::string_view>& names,
                                       std::string_view otherwise) {
  const std::string suggestion = did_you_mean(name, names);
  return suggestion.empty() ? std::string(otherwise) : suggestion;
}

std::vector<std::string> Diagnostics::reports(std::string_view severity) const {
  // A second message about one place only restates the first.
  std::map<std::pair<std::uint32_t, std::uint32_t>, const Entry*> ordered;
  std::uint32_t unplaced = 0;
  for (const Entry& entry : entries_) {
    const bool placed = entry.location.file != kNowhere.file;
    ordered.try_emplace({entry.location.file, placed ? entry.location.begin : unplaced++}, &entry);
  }
  std::vector<std::string> reports;
  for (const auto& [place, entry] : ordered) {
    if (reports.size() == kMaxReportedErrors) {
      reports.push_back(fmt::format("... and at least {} more", ordered.size() - reports.size()));
      break;
    }
    reports.push_back(sources_.report(entry->location, severity, entry->message));
  }
  return reports;
}

void Diagnostics::throw_if_any() const {
  std::string all;
  for (const std::string& report : reports("error")) all += (all.empty() ? "" : "\n") + report;
  if (!all.empty()) throw InputError(all);
}

}  // namespace kumiko::pml

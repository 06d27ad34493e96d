#include "workbench/errors/fact_matcher.h"

#include <algorithm>
#include <array>
#include <bitset>
#include <optional>

#include "formulas/program_limits.h"

namespace kumiko {

void FactMatcher::add_slot(Slot& slot, std::vector<NamedPlace> places) {
  if (places.size() > kMaxArity) places.resize(kMaxArity);
  for (std::size_t i = 0; i < places.size(); ++i) {
    by_place_.emplace(places[i].place, std::pair(subjects_.size(), i));
  }
  subjects_.push_back({&slot, std::move(places)});
}

void FactMatcher::match(const FactTable& table) {
  const std::size_t first = std::ranges::find(table.holds_place, true) - table.holds_place.begin();
  if (first == table.types.size() || table.types.size() > kMaxArity) return;
  for (std::size_t i = 0; i < table.rows.size(); ++i) {
    const Tuple row = table.rows[i];
    for (auto [at, end] = by_place_.equal_range({table.types[first], row[first]}); at != end;
         ++at) {
      Subject& subject = subjects_[at->second.first];
      std::string pattern = pattern_of(table, row, first, subject, at->second.second);
      if (!pattern.empty()) subject.facts.push_back(std::move(pattern));
    }
  }
}

std::string FactMatcher::pattern_of(const FactTable& table, Tuple row, std::size_t first,
                                    const Subject& subject, std::size_t variable) {
  std::array<const NamedPlace*, kMaxArity> variables{};  // By column.
  std::bitset<kMaxArity> is_named;                       // By variable.
  variables[first] = &subject.places[variable];
  is_named[variable] = true;
  bool has_strangers = false;
  for (std::size_t column = first + 1; column < row.size(); ++column) {
    if (!table.holds_place[column]) continue;
    // A span of one word has the same place twice, and each variable should get its turn.
    std::optional<std::size_t> found;
    for (std::size_t i = 0; i < subject.places.size(); ++i) {
      const bool fits = subject.places[i].place == Place(table.types[column], row[column]);
      if (fits && (!found || is_named[*found])) found = i;
    }
    has_strangers |= !found;
    if (!found) continue;
    variables[column] = &subject.places[*found];
    is_named[*found] = true;
  }
  if (has_strangers && is_named.count() < subject.places.size()) return "";

  std::string text = std::string(table.name) + '(';
  for (std::size_t column = 0; column < row.size(); ++column) {
    const TypeId type = table.types[column];
    const bool is_open = table.holds_place[column] || type == kDoubleType;
    text += column == 0 ? "" : ", ";
    text += variables[column] != nullptr ? variables[column]->variable
            : is_open                    ? "_"
                                         : table.spell(type, row[column]);
  }
  return text + ')';
}

void FactMatcher::finish(Symbols& names) {
  for (const Subject& subject : subjects_) {
    std::vector<std::uint32_t>& facts = subject.slot->facts;
    for (const std::string& fact : subject.facts) facts.push_back(names.intern(fact));
    std::ranges::sort(facts);
    facts.erase(std::unique(facts.begin(), facts.end()), facts.end());
  }
}

}  // namespace kumiko

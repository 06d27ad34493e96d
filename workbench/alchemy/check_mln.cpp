#include <array>

#include "workbench/alchemy/commands.h"

namespace kumiko {

ReportTable check_mln(const MlnRequest& request, const Listener& listener) {
  constexpr std::array kDialects{"alchemy", "tuffy", "rockit"};
  const MlnProblem problem(request, mln::Goal::checking, listener);
  const mln::Mln& model = problem.source();
  const auto lacks_weight = [](const mln::Sentence& one) {
    return one.is_learnable() && !one.weight;
  };
  ReportTable table{
      .title = "No mistakes",
      .columns = {{"predicate"}, {"world"}, {"listed atoms"}},
      .notes = {{"dialect", kDialects.at(static_cast<std::size_t>(model.dialect))},
                {"formulas", std::ssize(model.sentences)},
                {"without a weight", std::ranges::count_if(model.sentences, lacks_weight)}}};
  for (PredicateId id = 0; id < model.declarations.size(); ++id) {
    std::string_view world =
        problem.model().program.predicates[id].is_unknown() ? "open" : "closed";
    if (problem.translation().mirrors[id].possible) world = "partly open";
    table.rows.push_back({model.declarations[id].name, std::string(world),
                          std::ssize(problem.evidence()[0].predicates[id].rows)});
  }
  return table;
}

}  // namespace kumiko

// What explanations rest on, held against enumeration on random programs.

#include <glpk.h>

#include "engine/explain/conflict.h"
#include "engine/explain/lp_text.h"
#include "engine/solve/inference.h"
#include "tests/engine/random_programs.h"
#include "tests/engine/reference/checker.h"

namespace kumiko::reference {
namespace {

constexpr std::size_t kMostAtoms = 12;

// Calls `check(model, world, checker)` for small worlds without stages; counts where it says true.
template <class Check>
int for_random_worlds(Check&& check) {
  int worlds = 0;
  for_each_random_example(800, [&](const Example& example) {
    const Checker checker(example.model, example.worlds[0]);
    if (checker.atoms().size() > kMostAtoms || !example.model.program.stages.empty()) return;
    worlds += check(example.model, example.worlds[0], checker) ? 1 : 0;
  });
  return worlds;
}

std::optional<double> optimum_of_lp_file(const std::string& path) {
  glp_term_out(GLP_OFF);
  const std::unique_ptr<glp_prob, void (*)(glp_prob*)> problem(glp_create_prob(), glp_delete_prob);
  EXPECT_EQ(glp_read_lp(problem.get(), nullptr, path.c_str()), 0);
  glp_iocp options;
  glp_init_iocp(&options);
  options.presolve = GLP_ON;
  glp_intopt(problem.get(), &options);
  if (glp_mip_status(problem.get()) != GLP_OPT) return std::nullopt;
  return glp_mip_obj_val(problem.get());
}

TEST(Explaining, TheLpFileHasTheBestScoreAsItsOptimum) {
  const testing::ScratchFolder folder;
  const int worlds =
      for_random_worlds([&](const Model& model, const World& world, const Checker& checker) {
        const std::optional<double> optimum =
            optimum_of_lp_file(folder.write("world.lp", lp_text(model, world)));
        EXPECT_NEAR(optimum.value_or(-1e9), checker.best_score().value_or(-1e9), 1e-6);
        return true;
      });
  EXPECT_GT(worlds, 150);
}

TEST(Explaining, GroundingsAddUpToTheDifferenceBetweenTwoAnswers) {
  const int worlds = for_random_worlds([](const Model& model, const World& world,
                                          const Checker& checker) {
    const CompiledModel compiled(model, {.inspection = true});
    Inspector inspector(compiled);
    inspector.open(world);
    std::optional<double> constant;
    int answers = 0;
    checker.for_each_feasible([&](const Assignment& theirs, double score) {
      if (++answers > 8) return;
      Assignment values(inspector.atoms().exists().size());
      for (std::size_t i = 0; i < theirs.size(); ++i) {
        values[inspector.atoms().find(checker.atoms()[i].predicate, checker.atoms()[i].arguments)] =
            theirs[i];
      }
      for (FactorId id = 0; id < model.program.factors.size(); ++id) {
        if (model.program.factors[id].kind != Factor::Kind::weighted) continue;
        for (std::size_t i = 0, count = inspector.select(id); i < count; ++i) {
          score -= inspector.holds(i, values) ? inspector.score(i) : 0;
        }
      }
      EXPECT_NEAR(score, constant.value_or(score), 1e-6);
      constant = score;
    });
    return answers > 1;
  });
  EXPECT_GT(worlds, 100);
}

bool can_be_met(Inspector& inspector, const std::vector<GroundingId>& groundings) {
  std::vector<std::uint32_t> open;
  Assignment values;
  inspector.reset_network();
  for (const Fixed fixed : inspector.network().fixed) {
    if (fixed == Fixed::open) open.push_back(values.size());
    values.push_back(fixed == Fixed::as_true ? 1 : 0);
  }
  for (std::uint32_t bits = 0; bits < 1U << open.size(); ++bits) {
    for (std::size_t i = 0; i < open.size(); ++i) values[open[i]] = (bits >> i) & 1;
    if (std::ranges::all_of(groundings, [&](GroundingId grounding) {
          inspector.select(grounding.factor);
          return inspector.holds(grounding.number, values);
        })) {
      return true;
    }
  }
  return false;
}

TEST(Explaining, AConflictCannotBeMetAndNeedsAllItsGroundings) {
  const int worlds =
      for_random_worlds([](const Model& model, const World& world, const Checker& checker) {
        const CompiledModel compiled(model, {.inspection = true});
        Inspector inspector(compiled);
        inspector.open(world);
        const std::vector<GroundingId> conflict = find_conflict(inspector, {});
        EXPECT_EQ(conflict.empty(), checker.best_score().has_value());
        EXPECT_EQ(can_be_met(inspector, conflict), conflict.empty());
        for (std::size_t left_out = 0; left_out < conflict.size(); ++left_out) {
          std::vector<GroundingId> rest = conflict;
          rest.erase(rest.begin() + left_out);
          EXPECT_TRUE(can_be_met(inspector, rest));
        }
        return !conflict.empty();
      });
  EXPECT_GT(worlds, 15);
}

}  // namespace
}  // namespace kumiko::reference

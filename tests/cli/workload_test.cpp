// The reference workload, judged by a program that shares nothing with kumiko.

#include "tests/cli/shell.h"

namespace kumiko::testing {
namespace {

class Workload : public Shell {
 protected:
  void SetUp() override {
    SKIP_WITHOUT_SHARED("workload");
    ok("ln -s '" + shared_path("workload").native() + "'/* .");
  }

  void expect_optimal(const std::string& weights, const std::string& worlds) {
    // It is compiled once for all tests.
    static const ScratchFolder tools;
    const std::string oracle = "'" + tools.path("oracle") + "'";
    ok("test -x " + oracle + " || c++ -std=c++20 -O1 oracle.cpp -o " + oracle + " -lglpk");
    EXPECT_THAT(ok(oracle + " judge " + weights + " " + worlds + " out.atoms"),
                HasSubstr(": 0 break a hard formula, 0 short of the optimum"));
  }

  double role_f(const std::string& formulas) {
    ok("kumiko train " + formulas + " --data train.atoms --epochs 3 -o m.kumiko");
    ok("kumiko infer m.kumiko --data test.atoms -o out.atoms");
    return f_of(ok("kumiko eval --gold test.atoms --system out.atoms"), "role");
  }

  const std::string local = "signature.pml local.pml --global global.atoms";
  const std::string global = "signature.pml local.pml hard.pml soft.pml --global global.atoms";
};

TEST_F(Workload, EveryAnswerIsOptimalWithEitherSolver) {
  ok("cat train.atoms dev.atoms test.atoms > all.atoms");
  for (const char* solver : {"auto", "glpk"}) {
    ok("kumiko infer " + global +
       " --weights global.weights --data all.atoms -o out.atoms --solver " + solver);
    expect_optimal("global.weights", "all.atoms");
  }
}

TEST_F(Workload, AModelWithSharedArgumentsIsSolvedExactly) {
  ok("kumiko train " + global + " sharing.pml --data train.atoms --epochs 3 -o m.kumiko");
  ok("kumiko weights m.kumiko -o m.weights");
  for (const char* solver : {"auto", "glpk"}) {
    ok(std::string("kumiko infer m.kumiko --data test.atoms -o out.atoms --solver ") + solver);
    expect_optimal("m.weights", "test.atoms");
  }
}

TEST_F(Workload, TrainingReachesTheReferenceScores) {
  EXPECT_GE(role_f(global), 82.3);
  EXPECT_GE(role_f(local), 79.3);
}

TEST_F(Workload, ThreadsChangeNoByte) {
  ok("set -e; for n in 1 2 8; do kumiko train " + global +
     R"( --data dev.atoms -o $n.kumiko --threads $n
        kumiko infer 1.kumiko --data test.atoms -o $n.jsonl --threads $n
        cmp 1.kumiko $n.kumiko; cmp 1.jsonl $n.jsonl
      done)");
}

}  // namespace
}  // namespace kumiko::testing

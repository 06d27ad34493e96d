// CSV files, JSON Lines and columns: each input is read, solved, written back and scored.

#include "runtime/find_data.h"
#include "tests/fuzz/targets.h"
#include "workbench/evaluate.h"
#include "workbench/infer.h"

namespace kumiko::fuzz {
namespace {

void solve_tables(std::string_view file, std::string_view input) {
  static const LoadedModel model = model_of(R"(
      predicate word: Int x Word;  predicate size: Int x Double;  predicate tag: Int x Tag;
      hidden: tag;  columns: word, tag;  type Tag: "O", "B-X", "I-X";
      factor: if word(i,_) add [tag(i,"B-X")] * 1;
      factor: if size(i,s) add [tag(i,"O")] * s;)",
                                            "atoms");
  const Data data = find_data({{scratch_file(file, input)}});
  infer(model, {data}, {kNowhere});
  (void)evaluate(data, data, {}, {});
}

}  // namespace

std::vector<Target> table_targets() {
  return {{"csv", [](std::string_view input) { solve_tables("word.csv", input); }, "tables"},
          {"jsonl", [](std::string_view input) { solve_tables("a.jsonl", input); }, "tables"},
          {"columns", [](std::string_view input) { solve_tables("a.bio", input); }, "tables"}};
}

}  // namespace kumiko::fuzz

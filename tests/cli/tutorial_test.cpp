// Runs the commands that the tutorial shows, and compares what they print.

#include "tests/cli/shell.h"

namespace kumiko::testing {
namespace {

struct Block {
  std::string label;
  std::string text;
};

std::vector<Block> code_blocks(std::string_view page) {
  std::vector<Block> blocks;
  bool inside = false;
  while (!page.empty()) {
    const std::string_view line = take_line(page);
    if (line.starts_with("```")) {
      inside = !inside;
      if (inside) blocks.push_back({std::string(line.substr(3))});
    } else if (inside) {
      blocks.back().text.append(line).append("\n");
    }
  }
  return blocks;
}

class Tutorial : public Shell {
 protected:
  // Replays the lines that start with "$ ", and returns them with their output.
  std::string replay(std::string_view session) {
    std::string transcript;
    while (!session.empty()) {
      const std::string line(take_line(session));
      if (line.starts_with("$ "))
        transcript += line + "\n" + run("exec 2>&1\n" + line.substr(2)).out;
    }
    return transcript;
  }
};

TEST_F(Tutorial, ShowsWhatReallyHappens) {
  copy_in("examples/recipes", "");
  const std::string files = ok("cat *.pml *.atoms");
  int sessions = 0;
  for (const Block& block : code_blocks(read_text(source_path("docs/tutorial.md")))) {
    if (block.label == "console") {
      EXPECT_EQ(replay(block.text), block.text);
      ++sessions;
    } else if (block.label != "sh") {
      EXPECT_NE(files.find(block.text), std::string::npos) << block.text;
    }
  }
  EXPECT_GE(sessions, 5);
}

}  // namespace
}  // namespace kumiko::testing

// Runs the commands that the tutorial shows, and compares what they print.

#include "base/output_file.h"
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
  const std::string path = source_path("docs/tutorial.md");
  std::string page = read_text(path);
  int sessions = 0;
  for (const Block& block : code_blocks(page)) {
    if (block.label == "console") {
      const std::string transcript = replay(block.text);
      EXPECT_EQ(transcript, block.text) << "KUMIKO_REWRITE_TUTORIAL=1 updates the page";
      page.replace(page.find(block.text), block.text.size(), transcript);
      ++sessions;
    } else if (block.label != "sh") {
      EXPECT_NE(files.find(block.text), std::string::npos) << block.text;
    }
  }
  EXPECT_GE(sessions, 5);
  if (std::getenv("KUMIKO_REWRITE_TUTORIAL") != nullptr) write_file(path, page);
}

}  // namespace
}  // namespace kumiko::testing

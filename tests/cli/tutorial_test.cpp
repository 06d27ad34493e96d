// Runs the commands that the tutorials show, and compares what they print.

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

// Drops the figures of a table called "Seconds".
std::string without_times(std::string_view transcript) {
  std::string kept;
  bool is_timed = false;
  while (!transcript.empty()) {
    std::string line(take_line(transcript));
    is_timed = line == "Seconds" || (is_timed && !line.empty());
    std::erase_if(line, [&](char byte) {
      return is_timed && std::string_view(" 0123456789").find(byte) != std::string::npos;
    });
    kept += line + '\n';
  }
  return kept;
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

  // A `pml` block that starts with "// NAME.pml" is saved as that file. Any other block that is no
  // shell's must be found in `files`.
  void follow(std::string_view name, const std::string& files) {
    const std::string path = source_path(name);
    std::string page = read_text(path);
    int sessions = 0;
    for (const Block& block : code_blocks(page)) {
      std::string_view rest = block.text;
      const std::string_view first = take_line(rest);
      if (block.label == "console") {
        const std::string transcript = replay(block.text);
        EXPECT_EQ(without_times(transcript), without_times(block.text))
            << "KUMIKO_REWRITE_TUTORIAL=1 updates the page";
        page.replace(page.find(block.text), block.text.size(), transcript);
        ++sessions;
      } else if (first.starts_with("// ") && first.ends_with(".pml")) {
        folder.write(first.substr(first.find(' ') + 1), block.text);
      } else if (block.label != "sh") {
        EXPECT_NE(files.find(block.text), std::string::npos) << block.text;
      }
    }
    EXPECT_GE(sessions, 5);
    if (std::getenv("KUMIKO_REWRITE_TUTORIAL") != nullptr) write_file(path, page);
  }
};

TEST_F(Tutorial, ShowsWhatReallyHappens) {
  copy_in("examples/recipes", "");
  follow("docs/tutorial.md", ok("cat *.pml *.atoms"));
}

TEST_F(Tutorial, SoDoesTheFirstConstraint) {
  copy_in("examples/sample-corpus", "");
  follow("docs/first-constraint.md", "");
}

}  // namespace
}  // namespace kumiko::testing

// Signals, full disks, closed pipes, slips and other people's files, as docs/safety.md has them.

#include <fmt/core.h>

#include <csignal>

#include "tests/cli/shell.h"

namespace kumiko::testing {
namespace {

using ::testing::ContainsRegex;

// A shell's background jobs would ignore Ctrl-C.
const std::string kStart = "env --default-signal ";
const std::string kAsOnNfs = "LD_PRELOAD=" KUMIKO_BUILD_DIR "/tests/cli/libwithout_tmpfile.so ";

class Knocks : public Shell {
 protected:
  void SetUp() override {
    copy_in("examples/recipes", "");
    copy_in("examples/sample-corpus", "");
    ok("kumiko train global.pml --data train.atoms -o m.kumiko; mkdir out tmp; mkfifo pipe");
  }

  // The names and contents of all files.
  std::string snapshot() { return ok("find . | sort; find . -type f | sort | xargs cksum"); }

  // Feeds a command more than a pipe holds, so that it is at work when `then` runs.
  std::string while_reading(const std::string& command, const std::string& input,
                            const std::string& then) {
    return ok(fmt::format(R"({0}TMPDIR=tmp {1} < pipe & exec 3> pipe
                             for i in $(seq $((2000000 / $(cat {2} | wc -c)))); do echo {2}; done |
                               xargs cat >&3
                             {3}; wait $!; echo $?)",
                          kStart, command, input, then));
  }

  // Sends the signal after the second epoch, and returns the number of epochs that were saved.
  int interrupt(const std::string& training, int signal = SIGINT) {
    const std::string said = ok(fmt::format(R"({}kumiko train {} 2> pipe & exec 3< pipe
      while read -r line <&3 && [[ $line != 'epoch 2:'* ]]; do :; done
      kill -{} $!; tail -n 1 <&3; wait $!; echo status $?)",
                                            kStart, training, signal));
    EXPECT_THAT(said, HasSubstr(fmt::format("status {}", 128 + signal)));
    EXPECT_THAT(said,
                ContainsRegex("^interrupted: what [0-9]+ epochs learned is in .*interrupted"));
    return std::stoi(said.substr(said.find("what ") + 5));
  }

  const std::string training = "global.pml --data train.atoms ";
};

TEST_F(Knocks, AKillLeavesTheOldFileAndNothingElse) {
  folder.write("out/old.atoms", "old");
  const std::string before = snapshot();
  for (const int signal : {SIGKILL, SIGINT, SIGTERM, SIGHUP}) {
    for (const std::string output : {"out/old.atoms", "out/new.atoms", "out/"}) {
      EXPECT_EQ(while_reading("kumiko infer m.kumiko --data - -o " + output, "test.atoms",
                              fmt::format("kill -{} $!", signal)),
                fmt::format("{}\n", 128 + signal));
    }
  }
  EXPECT_EQ(snapshot(), before);
}

TEST_F(Knocks, WithoutNamelessFilesASignalRemovesTheTemporaryOne) {
  const std::string infer = kAsOnNfs + "kumiko infer m.kumiko -o out/a.atoms --data ";
  ok(infer + "train.atoms && " + infer + "test.atoms");
  ok("kumiko infer m.kumiko --data test.atoms | cmp - out/a.atoms");
  const std::string before = snapshot();
  EXPECT_THAT(while_reading(infer + "-", "test.atoms", "ls -A out; kill -INT $!"),
              ContainsRegex(".kumiko-[0-9a-f]+.tmp\n.*130"));
  messages(1, "ulimit -f 1; " + infer + "train.atoms");
  EXPECT_EQ(snapshot(), before);
}

TEST_F(Knocks, ASignalRemovesTheCountsThatWentToDisk) {
  std::string text;
  for (int i = 0; i < 9000; ++i) {
    text += fmt::format(
        "# S-ID:d{0}-1\n* 1D\n+ 1D\n犬{0} いぬ 犬{0} 名詞 6 普通名詞 1 * 0 * 0\nが が が 助詞 9 "
        "格助詞 1 * 0 * 0\n"
        "* -1D\n+ -1D\n寝る ねる 寝る{0} 動詞 2 * 0 母音動詞 1 基本形 2\nEOS\n",
        i);
  }
  folder.write("varied.knp", text);
  const std::string before = snapshot();
  EXPECT_THAT(while_reading("kumiko frames build - --threads 1 --memory 1 -o f.frames",
                            "varied.knp", "ls tmp; kill -TERM $!"),
              ContainsRegex("kumiko-.*143"));
  EXPECT_EQ(snapshot(), before);
}

TEST_F(Knocks, ASignalRemovesHalfACorpus) {
  folder.write("bin/git", "#!/bin/sh\necho > pipe\nexec cat pipe\n");
  ok("chmod +x bin/git");
  const std::string before = snapshot();
  EXPECT_THAT(ok("PATH=bin:$PATH kumiko corpus get wac --from . -o out/wac & read -r < pipe\n"
                 "ls -A out; kill $!; wait $!; echo $?; echo > pipe"),
              ContainsRegex(".kumiko-.*143"));
  EXPECT_EQ(snapshot(), before);
}

TEST_F(Knocks, AFullDiskLeavesOldFilesAsTheyWere) {
  folder.write("s.pml", R"(include "local.pml"; load corpus from "train.atoms"; test to "old";)");
  folder.write("m.mln", "n = {1, ..., 400}\nP(n)\nQ(n)\n1 P(+x)\n");
  folder.write("e.db", "Q(1)\n");
  ok("mkdir in; cp train.atoms in; echo old | tee old old.html old.mln out/train.atoms");
  ok("mkdir saved; echo old > saved/local-pml.kumiko");
  const std::string before = snapshot();
  for (const char* command :
       {"train global.pml --data train.atoms -o old", "weights m.kumiko -o old",
        "infer m.kumiko --data train.atoms -o old", "infer m.kumiko --data in -o out",
        "infer m.kumiko --data test.atoms -o /dev/null --html old.html",
        "atoms m.kumiko --data train.atoms -o old", "frames build knp -o old", "run s.pml",
        "eval --gold test.atoms --system test.atoms --html old.html",
        "explain m.kumiko --data train.atoms --world train-1 --lp old",
        "compare local.pml --data train.atoms --test test.atoms --save saved",
        "infer m.mln --data e.db --query P -o old",
        "train m.mln --data e.db --query P -o old.mln"}) {
    EXPECT_THAT(
        messages(1, fmt::format("(ulimit -f 1; TMPDIR=tmp kumiko {}) 2>&1 | cat >&2", command)),
        HasSubstr("cannot write this file: File too large"));
  }
  EXPECT_EQ(snapshot(), before);
}

TEST_F(Knocks, AFullStandardOutputFailsAndAClosedPipeEndsQuietly) {
  folder.write("s.pml", R"(include "local.pml"; load corpus from "test.atoms"; test to ram;)");
  for (const char* command :
       {"--help", "--version", "corpus list", "check m.kumiko", "weights m.kumiko", "run s.pml",
        "infer m.kumiko --data test.atoms", "atoms m.kumiko --data test.atoms", "demo",
        "audit m.kumiko --data test.atoms", "explain m.kumiko --data train.atoms --world train-1",
        "eval --gold test.atoms --system test.atoms", "compare m.kumiko --data test.atoms",
        "frames build knp -o -", "train local.pml --data train.atoms -o n.kumiko"}) {
    EXPECT_THAT(messages(1, fmt::format("kumiko {} > /dev/full", command)),
                HasSubstr("<stdout>: error: cannot write this file: No space left"));
    EXPECT_THAT(
        messages(128 + SIGPIPE, fmt::format("exec 3<> pipe 4> pipe 3<&-; kumiko {} >&4", command)),
        Not(HasSubstr("error")));
  }
}

TEST_F(Knocks, TrainingOutlivesWhoeverReadsItsMessages) {
  ok("exec 3<> pipe 4> pipe 3<&-; kumiko train " + training + "-o a.kumiko 2>&4");
  ok("kumiko train " + training +
     "-o b.kumiko 2>&-; cmp m.kumiko a.kumiko && cmp m.kumiko b.kumiko");
  folder.write("odd.atoms", ">>\n>spare\n>word\n0 salt\n>number\n");
  ok("kumiko infer m.kumiko --data odd.atoms -o o.atoms 2>&-");
  EXPECT_THAT(text_of("o.atoms"), Not(HasSubstr("note")));
}

TEST_F(Knocks, ABadOutputStopsTrainingBeforeItStarts) {
  ok("cp m.kumiko kept.kumiko; chmod a-w kept.kumiko");
  for (const std::string output : {"nowhere/m.kumiko", "out", "kept.kumiko"}) {
    EXPECT_THAT(messages(1, "kumiko train " + training + "-o " + output),
                ::testing::StartsWith(output + ": error: cannot write this file"));
  }
}

TEST_F(Knocks, AModelThatCannotBeSavedAtTheEndGoesElsewhere) {
  EXPECT_THAT(messages(1, "TMPDIR=tmp kumiko train " + training + "-o /dev/full"),
              ContainsRegex("No space left.*the trained model is in tmp/saved-by-kumiko-"));
  ok("cmp m.kumiko tmp/*/model");
}

TEST_F(Knocks, OutputMayBeANamedPipeOrAnOpenFile) {
  ok("kumiko train " + training + "-o pipe & cmp pipe m.kumiko && wait $!");
  EXPECT_THAT(ok("echo first > log; kumiko weights m.kumiko -o /dev/stdout >> log\n"
                 "kumiko weights m.kumiko -o /dev/fd/3 3>> log; cat log"),
              ContainsRegex("^first\n.*>w_word.*>w_word"));
}

TEST_F(Knocks, CtrlCSavesTheModelOfTheFinishedEpochs) {
  const std::string old = text_of("m.kumiko");
  for (const std::string options : {"", "--learner perceptron", "--dev test.atoms"}) {
    const int epochs = interrupt(training + options + " --epochs 100000 -o m.kumiko");
    ok(fmt::format("kumiko train {}{} --epochs {} -o n.kumiko", training, options, epochs));
    ok("cmp n.kumiko m.interrupted.kumiko && rm m.interrupted.kumiko");
  }
  EXPECT_TRUE(text_of("m.kumiko") == old);
}

TEST_F(Knocks, AnInterruptedModelNeverReplacesAnother) {
  folder.write("n.interrupted.kumiko", "old");
  interrupt(training + "--learner lbfgs --starts 10000 -o n.kumiko", SIGTERM);
  EXPECT_EQ(text_of("n.interrupted.kumiko"), "old");
  EXPECT_FALSE(exists("n.kumiko"));
  ok("kumiko infer n.interrupted-2.kumiko --data test.atoms");
}

TEST_F(Knocks, CtrlCSavesAnMlnModelToo) {
  folder.write("m.mln", "n = {1, ..., 6}\nP(n)\nQ(n)\n0 P(x)\n0 Q(x) => P(x)\n");
  folder.write("e.db", "P(1)\nP(2)\nQ(1)\nQ(3)\n");
  const std::string mln = "m.mln --data e.db --query P ";
  const int epochs = interrupt(mln + "--epochs 100000 -o w.mln");
  ok(fmt::format("kumiko train {} --epochs {} -o v.mln && cmp v.mln w.interrupted.mln", mln,
                 epochs));
  interrupt(mln + "--starts 10000 -o x.mln");
  ok("kumiko check x.interrupted.mln && test ! -e w.mln -a ! -e x.mln");
}

TEST_F(Knocks, ASecondCtrlCEndsAProgramThatIsStuck) {
  // Its messages go to a pipe that is full.
  EXPECT_EQ(ok(kStart + "kumiko train " + training + R"(--epochs 100000 -o n.kumiko 2> pipe &
              exec 3< pipe; while read -r line <&3 && [[ $line != epoch* ]]; do :; done
              dd if=/dev/zero of=pipe bs=1 oflag=nonblock
              while kill -INT $!; do sleep 0.05; done; wait $!; echo $?)"),
            "130\n");
}

TEST_F(Knocks, NoOutputReplacesAnInput) {
  ok(R"(set -e; kumiko weights m.kumiko -o w; echo train-1 > ids; echo '>> train-1' > with
        echo '>spare' > global; echo > part; echo 'include "part";' > more.pml
        kumiko frames build knp -o frames; echo 犬 > vectors; cp test.atoms gold
        echo 'P(t)' > m.mln; echo 'P(A)' > e.db; echo P > query; echo '#include "m.mln"' > n.mln)");
  const std::string job =
      " m.kumiko more.pml --weights w --global global --data train.atoms --ids ids --with with ";
  const std::string all = "m.kumiko more.pml part w global train.atoms ids with";
  for (const auto& [command, inputs] : std::vector<std::pair<std::string, std::string>>{
           {"train" + job + "--dev test.atoms -o", all + " test.atoms"},
           {"infer" + job + "-o", all},
           {"infer" + job + "--html", all},
           {"atoms" + job + "-o", all},
           {"explain" + job + "--lp", all},
           {"compare m.kumiko+more.pml --data train.atoms --test-ids ids --html", "part ids"},
           {"eval --format atoms --gold gold --system test.atoms --html", "gold test.atoms"},
           {"weights m.kumiko -o", "m.kumiko"},
           {"train case-frame --frames frames --data knp --ids test.id -o", "frames"},
           {"atoms case-frame --frames frames --data knp --ids test.id -o", "frames"},
           {"frames merge frames -o", "frames"},
           {"frames build knp --ids test.id -o", "test.id"},
           {"frames classes vectors -o", "vectors"},
           {"infer n.mln --data e.db --query query -o", "m.mln n.mln e.db query"}}) {
    const std::string before = snapshot();
    EXPECT_EQ(ok(fmt::format(R"(for input in {}; do
                                  {} $input alias
                                  kumiko {} alias 2>&1 | grep -c "overwrite the input '.*$input'"
                                  rm alias
                                done | sort -u)",
                             inputs, command.size() % 2 == 0 ? "ln" : "ln -s", command)),
              "1\n")
        << command;
    EXPECT_EQ(snapshot(), before) << command;
  }
  EXPECT_THAT(messages(2, "kumiko infer m.kumiko --data test.atoms >> test.atoms"),
              HasSubstr("overwrite"));
  EXPECT_THAT(messages(2, "kumiko infer m.kumiko --data test.atoms -o a --html out/../a"),
              HasSubstr("the same file"));
}

TEST_F(Knocks, LinksInAnOutputFolderCannotLeadOutOfIt) {
  ok("mkdir -p in/deep; cp test.atoms in/deep/a.atoms; echo mine > tmp/a.atoms");
  for (const char* link :
       {"ln -s ../tmp out/deep", "mkdir out/deep; ln -s ../../tmp/a.atoms out/deep",
        "mkdir out/deep; ln -s ../../tmp/new out/deep/a.atoms"}) {
    ok(std::string("rm -rf out/deep; ") + link);
    EXPECT_THAT(messages(1, "kumiko infer m.kumiko --data in -o out"), HasSubstr("leads out of"));
  }
  ok("ln -s ../tmp/a.atoms out/local-pml.kumiko");
  EXPECT_THAT(
      messages(1, "kumiko compare local.pml --data train.atoms --test test.atoms --save out"),
      HasSubstr("leads out of"));
  ok("rm -r out/deep/*; ln tmp/a.atoms out/deep; ln -s out link; kumiko infer m.kumiko --data in "
     "-o link");
  EXPECT_EQ(ok("ls -A tmp; cat tmp/a.atoms"), "a.atoms\nmine\n");
}

TEST_F(Knocks, IdsAndNamesOfSystemsNeverBecomePaths) {
  using namespace std::string_literals;
  const std::string world = "\n>word\n0 salt\n>number\n";
  folder.write("in/a.atoms", ">> ../x" + world + ">> ../x" + world + ">> a\0/b"s + world + ">> " +
                                 std::string(5000, 'n') + world);
  ok("kumiko infer m.kumiko --data in -o out/a");
  ok("kumiko compare in/../local.pml --data train.atoms --test test.atoms --save out/b");
  EXPECT_EQ(ok("find out -type f | sort"), "out/a/a.atoms\nout/b/in-local-pml.kumiko\n");
  EXPECT_FALSE(exists("x"));
}

TEST_F(Knocks, AScriptWritesOnlyInItsOwnFolderUnlessAllowed) {
  const auto script = [&](const std::string& path) {
    folder.write("out/s.pml", R"(include "../local.pml"; types to "t"; types to ")" + path + "\";");
    return "kumiko run out/s.pml";
  };
  ok("ln -s ../tmp out/link");
  for (const std::string& path : {folder.path("tmp/a"), {"../tmp/a"}, {"link/a"}, {".bashrc"}}) {
    EXPECT_THAT(messages(1, script(path)), HasSubstr("--allow-writing"));
  }
  messages(1, script(std::string("../tmp/a\0/../../out/a", 21)));
  EXPECT_THAT(run(script("s.pml")).err, HasSubstr("overwrite the input"));
  EXPECT_EQ(ok("ls -A out tmp"), "out:\nlink\ns.pml\n\ntmp:\n");
  ok(script("../tmp/a") + std::string(" --allow-writing tmp && cmp out/t tmp/a"));
}

TEST_F(Knocks, ControlCharactersDoNotReachTheTerminal) {
  folder.write("odd.atoms", ">> a\x1B[2J\n>word\n0 \"\x1B]0;x\x07\xC2\x9B\"\n>number\n");
  folder.write("ids", "\x1B[2J\n");
  EXPECT_THAT(messages(1, "kumiko infer m.kumiko --data odd.atoms --ids ids"), HasSubstr("'␛[2J'"));
  EXPECT_THAT(ok("kumiko explain m.kumiko --data odd.atoms"),
              Not(ContainsRegex("\x1B|\x07|\xC2\x9B")));
  const std::string infer = "kumiko infer m.kumiko --data odd.atoms";
  EXPECT_THAT(ok(infer), HasSubstr("\x1B]0;x\x07"));
  EXPECT_THAT(ok("script -qec '" + infer + "' /dev/null"), HasSubstr("␛]0;x␇"));
}

TEST_F(Knocks, LackOfMemoryOrOfThreadsGetsAMessage) {
  const std::string capped = "ulimit -v 200000; kumiko ";
  if (run(capped + "--version").status != 0) GTEST_SKIP() << "skipped: a sanitizer needs more room";
  ok("truncate -s 1G huge.kumiko");
  EXPECT_EQ(messages(1, capped + "check huge.kumiko"), "error: out of memory\n");
  EXPECT_THAT(
      messages(1, "yes | head -c 99999 > huge; truncate -s 1G huge; " + capped + "check huge"),
      Not(HasSubstr("memory")));
  EXPECT_LE(run(capped + "train " + training + "-o n.kumiko --threads 1024").status, 1);
}

TEST_F(Knocks, WeightsThatWouldOverflowAreNotSaved) {
  folder.write("huge", ">w_any\nAmount 1.7e308\nFood -1.7e308\n");
  for (const char* learner : {"mira", "perceptron", "lbfgs"}) {
    messages(1, "kumiko train " + training + "--weights huge -o n.kumiko --learner " + learner);
  }
  EXPECT_FALSE(exists("n.kumiko"));
}

TEST_F(Knocks, NoValueOfAnOptionCrashesOrSpoilsTheWeights) {
  for (const char* option :
       {"--max-step", "--time-limit", "--learner lbfgs --l2", "--learner lbfgs --tolerance"}) {
    const std::string train = fmt::format("kumiko train {}-o n.kumiko {}=", training, option);
    for (const char* value : {"nan", "inf", "-1", "0", "1e308", "1e999", "0x1"}) {
      EXPECT_THAT(messages(2, train + value), HasSubstr("needs a number above 0"));
    }
    for (const char* value : {"1e9", "1e-300"}) ok(train + value + " && kumiko weights n.kumiko");
  }
  for (const char* option : {"--epochs", "--seed", "--threads", "--min-count"}) {
    for (const char* value : {"nan", "-1", "1e3", "99999999999999999999"}) {
      messages(2, fmt::format("kumiko train {}-o n.kumiko {}={}", training, option, value));
    }
  }
}

}  // namespace
}  // namespace kumiko::testing

#pragma once

// What `kumiko frames` does. Each function throws InputError and UsageError.

#include <string>
#include <vector>

#include "models/japanese/frames/counter.h"
#include "models/japanese/frames/word_vectors.h"
#include "models/scorer.h"
#include "runtime/data/data.h"

namespace kumiko {

struct FramesOutput {
  std::string path;
  int megabytes = frames::Counter::kDefaultMegabytes;  // Of counts, beyond which they go to disk.
};

struct FramesSummary {
  std::size_t sentences = 0;  // Of the text, for build_frames().
  std::size_t predicates = 0;
  std::uint64_t uses = 0;
  std::uint64_t examples = 0;
};

// Of whatever `fill` counts.
FramesSummary write_frames(const FramesOutput& output,
                           const std::function<void(frames::Counter&)>& fill);

// One pass over parsed text. With `labels`, its annotation adds the arguments that show no case.
FramesSummary build_frames(const Data& data, bool labels, const FramesOutput& output,
                           const Listener& listener = {});

// Gives the same bytes as building from all of the parts' text at once.
FramesSummary merge_frames(const std::vector<std::string>& parts, const FramesOutput& output);

// From the XML of the Kyoto University Case Frames.
FramesSummary import_frames(const std::vector<std::string>& paths, const std::string& encoding,
                            int min_count, const FramesOutput& output,
                            const Listener& listener = {});

// From word vectors to a list for `--noun-classes`. Returns the number of words.
std::size_t make_noun_classes(const std::string& vectors, const std::string& encoding,
                              const frames::ClusterOptions& options, const std::string& output);

struct ShowFramesRequest {
  std::vector<std::string> predicates;
  NamedValues options;  // The Japanese task's. "frames" names a frames file or a trained model.
  int most = 5;         // Examples in a slot.
};

// The frames of one predicate in one voice.
struct ShownFrames {
  struct Slot {
    std::size_t frame = 0;
    double uses = 0;
    std::string case_name;
    double fill_probability = 0;
    std::string examples;     // Such as "本:3, 手紙:1".
    std::string generalised;  // Their commonest categories and classes, with the shares.
  };

  std::string predicate;
  std::vector<Slot> slots;
};

[[nodiscard]] std::vector<ShownFrames> show_frames(const ShowFramesRequest& request);

}  // namespace kumiko

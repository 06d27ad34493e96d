#include "runtime/data/seen_data.h"

#include <fmt/core.h>

#include "runtime/data/held_data.h"
#include "runtime/model/names.h"

namespace kumiko {
namespace {

FingerprintSet seen_by_task(const LoadedModel& model) {
  if (model.task == nullptr) return {};
  return FingerprintSet(model.task->labelled_documents(model.sections));
}

// Such as "3 of the 14 test documents, such as 'a' in b.knp". Empty if there are none.
std::string describe_overlap(const FingerprintSet& seen, const Data& scored,
                             std::span<const Fingerprint> prints, std::string_view part) {
  const std::vector<std::size_t> places = seen.find_all(prints);
  if (places.empty()) return "";
  const std::size_t first = places[0];
  const bool is_plain = scored.documents.empty();
  return fmt::format("{} of the {}, such as '{}' in {}", places.size(),
                     counted(prints.size(), fmt::format("{} {}", part, scored.format->noun())),
                     is_plain ? scored.pieces[first].id : scored.documents[first].id,
                     is_plain ? scored.pieces[first].file : scored.documents[first].file);
}

}  // namespace

FingerprintSet labels_seen_by(const LoadedModel& model) {
  FingerprintSet seen = seen_by_task(model);
  seen.add(model.trained_on.all());
  return seen;
}

void refuse_seen(const LoadedModel& model, const Data& scored, std::string_view part,
                 const Listener& listener) {
  if (model.trained && !model.front_end && model.trained_on.all().empty()) {
    listener.warn(Code::seen_data,
                  fmt::format("a model stored by kumiko 0.1.0 does not say what it was trained on; "
                              "make sure that the {} data was not among it",
                              part));
  }
  const std::vector<Fingerprint> prints = fingerprints_of(scored);
  if (const std::string some = describe_overlap(model.trained_on, scored, prints, part);
      !some.empty()) {
    Diagnostic error = Diagnostic::error(
        Code::seen_data,
        fmt::format("the model was trained on {}, so its score would be too good; score it on "
                    "other data, or name its formula files to train it anew",
                    some));
    if (scored.documents.empty() && prints[0].id == 0) {
      error.notes.push_back(Diagnostic::note(
          Code::remark,
          "equal worlds without names are one world; if they are separate cases, name them"));
    }
    throw UsageError(std::move(error));
  }
  for (const DocumentPiece& world : scored.pieces) {
    for (const Fingerprint& print : scored.format->fingerprints_of_parts(world)) {
      if (model.trained_on.find(print) == FingerprintSet::Match::none) continue;
      throw UsageError(
          fmt::format("the model was trained on one of the files of the {} data, so its "
                      "score would be too good",
                      part),
          Code::seen_data);
    }
  }
  if (const std::string some = describe_overlap(seen_by_task(model), scored, prints, part);
      !some.empty()) {
    throw UsageError(fmt::format("the model's case frames were built with the labels of {}, so its "
                                 "score would be too good; build them without those, or without {}",
                                 some, option("labels")),
                     Code::seen_data);
  }
}

void report_left_out(std::size_t count, const DataFormat& format, std::string_view kept_from,
                     std::string_view part, const Listener& listener) {
  if (count == 0) return;
  listener.note(Code::seen_data,
                fmt::format("left out of the {} data: {} that the {} data holds too", kept_from,
                            counted(count, format.noun()), part));
}

}  // namespace kumiko

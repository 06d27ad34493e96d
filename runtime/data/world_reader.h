#pragma once

#include <memory>
#include <string>
#include <vector>

#include "engine/solve/inference.h"
#include "formulas/diagnostics.h"
#include "runtime/data/extra_tables.h"
#include "runtime/data/pipeline.h"
#include "runtime/data/text_words.h"

namespace kumiko {

// Turns a job's data into worlds for a model, and checks that the two fit each other.
class WorldReader {
 public:
  // Gives a codec that outlives the reader. Without one, the reader makes its own.
  using FindCodec = std::function<const Codec&(const DataFormat&)>;

  WorldReader(const LoadedModel& model, const Data& data, const ExtraTables& with,
              const Listener& listener, const FindCodec& find_codec = nullptr);

  // Calls work(Record&, State&, Messages&) in parallel for each record, with its worlds filled, and
  // finish(State&) for each batch in input order. `work` may take the record's contents.
  template <class State, class Work, class Finish>
  void read(const Data& data, LabelUse labels, const Vocabulary& vocabulary, std::string_view verb,
            Work&& work, Finish&& finish) {
    struct Batch : Progress {
      State state;
    };
    Source source = open(data);
    stream<Batch>(
        source, listener_, verb,
        [&](Entry& entry, Batch& batch) {
          fill(entry, labels, vocabulary, data.part, batch);
          work(batch.record, batch.state, batch.findings.messages);
        },
        [&](Batch& batch) {
          absorb(batch);
          finish(batch.state);
        });
  }

  // Call it after all reading. Throws InputError for a predicate that nothing supplied and for an
  // unmatched name of `with`.
  void check_fit();

  // Solves the record's worlds and concludes it.
  void solve(const Inference& inference, Record& record) const;

  [[nodiscard]] const DataFormat& format() const { return format_; }
  [[nodiscard]] const Codec& codec() const { return *codec_; }
  [[nodiscard]] std::size_t worlds_read() const { return worlds_read_; }

 private:
  struct Progress {
    Record record;
    Findings findings;
    std::vector<std::uint8_t> listed;  // By predicate: some world had a table for it.
    std::size_t worlds = 0;
  };

  [[nodiscard]] Source open(const Data& data) const;
  void fill(Entry& entry, LabelUse labels, const Vocabulary& vocabulary, const GraphPart* part,
            Progress& batch) const;
  void absorb(Progress& batch);
  void check_tables(PredicateKind kind) const;
  // Whether it is clear before reading which predicates get a table.
  [[nodiscard]] bool tables_are_known() const { return format_.task() != nullptr && with_.empty(); }

  const LoadedModel& model_;
  const DataFormat& format_;
  const ExtraTables& with_;
  const Listener& listener_;
  std::unique_ptr<Codec> own_codec_;
  const Codec* codec_;
  atoms::AtomTables with_tables_;
  TextWords text_words_;
  Speaker speaker_;
  std::vector<std::uint8_t> listed_;
  DroppedLabels dropped_;
  std::size_t worlds_read_ = 0;
};

// What to tell a user of predicates that only tables in the data can supply.
[[nodiscard]] pml::Diagnostics diagnose_unsupplied(const Program& program,
                                                   const std::vector<const Predicate*>& predicates,
                                                   std::string_view lack);

}  // namespace kumiko

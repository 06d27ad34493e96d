#pragma once

// What all formats of plain atoms share. Each entry is one world, which comes as .atoms text or as
// tables, so a format has only to read its files into those, and to write answers.

#include "corpus_io/atoms/atoms_file.h"
#include "runtime/data/data_format.h"

namespace kumiko {

class PlainCodec : public Codec {
 public:
  explicit PlainCodec(const LoadedModel& model);

  void fill(Record& record, LabelUse labels, const Vocabulary& vocabulary,
            Findings& findings) const override;
  void write(const Record& record, Rendering rendering, std::string& out) const override;
  [[nodiscard]] Judge judge(const NamedValues& scorer_options) const override;

 protected:
  // As a .atoms file, unless a format has a way of its own.
  virtual void write_own(const Record& record, std::string& out) const;

  [[nodiscard]] const Program& program() const { return model_.program(); }

 private:
  const LoadedModel& model_;
  std::vector<PredicateId> given_;
  atoms::AtomTables without_gold_;
  atoms::AtomTables with_gold_;
};

class PlainFormat : public DataFormat {
 public:
  [[nodiscard]] Fingerprint fingerprint(const Entry& entry) const override;
  [[nodiscard]] std::vector<PlainAtom> true_atoms(
      const DocumentPiece& world, std::span<const std::string> predicates) const override;
  [[nodiscard]] std::unique_ptr<Codec> fit(const LoadedModel& model) const override;
  [[nodiscard]] ScoreSheet compare(std::span<const EntryPair> pairs,
                                   const NamedValues& scorer_options) const override;
};

}  // namespace kumiko

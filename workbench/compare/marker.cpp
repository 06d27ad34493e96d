#include "workbench/compare/marker.h"

#include "runtime/data/spans.h"
#include "runtime/formats/atoms_scorer.h"

namespace kumiko {

std::size_t scored_count(const Data& data) {
  if (data.part != nullptr) return data.part->labelled.size();
  return data.documents.size() + data.pieces.size();
}

AtomTallies tally_labels(const TrialSetting& setting, std::vector<PlainAtom> gold,
                         std::vector<PlainAtom> system) {
  return tally_roles(with_spans(std::move(gold), setting.by_span),
                     with_spans(std::move(system), setting.by_span));
}

Marker::Marker(const TrialSetting& setting, const LoadedModel& model, const Data& data)
    : setting_(setting),
      model_(model),
      data_(data),
      codec_(data.format->fit(model)),
      judge_(codec_->judge(setting.scorer_options)),
      tallies_(scored_count(data)),
      atoms_(tallies_.size()) {}

void Marker::add(const Record& record) {
  const DataFormat& format = *data_.format;
  if (data_.part == nullptr) tallies_[record.index] = judge_.score(record);
  if (format.task() != nullptr) {
    atoms_[record.index] = tally_predicates(model_, *codec_, record);
    return;
  }
  std::vector<PlainAtom> gold = format.true_atoms(record.piece, setting_.hidden);
  std::vector<PlainAtom> found =
      plain_atoms(model_.program(), record.worlds()[0], record.answers()[0].atoms, setting_.hidden);
  if (data_.part == nullptr) {
    atoms_[record.index] = tally_labels(setting_, std::move(gold), std::move(found));
    return;
  }
  // Intervals come from drawing the nodes again, so each has tallies of its own.
  const auto gold_by_node = atoms_by_node(*data_.part, std::move(gold));
  const auto found_by_node = atoms_by_node(*data_.part, std::move(found));
  for (std::size_t node = 0; node < gold_by_node.size(); ++node) {
    tallies_[node] = tally_atoms(gold_by_node[node], found_by_node[node], setting_.hidden);
    atoms_[node] = tally_roles(gold_by_node[node], found_by_node[node]);
  }
}

Marks Marker::marks() const {
  Marks marks{judge_.blank, atoms_};
  for (const std::vector<Tally>& document : tallies_) marks.scores.add(document);
  return marks;
}

}  // namespace kumiko

#include "workbench/page/sketcher.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "models/japanese/entities.h"
#include "runtime/data/words.h"
#include "runtime/formats/atoms_scorer.h"
#include "workbench/page/explain_command.h"

namespace kumiko {
namespace {

using Slots = std::map<std::string, std::vector<Arc>>;

std::string slot_of(const Arc& arc) { return fmt::format("{} {}", arc.source, arc.type); }

Slots by_slot(std::span<const Arc> arcs) {
  Slots slots;
  for (const Arc& arc : arcs) {
    if (!arc.is_coreference()) slots[slot_of(arc)].push_back(arc);
  }
  return slots;
}

// Asks a scorer what it makes of some arcs of one slot.
class ArcJudge {
 public:
  struct Finding {
    std::int64_t correct = 0;
    std::int64_t system = 0;
    std::string kind;
  };

  ArcJudge(const Scorer& scorer, const Entry& gold)
      : scorer_(scorer),
        score_(scorer.arc_scorer(gold.document())),
        about_document_(ExplainCommand::about_world(gold.piece.id)) {}

  [[nodiscard]] Finding find(const std::vector<Arc>& arcs) const {
    const std::vector<Tally> tallies = score_(arcs);
    const std::vector<Measure>& measures = scorer_.measures();
    std::size_t whole = scorer_.headline();
    Finding finding;
    for (std::size_t i = 0; i < measures.size(); ++i) {
      if (measures[i].label != arcs.front().type) continue;
      if (measures[i].category == measures[scorer_.headline()].category) {
        whole = i;
      } else if (finding.kind.empty() && tallies[i].system > 0) {
        finding.kind = measures[i].category;
      }
    }
    finding.correct = tallies[whole].correct;
    finding.system = tallies[whole].system;
    return finding;
  }

  // Returns the finding for the slot as a whole.
  Finding add_marks(const std::vector<Arc>& slot, std::vector<Mark>& marks) const {
    Finding alone;
    std::set<std::string> keys;
    for (const Arc& arc : slot) {
      alone = find({arc});
      const std::string_view referent = referent_kind(arc.referent);
      const std::string key = fmt::format("{} {}{}", slot_of(arc), arc.target, referent);
      if (alone.system > 0 && !keys.insert(key).second) continue;
      Mark& mark = marks.emplace_back(
          Mark{.key = key,
               .slot = slot_of(arc),
               .label = std::string(arc.type),
               .kind = alone.kind,
               .from = arc.source,
               .referent = std::string(referent),
               .referent_number = std::string(arc.referent.substr(referent.size()))});
      if (!arc.is_exophoric()) mark.to = arc.target;
      mark.question = about_document_ + ExplainCommand::about_arc(mark.arc());
      if (alone.system == 0) continue;
      mark.verdict = alone.correct > 0 ? Mark::Verdict::right : Mark::Verdict::wrong;
    }
    return slot.size() == 1 ? alone : find(slot);
  }

 private:
  const Scorer& scorer_;
  ArcScorer score_;
  std::string about_document_;
};

std::vector<Mark> marks_of_atoms(const PageDocument& page, const std::vector<PlainAtom>& atoms) {
  std::vector<Mark> marks;
  for (const PlainAtom& atom : atoms) {
    const std::string text = atom.text();
    marks.push_back({.key = text,
                     .slot = text,
                     .label = std::string(atom.role().empty() ? atom.predicate : atom.role()),
                     .kind = atom.predicate,
                     .from = atom.integer(0),
                     .to = atom.integer(0) ? atom.integer(1) : std::nullopt,
                     .question = ExplainCommand::about_world(page.sentences[0].id) +
                                 ExplainCommand::about_atom(atom),
                     .text = text,
                     .atom = atom});
  }
  return marks;
}

std::vector<PageDocument::Line> lines_of_document(const Document& document, bool by_phrase) {
  std::vector<PageDocument::Line> lines;
  for (const Sentence& sentence : document.sentences) {
    PageDocument::Line& line = lines.emplace_back();
    line.id = sentence.id;
    const IndexRange words = by_phrase ? sentence.phrases : sentence.tokens;
    for (int i = words.begin; i < words.end; ++i) {
      line.words[i] =
          document.surface(by_phrase ? document.phrases[i].tokens : IndexRange{i, i + 1});
    }
  }
  return lines;
}

std::map<int, std::string> words_of(const DataFormat& format, const DocumentPiece& world) {
  std::map<int, std::string> words;
  for (const std::string_view name : kWordTables) {
    for (const PlainAtom& atom : format.true_atoms(world, std::vector{std::string(name)})) {
      const std::optional<int> number = atom.integer(0);
      if (number && atom.fields.size() == 2) words.try_emplace(*number, atom.fields[1]);
    }
  }
  return words;
}

// `found` is by slot: the right marks, and all that were scored.
void list_faults(const PageDocument& page, std::map<std::string, Tally> found, PageRow& row) {
  for (const auto& [slot, count] : page.required) found[slot].gold = count;
  for (const auto& [slot, tally] : found) {
    if (tally.correct < std::max(tally.system, tally.gold)) row.faults.push_back(slot);
  }
}

}  // namespace

Sketcher::Sketcher(const DataFormat& format, const Task* task, const NamedValues& scorer_options,
                   bool with_gold)
    : format_(format), layer_(layer_decided_by(task)), with_gold_(with_gold) {
  if (task != nullptr) {
    scorer_ = task->scorer(scorer_options);
  } else {
    hidden_ = chosen_predicates(scorer_options);
  }
}

PageDocument Sketcher::document(const Entry& entry) const {
  PageDocument page;
  const Document& document = entry.document();
  if (scorer_ == nullptr) {
    page.sentences.push_back({entry.piece.id, words_of(format_, entry.piece)});
  } else {
    page.sentences = lines_of_document(document, !layer_ || joins_phrases(*layer_));
  }
  if (!with_gold_) return page;
  if (scorer_ == nullptr || layer_) {
    page.gold = layer_ ? marks_of_parse(*layer_, document, document)
                       : marks_of_atoms(page, format_.true_atoms(entry.piece, hidden_));
    for (const Mark& mark : page.gold) ++page.required[mark.slot];
    return page;
  }
  const ArcJudge judge(*scorer_, entry);
  for (const auto& [slot, arcs] : by_slot(document.relations)) {
    page.required[slot] = judge.add_marks(arcs, page.gold).correct;
  }
  std::erase_if(page.gold, [](const Mark& mark) { return mark.verdict != Mark::Verdict::right; });
  return page;
}

PageRow Sketcher::row(const PageDocument& page, const EntryPair& pair) const {
  if (scorer_ == nullptr) return row_of_atoms(page, format_.true_atoms(pair.system.piece, hidden_));
  if (layer_) {
    return row_of_marks(page,
                        marks_of_parse(*layer_, pair.gold.document(), pair.system.document()));
  }
  PageRow row = row_of_arcs(page, pair.gold, pair.system.document().relations);
  // Another program's file may have many kinds of relation besides.
  std::erase_if(row.marks,
                [](const Mark& mark) { return mark.verdict == Mark::Verdict::unscored; });
  return row;
}

PageRow Sketcher::row(const PageDocument& page, const Program& program,
                      const Record& solved) const {
  if (layer_) {
    return row_of_marks(page, marks_of_parse(*layer_, solved.document(), *solved.analysis.parse));
  }
  if (scorer_ != nullptr) return row_of_arcs(page, solved, solved.analysis.relations);
  return row_of_atoms(page,
                      plain_atoms(program, solved.worlds()[0], solved.answers()[0].atoms, hidden_));
}

PageRow Sketcher::row_of_arcs(const PageDocument& page, const Entry& gold,
                              std::span<const Arc> arcs) const {
  const ArcJudge judge(*scorer_, gold);
  PageRow row;
  std::map<std::string, Tally> found;
  for (const auto& [slot, of_slot] : by_slot(arcs)) {
    const ArcJudge::Finding finding = judge.add_marks(of_slot, row.marks);
    found[slot] = {finding.correct, finding.system};
  }
  if (with_gold_) {
    list_faults(page, std::move(found), row);
  } else {
    for (Mark& mark : row.marks) mark.verdict = Mark::Verdict::unscored;
  }
  return row;
}

PageRow Sketcher::row_of_atoms(const PageDocument& page,
                               const std::vector<PlainAtom>& atoms) const {
  return row_of_marks(page, marks_of_atoms(page, atoms));
}

PageRow Sketcher::row_of_marks(const PageDocument& page, std::vector<Mark> marks) const {
  PageRow row{std::move(marks)};
  if (!with_gold_) return row;
  std::set<std::string_view> gold;
  for (const Mark& mark : page.gold) gold.insert(mark.key);
  std::map<std::string, Tally> found;
  for (Mark& mark : row.marks) {
    const bool is_right = gold.contains(mark.key);
    mark.verdict = is_right ? Mark::Verdict::right : Mark::Verdict::wrong;
    found[mark.slot] += {.correct = is_right ? 1 : 0, .system = 1};
  }
  list_faults(page, std::move(found), row);
  return row;
}

}  // namespace kumiko

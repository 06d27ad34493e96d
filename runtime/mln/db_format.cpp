// .db files: the evidence and labels of .mln models, and the files of their results.

#include <fmt/ranges.h>

#include <set>

#include "corpus_io/atoms/memory_world.h"
#include "runtime/formats/answers.h"
#include "runtime/formats/atoms_scorer.h"
#include "runtime/formats/registry.h"
#include "runtime/mln/further_solves.h"
#include "runtime/mln/mln_model.h"
#include "runtime/mln/problem.h"
#include "runtime/model/names.h"

namespace kumiko {
namespace {

std::vector<PlainAtom> true_atoms_of(const DocumentPiece& world) {
  std::vector<PlainAtom> atoms;
  for (std::vector<std::string>& atom : db::true_atoms(world)) {
    atoms.push_back({std::move(atom[0]), {atom.begin() + 1, atom.end()}});
  }
  return atoms;
}

// Each row is a true atom.
std::string as_evidence(const atoms::MemoryWorld& world) {
  std::string text;
  std::vector<std::string> constants;
  for (const atoms::MemoryWorld::Table& table : world.tables()) {
    const std::string& name = table.name;
    for (std::size_t row = table.first_row; row < table.end_row; ++row) {
      constants.clear();
      for (const atoms::MemoryWorld::Field& field : world.row(row)) {
        if (!field.is_number() &&
            world.text(field).find_first_of("\"\\\r\n") != std::string::npos) {
          throw InputError(Code::bad_data,
                           fmt::format("a constant of '{}' has a quote, a backslash or a line "
                                       "break, which .mln models cannot spell",
                                       name));
        }
        constants.push_back(field.is_number() ? fmt::format("{}", field.number)
                                              : fmt::format("\"{}\"", world.text(field)));
      }
      text += fmt::format("{}({})\n", name, fmt::join(constants, ","));
    }
  }
  return text;
}

// A world that came as values is always a world of its own.
std::vector<DocumentPiece> worlds_in(const Data& data) {
  std::vector<DocumentPiece> worlds;
  std::vector<std::string> paths;
  const auto read_paths = [&] {
    std::ranges::move(db::read_worlds(paths, data.encoding, data.separate_worlds),
                      std::back_inserter(worlds));
    paths.clear();
  };
  for (const DataFile& file : data.files) {
    const atoms::MemoryWorlds* held = atoms::find_memory_worlds(file.path);
    if (held == nullptr) {
      paths.push_back(file.path);
      continue;
    }
    read_paths();
    for (const atoms::MemoryWorld& world : held->worlds) {
      const std::string name =
          world.name().empty() ? std::to_string(worlds.size() + 1) : world.name();
      worlds.push_back({world.name(), fmt::format("<world {}>", name), 1, as_evidence(world)});
    }
  }
  read_paths();
  return worlds;
}

class DbCodec : public Codec {
 public:
  explicit DbCodec(const LoadedModel& model) : model_(model), problem_(problem_of(model)) {}

  // The model was translated for one use of the labels, and that settles what becomes of them.
  void fill(Record& record, LabelUse labels, const Vocabulary& vocabulary,
            Findings& /*findings*/) const override {
    if (labels == LabelUse::scoring && problem_.use().aim != Aim::scoring) {
      throw std::logic_error("a .mln model is scored on labels that it was translated with");
    }
    record.resize(1, model_.program(), vocabulary);
    World& world = record.worlds()[0];
    world.clear();
    world.name = record.piece.id;
    world.position = {record.piece.file, record.piece.first_line};
    for (PredicateId id = 0; id < model_.program().predicates.size(); ++id) world[id].listed = true;
    problem_.fill(problem_.evidence_of(record.piece), world);
  }

  void conclude(Record& record) const override {
    Answer& answer = record.answers()[0];
    if (problem_.use().aim == Aim::auditing || has_extras(answer)) return;
    prefer_false(*model_.model, record.worlds()[0], answer);
  }

  [[nodiscard]] std::optional<Answer> shown_answer(const Record& record) const override {
    return part_left_open(record, false);
  }

  void write(const Record& record, Rendering rendering, std::string& out) const override {
    const World& world = record.worlds()[0];
    const Answer answer = part_left_open(record, rendering == Rendering::own_format);
    if (rendering == Rendering::jsonl) return append_jsonl(model_.program(), world, answer, out);
    if (rendering == Rendering::text) {
      return append_text(model_.program(), world, answer, out, model_.front_end.get());
    }
    refuse_several_worlds();
    if (answer.status == Status::infeasible) {
      throw InputError(blame_infeasible(*model_.model, world));
    }
    if (!has_answer(answer.status)) throw InputError(Code::unsolved, "there is no answer to write");
    append_result(answer, out);
  }

  // A label may have a constant that the model has never met, so atoms are compared as text.
  [[nodiscard]] Judge judge(const NamedValues& scorer_options) const override {
    std::vector<std::string> asked;
    for (PredicateId id = 0; id < problem_.source().declarations.size(); ++id) {
      if (problem_.query().asks_about(id)) asked.push_back(problem_.source().declarations[id].name);
    }
    std::vector<std::string> names = chosen_predicates(scorer_options);
    for (const std::string& name : names) {
      if (std::ranges::count(asked, name) > 0) continue;
      throw UsageError(fmt::format("{}: '{}' is not in the query", option("hidden"), name));
    }
    if (names.empty()) names = asked;
    return {blank_scores(names), [this, names](const Record& record) {
              std::vector<PlainAtom> gold = db_format().true_atoms(record.piece, names);
              std::vector<PlainAtom> found = plain_atoms(model_.program(), record.worlds()[0],
                                                         record.answers()[0].atoms, names);
              for (std::vector<PlainAtom>* atoms : {&gold, &found}) {
                std::erase_if(*atoms, [&](const PlainAtom& atom) { return !is_asked(atom); });
              }
              return tally_atoms(gold, found, names);
            }};
  }

 private:
  [[nodiscard]] bool is_asked(const PlainAtom& atom) const {
    const mln::Mln& source = problem_.source();
    const PredicateId id = source.find(atom.predicate).value_or(0);
    std::vector<Value> arguments;
    for (const TypeId type : source.declarations[id].types) {
      arguments.push_back(source.domains[type].find(atom.fields.at(arguments.size())).value_or(-1));
    }
    return problem_.query().contains(id, arguments);
  }

  // The answer without the atoms that the evidence gives, or that the query passes over. A
  // predicate that is open but wholly outside the query stays, unless `only_query`.
  [[nodiscard]] Answer part_left_open(const Record& record, bool only_query) const {
    const db::Evidence& evidence = problem_.evidence_of(record.piece);
    Answer answer = record.answers()[0];
    for (PredicateId id = 0; id < std::min(evidence.predicates.size(), answer.atoms.size()); ++id) {
      const db::Listings& listings = evidence.predicates[id];
      const bool keeps_all = !only_query && !problem_.query().asks_about(id);
      const auto thin = [&](Table& atoms, std::vector<double>* numbers) {
        Table kept(atoms.arity());
        for (std::size_t row = 0; row < atoms.size(); ++row) {
          const std::uint32_t at = listings.arguments.find(atoms[row]);
          if (at != kNoId && listings.rows[at].truth <= db::Truth::yes) continue;
          if (!keeps_all && !problem_.query().contains(id, atoms[row])) continue;
          if (numbers != nullptr) (*numbers)[kept.size()] = (*numbers)[row];
          kept.add(atoms[row]);
        }
        if (numbers != nullptr) numbers->resize(kept.size());
        atoms = std::move(kept);
      };
      thin(answer.atoms[id], answer.margins.empty() ? nullptr : &answer.margins[id]);
      for (RunnerUp& other : answer.runners_up) thin(other.atoms[id], nullptr);
      for (RunnerUp& sample : answer.samples) thin(sample.atoms[id], nullptr);
      if (answer.marginals.empty()) continue;
      auto& [atoms, probabilities, errors] = answer.marginals[id];
      if (Table same = atoms; !errors.empty()) thin(same, &errors);
      thin(atoms, &probabilities);
    }
    return answer;
  }

  void refuse_several_worlds() const {
    if (problem_.worlds().size() == 1) return;
    const DocumentPiece& second = problem_.worlds()[1];
    throw InputError(
        {second.file, second.first_line, 1},
        fmt::format("{} starts another world, and a result file holds one; use {} or {}",
                    second.text.starts_with("---") ? "'---'" : "this file", option("to", "jsonl"),
                    option("to", "text")));
  }

  // The true atoms in order, or with marginals all atoms, each with its probability.
  void append_result(const Answer& answer, std::string& out) const {
    std::vector<std::string> lines;
    for (PredicateId id = 0; id < problem_.source().declarations.size(); ++id) {
      const Table& atoms = answer.marginals.empty() ? answer.atoms[id] : answer.marginals[id].atoms;
      for (std::size_t row = 0; row < atoms.size(); ++row) {
        lines.push_back(problem_.source().spell(id, atoms[row]));
        if (answer.marginals.empty()) continue;
        lines.back() += fmt::format(" {:.6g}", answer.marginals[id].probabilities[row]);
      }
    }
    std::ranges::sort(lines);
    for (const std::string& line : lines) out.append(line) += '\n';
  }

  const LoadedModel& model_;
  const MlnProblem& problem_;
};

class DbFormat : public DataFormat {
 public:
  [[nodiscard]] std::string_view name() const override { return "db"; }
  [[nodiscard]] std::vector<std::string_view> extensions() const override { return {".db"}; }
  [[nodiscard]] bool holds_marginals() const override { return true; }

  [[nodiscard]] Splitter split_together(const Data& data) const override {
    return [worlds = worlds_in(data), next = std::size_t{0}](Entry& entry) mutable {
      if (next == worlds.size()) return false;
      entry.piece = std::move(worlds[next++]);
      return true;
    };
  }
  [[nodiscard]] Fingerprint fingerprint(const Entry& entry) const override {
    return db::fingerprint_of(db::WorldText(entry.piece).files());
  }
  [[nodiscard]] std::vector<Fingerprint> fingerprints_of_parts(
      const DocumentPiece& world) const override {
    const db::WorldText text(world);
    std::vector<Fingerprint> prints;
    for (const SourceFile& file : text.files()) prints.push_back(db::fingerprint_of({&file, 1}));
    if (prints.size() == 1) prints.clear();
    return prints;
  }
  [[nodiscard]] std::vector<PlainAtom> true_atoms(
      const DocumentPiece& world, std::span<const std::string> predicates) const override {
    std::vector<PlainAtom> atoms = true_atoms_of(world);
    std::erase_if(atoms, [&](const PlainAtom& atom) {
      return std::ranges::count(predicates, atom.predicate) == 0;
    });
    return atoms;
  }
  [[nodiscard]] std::unique_ptr<Codec> fit(const LoadedModel& model) const override {
    if (!model.front_end) throw UsageError(".db evidence needs a .mln model");
    return std::make_unique<DbCodec>(model);
  }

  // A result file has only the query's atoms, so by default its predicates are the scored ones.
  [[nodiscard]] ScoreSheet compare(std::span<const EntryPair> pairs,
                                   const NamedValues& scorer_options) const override {
    std::vector<std::pair<std::vector<PlainAtom>, std::vector<PlainAtom>>> worlds;
    std::set<std::string> in_gold;
    std::set<std::string> answered;
    for (const EntryPair& pair : pairs) {
      const auto& [gold, system] =
          worlds.emplace_back(true_atoms_of(pair.gold.piece), true_atoms_of(pair.system.piece));
      for (const PlainAtom& atom : gold) in_gold.insert(atom.predicate);
      for (const PlainAtom& atom : system) answered.insert(atom.predicate);
    }
    std::vector<std::string> scored = chosen_predicates(scorer_options);
    std::vector<std::string> others;
    for (const std::string& name : scored) {
      if (in_gold.contains(name) || answered.contains(name)) continue;
      throw UsageError(fmt::format("no world has a true atom of '{}'", name));
    }
    if (scored.empty()) {
      scored.assign(answered.begin(), answered.end());
      std::ranges::set_difference(in_gold, answered, std::back_inserter(others));
    }
    if (scored.empty()) {
      throw UsageError("the answers have no true atom, so name the predicates to score with " +
                       option("hidden"));
    }
    ScoreSheet scores = blank_scores(scored);
    if (!others.empty()) scores.settings["not in the answers, so not scored"] = join_names(others);
    for (const auto& [gold, system] : worlds) scores.add(tally_atoms(gold, system, scored));
    return scores;
  }
};

}  // namespace

const DataFormat& db_format() {
  static const DbFormat format;
  return format;
}

}  // namespace kumiko

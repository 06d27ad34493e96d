#include "workbench/compare/graph_division.h"

#include <fmt/core.h>

#include <set>
#include <unordered_map>

#include "corpus_io/atoms/memory_world.h"
#include "runtime/model/names.h"

namespace kumiko {
namespace {

using NodeSet = std::set<std::string>;

// In the file's order. A node without any atom may be meant, so that is only worth a note.
std::vector<std::string> listed_nodes(const std::string& path, const NodeSet& known,
                                      const Listener& listener) {
  if (path.empty()) return {};
  std::vector<std::pair<std::size_t, std::string>> by_line;
  for (const auto& [id, line] : read_ids(path).lines) by_line.emplace_back(line, id);
  std::ranges::sort(by_line);
  std::vector<std::string> nodes;
  nodes.reserve(by_line.size());
  for (auto& [line, id] : by_line) nodes.push_back(std::move(id));
  const auto lacking = std::ranges::count_if(nodes, [&](auto& id) { return !known.contains(id); });
  if (lacking == std::ssize(nodes)) {
    throw InputError({path}, fmt::format("none of these is the first argument of an atom of {}",
                                         option("split")));
  }
  if (lacking > 0) {
    listener.message(Diagnostic::note(
        Code::remark,
        fmt::format("{} of these nodes have no atom, which counts as having no true label",
                    lacking),
        {path}));
  }
  return nodes;
}

std::vector<std::string> nodes_outside(std::vector<std::string> nodes,
                                       const std::vector<std::string>& others) {
  const NodeSet unwanted(others.begin(), others.end());
  std::erase_if(nodes, [&](const std::string& node) { return unwanted.contains(node); });
  return nodes;
}

}  // namespace

std::deque<GraphFold> divide_graph(const CompareRequest& request, const HeldData& data,
                                   const Listener& listener) {
  if (data.entries().size() != 1) {
    throw UsageError(fmt::format("{} divides one world, but the data has {}", option("split"),
                                 data.entries().size()));
  }
  NodeSet known;
  for (const PlainAtom& atom : atoms_in_tables(data.entries()[0].piece, request.split)) {
    if (atom.fields.size() < 2 && request.data.ids.empty()) {
      throw UsageError(
          fmt::format("the table of '{}' cannot tell false from unknown; list the "
                      "labelled nodes with {}",
                      atom.predicate, option("ids")));
    }
    if (!atom.fields.empty()) known.insert(atom.fields[0]);
  }
  if (known.empty())
    throw UsageError("the data has no atoms of what " + option("split") + " names");

  const std::vector<std::string> test = listed_nodes(request.test_ids, known, listener);
  const std::vector<std::string> dev =
      nodes_outside(listed_nodes(request.dev_ids, known, listener), test);
  std::vector<std::string> rest = listed_nodes(request.data.ids, known, listener);
  if (request.data.ids.empty()) rest.assign(known.begin(), known.end());
  rest = nodes_outside(nodes_outside(std::move(rest), test), dev);
  if (std::ssize(rest) < std::max(request.folds, 1)) {
    throw UsageError(fmt::format("only {} left to train on", counted(rest.size(), "node")));
  }
  std::deque<GraphFold> folds;
  const auto add_fold = [&](const std::vector<std::string>& tested) {
    const std::vector<std::string> train = nodes_outside(rest, tested);
    folds.push_back(
        {{request.split, train}, {request.split, dev, train}, {request.split, tested, train}});
  };
  if (request.folds == 0) add_fold(test);
  // Nodes are often numbered class by class, so folds take them in the order of their hashes.
  std::ranges::stable_sort(rest, {}, [](const std::string& node) { return stable_hash(node); });
  for (std::ptrdiff_t fold = 0, size = std::ssize(rest); fold < request.folds; ++fold) {
    add_fold({rest.begin() + fold * size / request.folds,
              rest.begin() + (fold + 1) * size / request.folds});
  }
  return folds;
}

std::vector<std::vector<PlainAtom>> atoms_by_node(const GraphPart& part,
                                                  std::vector<PlainAtom> atoms) {
  std::unordered_map<std::string_view, std::size_t> places;
  for (const std::string& node : part.labelled) places.emplace(node, places.size());
  std::vector<std::vector<PlainAtom>> by_node(part.labelled.size());
  for (PlainAtom& atom : atoms) {
    const auto place = atom.fields.empty() ? places.end() : places.find(atom.fields[0]);
    if (place != places.end()) by_node[place->second].push_back(std::move(atom));
  }
  return by_node;
}

std::vector<Entry> node_entries(const std::deque<GraphFold>& folds, const Entry& graph) {
  const std::vector<PlainAtom> gold = atoms_in_tables(graph.piece, folds[0].test.predicates);
  std::vector<Entry> entries;
  atoms::MemoryWorld labels;
  for (const GraphFold& fold : folds) {
    std::size_t node = 0;
    for (const std::vector<PlainAtom>& own : atoms_by_node(fold.test, gold)) {
      labels.start("");
      for (const PlainAtom& atom : own) {
        labels.start_table(atom.predicate);
        for (const std::string& field : atom.fields) labels.add_text(field);
        labels.end_row();
      }
      entries.push_back({{fold.test.labelled[node++], graph.piece.file, 0, labels.as_text()}});
    }
  }
  return entries;
}

}  // namespace kumiko

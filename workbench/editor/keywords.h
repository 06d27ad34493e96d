#pragma once

// What an editor says of the language's own words.

#include <array>
#include <string_view>

namespace kumiko::editor {

struct Keyword {
  std::string_view word;
  std::string_view example;
  std::string_view description;
};

inline constexpr auto kKeywordNotes = std::to_array<Keyword>({
    {"factor", "factor NAME: if CONDITION add [FORMULA] * w(x);",
     "A weighted formula. With ': FORMULA;' in place of 'add' and the rest, a hard one"},
    {"features", "features NAME for tag(i,t) if CONDITION { word(i), t; }",
     "A learned weight for each line of the block"},
    {"gold", "gold: role(p,a,c) => accepted(p,a,c);", "Says in training which answers are right"},
    {"define", "define near(a,b) if CONDITION;", "A new observed predicate"},
    {"domain", "domain role(p,a,c) if CONDITION;", "The atoms of a hidden predicate that exist"},
    {"stage", "stage role(p,a,c) at 1;", "When these atoms are decided"},
    {"predicate", "predicate dep: Int x Int x Link;", "The types of a predicate's arguments"},
    {"weight", "weight w: Word x Case -> Double;", "A table of weights"},
    {"type", "type Case: Ga, Wo;", "A closed type, or with '...' an open one"},
    {"const", "const Window = 4;", "A name for a term, a set or a range"},
    {"columns", "columns: word, _, tag;", "The predicates of a file with a token to a line"},
    {"hidden", "hidden: role;", "Inference decides these, and the training data labels them"},
    {"latent", "latent: frame;", "Inference decides these, and no data labels them"},
    {"observed", "observed: word;", "Facts of each world"},
    {"global", "global: synonym;", "Facts that hold in every world"},
    {"auxiliary", "auxiliary: isArg;", "Hidden; training completes their gold atoms"},
    {"layer", "layer: coref;", "Their atoms are relations of a document"},
    {"world", "world: sentence;", "What one world is: a sentence, a passage or a document"},
    {"task", "task: japanese;", "Whose facts the formulas use"},
    {"training", "training: learner = lbfgs;", "The model's own defaults for training"},
    {"include", "include \"local.pml\";", "Reads a file or a shipped model here"},
    {"without", "without NAME;", "Removes the formulas of this name that have been read so far"},
    {"if", "if CONDITION", "The facts that must hold for a grounding"},
    {"for", "for Int p, Word s", "The variables that tell groundings apart"},
    {"add", "add [FORMULA] * SCORE", "The score counts where the formula is true"},
    {"exists", "exists x: FORMULA", "True for some value"},
    {"forall", "forall x: FORMULA", "True for every value"},
    {"in", "x in {A, B}, i in a..b", "One of a set, or within a range"},
    {"matches", "s matches \"[A-Z].*\"", "The whole text fits a regular expression"},
    {"acyclic", "factor: link acyclic;", "The true atoms form no cycle"},
    {"undefined", "undefined(w(x))", "The weight is not listed"},
    {"times", "word(i), t times 0.5;", "The scale of a feature"},
    {"like", "features for starts(i) like tag;", "Copies another predicate's features"},
});

}  // namespace kumiko::editor

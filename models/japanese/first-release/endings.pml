// Follows ../endings.pml for a model that release 0.1.0 trained. Its weights were learned with
// these rules, by which a word shows a modality wherever it stands.

without requesting, favours, questions, guesses, obligations, negations, modalityAfterTe,
  desireWords, politeForms;

define modalWord(Request, ["くださる", "下さる", "なさる"]);
define modalForm(Request, "命令形");
define modalWord(Question, "か");
define modalWord(Desire, "たい");
define modalWord(Conjecture, w) if seemingWord(w);
define modalWord(Negation, w) if negativeWord(w);
define modalWord(Giving, ["あげる", "やる"]);
define modality(p,Negation) if contentToken(p,t) & tokenLemma(t,w) & lackingWord(w);
define honorific(p,Polite) if endingToken(p,t) & tokenFormPart(t,"デス列");

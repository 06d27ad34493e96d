// Where base phrases and bunsetsu begin. A base phrase has one content word, and a bunsetsu may
// join several of them into a compound.

task: japanese_phrases;
training: epochs = 5, max_weights = 100000;

type Unit: Phrase, Bunsetsu;
predicate opens: Int x Unit;
hidden: opens;

// The corpora set remarks in round brackets apart, so a model never sees one in its sentence. Those
// without a predicate, such as readings and dates, stay with the word that they explain.
define remark(open,close) if brackets(open,close) & open > 0 & tokenLemma(open,"（") & close - open > 1
  & !(exists t: tokenPos(t,"動詞") & open < t < close);
define inRemark(t) if remark(open,close) & t in open..close;
define startsWithSpaces(0) if tokenFinePos(0,"空白");
define startsWithSpaces(t) if startsWithSpaces(s) & t == s + 1 & tokenFinePos(t,"空白");

domain opens(t,u) if tokenFinePos(t,pos) & t > 0 & !(pos in {"句点", "読点", "括弧終", "空白"})
  & !inRemark(t) & !startsWithSpaces(t - 1) & !tokenFinePos(t - 1,"括弧始");

factor oneUnit: |u: opens(t,u)| <= 1;

define form(t,f) if tokenForm(t,f);
define form(t,"*") if tokenFinePos(t,_) & !tokenForm(t,_);

features words for opens(t,u) {
  tokenFinePos(t), u;
  tokenFinePos(t - 1), form(t - 1), tokenFinePos(t), u;
  tokenFinePos(t - 2), tokenFinePos(t - 1), tokenFinePos(t), u;
  tokenFinePos(t - 1), tokenFinePos(t), form(t), tokenFinePos(t + 1), u;
  tokenLemma(t), tokenFinePos(t), u;
  tokenLemma(t - 1), tokenFinePos(t), u;
  tokenFinePos(t - 1), form(t - 1), tokenLemma(t), u;
  tokenLemma(t - 1), tokenLemma(t), u;
  tokenLemma(t), tokenLemma(t + 1), u;
  tokenLemma(t - 2), tokenLemma(t - 1), tokenFinePos(t), u;
  tokenLemma(t - 1), tokenFinePos(t), tokenLemma(t + 1), u;
  shape(tokenLemma(t - 1)), shape(tokenLemma(t)), min(length(tokenLemma(t)),3), tokenFinePos(t), u;
}

// Named entities, in the classes of IREX.

task: japanese_names;
training: epochs = 5, max_weights = 100000;

type Class: PERSON, LOCATION, ORGANIZATION, ARTIFACT, DATE, TIME, MONEY, PERCENT;
predicate name: Int x Int x Class;
hidden: name;

// A candidate is a run of nouns and their affixes within one bunsetsu.
const LongestName = 7;
define nominal(t) if tokenPos(t,pos) & pos in {"名詞", "接頭辞", "未定義語"} & !tokenFinePos(t,"形式名詞");
define nominal(t) if tokenFinePos(t,pos) & pos in {"名詞性名詞接尾辞", "名詞性名詞助数辞", "名詞性特殊接尾辞", "記号"};
define nominal(t) if tokenForm(t,"語幹");
define run(t,t) if nominal(t) & !tokenPos(t,"接尾辞");
define run(b,e) if run(b,d) & e == d + 1 & nominal(e) & !tokenOpens(e,Bunsetsu) & e - b < LongestName;
define span(b,e) if run(b,e) & !tokenPos(e,"接頭辞");
domain name(b,e,c) if span(b,e);

factor noOverlap: if nominal(t): |b, e, c: span(b,e) & b <= t <= e & name(b,e,c)| <= 1;

define around(t,w) if tokenLemma(t,w);
define around(-1,"^");
define posAround(t,pos) if tokenFinePos(t,pos);
define posAround(-1,"^");

features spans for name(b,e,c) if span(b,e) {
  tokenFinePos(b), tokenCategory(e), min(e - b,3), c;
  tokenLemma(b), tokenLemma(e), c;
  tokenLemma(b), min(e - b,1), c;
  tokenLemma(e), tokenFinePos(b), c;
  suffix(tokenLemma(e),1), min(e - b,1), c;
  shape(tokenLemma(b)), shape(tokenLemma(e)), tokenFinePos(e), c;
  posAround(b - 1), tokenOpens(b), tokenFinePos(b), c;
  tokenCategory(e + 1), tokenOpens(e + 1), tokenFinePos(e), c;
  around(b - 1), c;
  tokenLemma(e + 1), tokenFinePos(e), c;
  tokenLemma(t), c if t in b + 1..e - 1;
  tokenFinePos(e - 1), tokenFinePos(e), c if b < e;
  prefix(tokenLemma(b),1), shape(tokenLemma(b)), c;
  suffix(tokenLemma(e),2), c;
  shape(tokenLemma(b)), min(length(tokenLemma(b)),6), min(e - b,1), tokenOpens(b), c;
  shape(tokenLemma(e)), tokenLemma(e + 1), c;
  tokenLemma(e + 1), tokenLemma(e + 2), c;
}

// Most candidates are no name, so a learner that is left alone misses half of them.
gold wrong: if span(b,e): name(b,e,c) => goldName(b,e,c) * 1;
gold missed: if goldName(b,e,c) & span(b,e): name(b,e,c) * 3;

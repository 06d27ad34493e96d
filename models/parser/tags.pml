// Which of the dictionary's entries each word is.

task: japanese_tags;
training: epochs = 5;

predicate entry: Int x Word x Word x Tag;
hidden: entry;

// An entry that fits far worse than MeCab's own is hardly ever the right one.
const WorstCost = 9;
define candidate(t,lemma,reading,tag,cost) if offered(t,lemma,reading,tag,cost) & cost <= WorstCost;
// MeCab takes every unlisted word in Latin letters for a name.
define candidate(t,w,w,"名詞,普通名詞,*,*",0.5) if unlisted(t) & word(t,w) & !offered(t,_,_,"名詞,普通名詞,*,*",_);
domain entry(t,lemma,reading,tag) if candidate(t,lemma,reading,tag,_);

factor oneEntry: if word(t,_): |lemma, reading, tag: entry(t,lemma,reading,tag)| == 1;

// A model that has seen little text should agree with MeCab.
factor mecab: if candidate(t,lemma,reading,tag,cost) add [entry(t,lemma,reading,tag)] * -cost / 4;

define doubtful(t) if candidate(t,_,_,tag,_) & !mecabTag(t,tag);
define rival(t,lemma,reading,tag) if doubtful(t) & candidate(t,lemma,reading,tag,_);

features word for entry(t,lemma,reading,tag) if candidate(t,lemma,reading,tag,_) & |l, r: candidate(t,l,r,_,_)| > 1 {
  lemma, reading;
  reading, lemma, mecabTag(t - 1);
}
features context for entry(t,lemma,reading,tag) if rival(t,lemma,reading,tag) & word(t,w) {
  w, tag;
  mecabTag(t), shape(w), tag;
  mecabTag(t - 1), tag;
  mecabTag(t + 1), tag;
  word(t - 1), tag;
  word(t + 1), tag;
  w, mecabTag(t - 1), tag;
  w, mecabTag(t + 1), tag;
  w, word(t - 1), tag;
  w, word(t + 1), tag;
  w, word(t + 1), word(t + 2), tag;
  w, mecabTag(t + 1), mecabTag(t + 2), tag;
  w, word(t - 2), tag;
  suffix(w,2), tag if unlisted(t);
}

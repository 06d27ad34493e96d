// Which of the dictionary's entries each word is.

task: japanese_tags;
training: epochs = 5, max_weights = 100000;

predicate entry: Int x Word x Word x Tag;
hidden: entry;

// An entry that fits far worse than MeCab's own is hardly ever the right one.
const WorstCost = 12;
define candidate(t,lemma,reading,tag,cost) if offered(t,lemma,reading,tag,cost) & (cost <= WorstCost || tag == CommonNoun);

// Entries that the corpora use and the dictionary lacks: a noun such as ＤＶＤ that MeCab can only take
// for a name, a verb used as a noun (香り), and the です of 高いです.
const CommonNoun = "名詞,普通名詞,*,*";
const Names = {"名詞,人名,*,*", "名詞,地名,*,*", "名詞,組織名,*,*", "名詞,固有名詞,*,*"};
define mayBeNoun(t) if unlisted(t) & mecabTag(t,tag) & tag in Names;
define mayBeNoun(t) if mecabTag(t,tag) & tag matches "動詞,.*,基本連用形";
define candidate(t,w,w,CommonNoun,1.0) if mayBeNoun(t) & word(t,w) & !offered(t,_,_,CommonNoun,_);
define candidate(t,"です","です","助動詞,*,無活用型,基本形",1.0) if word(t,"です");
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
  note(t), tag;
  mecabTag(t), mecabTag(t - 1), mecabTag(t + 1), tag;
}

// Where the words of a Japanese sentence begin. MeCab's own answer is right 96 times in 100, and
// these formulas learn where it is not.

task: japanese_words;
training: epochs = 5, max_weights = 150000;

predicate beginsWord: Int;
hidden: beginsWord;
domain beginsWord(c) if character(c,_) & c > 0;

define mecabCuts(c,Yes) if mecabPlace(c,0);
define mecabCuts(c,No) if mecabPlace(c,n) & n > 0;
define script(c,shape(x)) if character(c,x);

// A model that has seen little text should agree with MeCab.
factor mecab: if mecabCuts(c,Yes) add [beginsWord(c)] * 1;
factor mecab: if mecabCuts(c,No) add [beginsWord(c)] * -1;

features mecab for beginsWord(c) if mecabCuts(c,m) {
  m, script(c - 1), script(c), mecabPos(c - 1), mecabPos(c);
  m, textBefore(c), textAfter(c);
  m, textBefore(c), mecabPos(c);
  m, textAfter(c), mecabPos(c - 1);
  textBefore(c), script(c);
  textAfter(c), script(c - 1);
  m, script(c), listedBefore(c), listedAfter(c), listedAcross(c);
  m, script(c), min(mecabPlace(c - 1),5), min(length(textAfter(c)),6), mecabPos(c);
  m, script(c), listedBefore(c) - mecabPlace(c - 1), listedAfter(c) - length(textAfter(c));
}
features characters for beginsWord(c) {
  character(c - 1), character(c);
  character(c - 2), character(c - 1), character(c);
  character(c - 1), character(c), character(c + 1);
  character(c - 2), character(c - 1), script(c);
  script(c - 1), character(c), character(c + 1);
  character(c - 1), script(c), script(c + 1);
  script(c - 2), script(c - 1), character(c);
}

factor spaceStandsAlone: if character(c,_) & c > 0 & (character(c,"　") || character(c - 1,"　")):
  beginsWord(c);

// A first-order tagger. Transitions have weights of both signs.
type Word: ...;
type Suffix: ...;
type Tag: Noun, Verb, Adj, Adv, Pron, Det, Adp, Num, Conj, Part, Punct, Other;

predicate word: Int x Word;
predicate suffix: Int x Suffix;
predicate follows: Int x Int;
predicate tag: Int x Tag;

observed: word, suffix, follows;
hidden: tag;

weight w_word: Tag x Word -> Double;
factor: for Int i, Word w, Tag t if word(i,w) add [tag(i,t)] * w_word(t,w);

weight w_suffix: Tag x Suffix -> Double;
factor: for Int i, Suffix s, Tag t if suffix(i,s) add [tag(i,t)] * w_suffix(t,s);

weight w_transition: Tag x Tag -> Double;
factor: for Int i, Int j, Tag s, Tag t
  if follows(i,j) add [tag(i,s) & tag(j,t)] * w_transition(s,t);

factor someTag: for Int i if word(i,_): |Tag t: tag(i,t)| >= 1;
factor oneTag: for Int i if word(i,_): |Tag t: tag(i,t)| <= 1;

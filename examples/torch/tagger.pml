// Names of people and places, as BIO tags.

type Tag: O, "B-PER", "I-PER", "B-LOC", "I-LOC";
predicate score: Int x Tag x Double;
predicate tag: Int x Tag;
hidden: tag;

define opens("B-PER", "I-PER");
define opens("B-LOC", "I-LOC");

domain tag(i,t) if score(i,t,_);

factor: if score(i,t,s) add [tag(i,t)] * s;
factor: if score(i,_,_) & score(i+1,_,_) add [tag(i,a) & tag(i+1,b)] * next(a,b);

factor oneTag: if score(i,_,_): |t: tag(i,t)| == 1;
factor wellFormed: if score(i,_,_) & opens(b,t): tag(i,t) => tag(i-1,b) || tag(i-1,t);

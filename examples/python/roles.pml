// Makes a tagger's scores for semantic roles into the best well-formed BIO sequence.

type Tag: O, "B-A0", "I-A0", "B-A1", "I-A1", "B-A2", "I-A2", "B-TMP", "I-TMP", "B-LOC", "I-LOC";

predicate score: Int x Tag x Double;
predicate tag: Int x Tag;
hidden: tag;

domain tag(i,t) if score(i,t,_);

factor: if score(i,t,s) add [tag(i,t)] * s;

factor oneTag: if score(i,_,_): |Tag t: tag(i,t)| == 1;

// An I tag carries on a span of its own role.
factor wellFormed: if score(i,t,_) & opens(b,t): tag(i,t) => tag(i-1,b) || tag(i-1,t);

// A predicate has each core role at most once. No left-to-right transition can say this.
factor coreOnce: if core(b): |Int i: tag(i,b)| <= 1;

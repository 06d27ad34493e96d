// The field of each token in a reference, decided alone.

type Field: Author, Title, Editor, Booktitle, Journal, Tech, Institution, Volume, Pages, Date,
            Location, Publisher, Note;

predicate word: Int x Word;
predicate field: Int x Field;
hidden: field;
columns: word, field;
training: learner = lbfgs, l2 = 0.1, max_passes = 80;

domain field(i,f) if word(i,_);
factor oneField: if word(i,_): |f: field(i,f)| == 1;

define tokens(n) if n == |i: word(i,_)|;

// A phrase ends at a comma, or at a full stop that follows no initial.
define ends(i) if word(i,",") || word(i,".") & length(word(i-1)) > 1;
define phrase(i,k) if word(i,_) & k == |j: ends(j) & j < i|;

// Words that mark a field, in case the training data lacks them.
define cue(i,Date) if word(i) matches "(19|20)\d\d[a-z]?";
define cue(i,Date) if lower(word(i)) matches
  "(jan|feb)(r?uary)?|march|april|may|june|july|aug(ust)?|(sept?|oct|nov|dec)(.mber|ober)?";
define cue(i,Pages) if lower(word(i)) in {"pp", "pages"};
define cue(i,Volume) if lower(word(i)) in {"vol", "volume", "no"};
define cue(i,Editor) if lower(word(i)) in {"ed", "eds", "editor", "editors"};
define cue(i,Booktitle) if lower(word(i)) matches "proc(eedings)?|conf(erence)?|workshop|symp(osium)?";
define cue(i,Journal) if lower(word(i)) matches "journal|trans(actions)?|letters|review";
define cue(i,Tech) if lower(word(i)) matches "tech(nical)?|rep(ort)?|tr|thesis|dissertation|phd";
define cue(i,Institution) if lower(word(i)) matches "univ(ersity)?|dep(t|artment)|institute|laboratory";
define cue(i,Publisher) if lower(word(i)) matches
  "press|publish.*|verlag|springer|wiley|wesley|kaufmann";
define cue(i,Note) if lower(word(i)) in {"appear", "submitted", "available", "preparation"};

features for field(i,f) if word(i,w) {
  f;
  d, lower(word(i+d)), f if d in -2..2;
  d, shape(word(i+d)), f if d in -2..2;
  prefix(lower(w),4), f;
  suffix(lower(w),3), f;
  shape(w), min(length(w),5), f;
  marked: times 1 if cue(i,f);
  near: times 1 if cue(j,f) & phrase(j) == phrase(i);
  g, f if cue(j,g) & phrase(j) == phrase(i);
  lower(word(j)), f times 0.5 if phrase(j) == phrase(i) & length(word(j)) > 1;
  min(phrase(i),8), f;
  bins(1,2,3,4,5,6,7,8,9, 10 * i / n), f if tokens(n);
}

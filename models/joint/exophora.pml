// The author, the reader and an unspecified person, who are -1, -2 and -3 in the weights.

// Requests go to the reader, humble forms come from the author, and so on.
define seenHonorific(n,h) if seen(n,b) & honorific(b,h);
define seenModality(n,m) if seen(n,b) & modality(b,m);
features speech for role(p,x,r) if outside(p,x) {
  x, modality(p), r;
  x, honorific(p), r;
  x, modality(main(p)), clauseLink(p), r if main(p) != p;
  x, seenHonorific(mainSentence(p)), r times 0.5;
  x, seenModality(mainSentence(p)), r times 0.5;
  x, style(p), pos(p), voice(p), r times 0.5;
  x, style(p), pos(p), ending(p), r times 0.4;
  x, style(p), personal(p), r times 0.5;
  x, style(p), other, clauseLink(p), r times 0.4 if style(p,other);
  x, register(p), lastForm(p), r;
  x, register(p), lastForm(main(p)), r;
  x, register(p), voice(p), markers(p), r;
}
features ownClause for role(p,x,r) if outside(p,x) {
  x, register(p), stem(p), r;
  x, word(p), r;
  x, stem(b), r if head(b,p);
}
features outerClause for role(p,x,r) if outside(p,x) {
  x, ending(above(p)), r;
  x, lastForm(above(p)), clauseLink(p), r;
  x, stem(main(p)), r if main(p) != p;
  x, ending(main(p)), r;
}

// Who else the text has to offer.
define seenPerson(n,k) if seen(n,b) & person(b,k);
define agentsBefore(p,min(2, |b: inWindow(p,b,_) & agentive(b) & b < p|)) if isPred(p);
features rivals for role(p,x,r) if outside(p,x) {
  x, seenPerson(mainSentence(p)), r;
  x, person(b), mark(b), r if inWindow(p,b,0);
  x, agentsBefore(p), personal(p), r;
}

// What the text is about. Many of these hold at once, so each counts for less.
define seenStem(n,w) if seen(n,b) & stem(b,w);
define seenField(n,f) if seen(n,b) & field(b,f);
define seenName(n,k) if seen(n,b) & ne(b,k);
define seenPos(n,u) if seen(n,b) & contentPos(b,u);
define seenFunctionWord(n,w) if seen(n,b) & functionWord(b,w);
define seenEnding(n,e) if seen(n,b) & isPred(b) & ending(b,e);
define seenLastForm(n,f) if seen(n,b) & link(b,Root) & lastForm(b,f);
features genre for role(p,x,r) if outside(p,x) & mainSentence(p,n) {
  x, seenStem(n), r times 0.5;
  x, seenField(n), r times 0.6;
  x, seenName(n), r;
  x, seenPos(n), r times 0.6;
  x, seenFunctionWord(n), r times 0.6;
  x, seenEnding(n), r times 0.6;
  x, seenLastForm(n), r;
}

// The author, the reader and an unspecified person, who are -1, -2 and -3 in the weights.

// Requests go to the reader, humble forms come from the author, and so on.
features speech for role(p,x,r) {
  site(p,x), modality(p), r;
  site(p,x), honorific(p), r;
  x, modality(main(p)), clauseLink(p), r if outside(p,x) & main(p) != p;
  x, honorific(seen(p)), r times 0.5 if outside(p,x);
  x, modality(seen(p)), r times 0.5 if outside(p,x);
  site(p,x), style(p), pos(p), voice(p), r times 0.5;
  x, register(p), lastForm(p), r if outside(p,x);
  x, register(p), lastForm(main(p)), r if outside(p,x);
  x, style(p), other, clauseLink(p), r times 0.4 if outside(p,x) & style(p,other);
}
features ownClause for role(p,x,r) if outside(p,x) {
  x, register(p), stem(p), r;
  x, word(p), r;
  stem(p), voice(p), r;
  x, ending(p) if subjectCase(r);
  x, stem(b), r if head(b,p);
  x, category(head(p)), clauseLink(p), r;
}
features outerClause for role(p,x,r) if outside(p,x) {
  x, ending(above(p)), r;
  x, stem(above(p)), clauseLink(p), r;
  x, lastForm(above(p)), clauseLink(p), r;
  x, stem(main(p)), r if main(p) != p;
  x, ending(main(p)), r if main(p) != p;
  x, ending(main(p)) if subjectCase(r);
}

// Who else the text has to offer.
features rivals for role(p,x,r) if outside(p,x) {
  x, category(lastTopic(p)), ownTopic(p), r;
  x, category(b), particle(b), min(inWindow(p,b),1), r if subject(b) & b < p;
  x, person(seen(p)), r;
  x, person(b), mark(b), r if inWindow(p,b,0);
}

// What the text is about. Many of these hold at once, so each counts for less.
features genre for role(p,x,"ガ") if outside(p,x) { genreWord: x, stem(seen(p)) times 0.25; }
features genre for role(p,x,r) if outside(p,x) & seen(p,b) {
  x, field(b), r times 0.3;
  x, ne(b), r times 0.5;
  x, ending(b), r times 0.3 if isPred(b);
  x, stem(b) times 0.2 if subjectCase(r);
}
features genre for role(p,x,"ニ") if outside(p,x) { genreWordNi: x, stem(seen(p)) times 0.15; }
features genre for role(p,x,r) if outside(p,x) & seen(p,b) {
  x, functionWord(b) times 0.3 if subjectCase(r);
  x, lastForm(b), r times 0.5 if link(b,Root);
  x, contentPos(b), r times 0.3;
}

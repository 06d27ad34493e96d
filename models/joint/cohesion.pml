// All of the corpora's main labels, decided together.

include "event-nouns.pml";
include "coreference.pml";
include "bridging.pml";

// A noun's anchor is seldom what it names, and two mentions of a thing have the same anchor.
factor corefAndBridge: if mayLink(a,b,k) & mayAnchor(a,b,_) & k in {Dependent, Sibling, Grandchild}
  add [coref(a,b,t) & bridge(a,b,"ノ")] * anchorAndAntecedent(k);
factor corefAndBridge: if sameWords(a,b) & mayAnchor(b,c,Dependent) & mayAnchor(a,c,_)
  add [coref(a,b,"=") & bridge(a,c,"ノ")] * sameAnchor(mark(c));

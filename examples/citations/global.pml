// The same features, with the fields of a reference decided together.

include "local.pml";

// Which field follows which depends on what stands between them.
features next for field(i,f) & field(i+1,g) if word(i,w) & word(i+1,_) {
  f, g;
  shape(w), f, g;
}

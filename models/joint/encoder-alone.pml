// The encoder's own answer: the likeliest filler of each case, unless none is likelier.

include "../case-frame/signature.pml";
type Role: "ガ２";

// Asking for the referents puts them into the world.
domain role(p,a,r) if neural(p,a,r,_) & (phrase(a) || exophor(a,_));
factor: if neural(p,a,r,v) & neuralNone(p,r,n) add [role(p,a,r)] * (v - n);
factor oneFiller: if isPred(p): |a: role(p,a,r)| <= 1;

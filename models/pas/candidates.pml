// Any phrase may be an argument of any other phrase of its sentence that is a predicate.

include "signature.pml";

world: sentence;

domain withinSentence: isArg(a) if dep(_,a,_);
domain withinSentence: hasRole(p,a) if dep(p,a,_);
domain withinSentence: role(p,a,r) if dep(p,a,_);

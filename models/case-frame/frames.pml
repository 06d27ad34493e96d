// The choice of a case frame, which no corpus labels.
//
// A predicate with one sense has only frame 0, all its uses as one, and nothing to choose. So a
// formula about the chosen frame f says `f == 0 || frame(p,f)`. Without `senses`, every predicate
// has only that: the paper's merged frames.

predicate frame: Int x Int;
latent: frame;

define offered(p,0) if caseFrame(p,0,_);
define senses: offered(p,f) if caseFrame(p,f,_);

define sense(p,f) if offered(p,f) & f > 0;
define usable(p,f) if sense(p,f);
define usable(p,0) if offered(p,0) & !sense(p,_);

domain frameChoice: frame(p,f) if sense(p,f);
factor frameChoice: for Int p if sense(p,_): |f: frame(p,f)| == 1;

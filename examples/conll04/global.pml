// The same features, trained under the rules.

include "local.pml";
include "rules.pml";

// Every sentence of this corpus has a relation. On other text, training would find less reward.
factor someRelation: add [exists b,e,c,f,t: relation(b,e,c,f,t)] * some();

// With the entities decided first, all answers can be summed, as L-BFGS needs.
stage relation(b,e,c,f,t) at 1;
training: learner = lbfgs, l2 = 0.3, max_passes = 80, max_rounds = 1;

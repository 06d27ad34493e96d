// One predicate at a time. Each reads what was decided for those before it: the labels in training,
// and the model's own answers in inference.

stage predicateOrder: role(p,a,r) at k if turn(p,k);
stage predicateOrder: frame(p,f) at k if turn(p,k);

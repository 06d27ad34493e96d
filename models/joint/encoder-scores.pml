// The encoder's say: each argument gains the log of its odds against leaving the case empty.
//   neural(p,a,r,v)    v is the probability that a fills case r of p, unless that is below Floor
//   neuralNone(p,r,n)  n is the probability that nothing does
// They are left undeclared, so that data without them is an error.

// A learner would set this too low, as it cannot scale all the other weights down together.
const Trust = 4.0;
const Floor = 0.0001;

factor encoder: if neural(p,a,r,v) add [role(p,a,r)] * Trust * log(1 + v / Floor);
factor encoder: if neuralNone(p,r,n) add [role(p,a,r)] * -Trust * log(1 + n / Floor);

hidden: p, e; predicate p: Int; predicate e: Int x Int; predicate q: Int;
domain p(i) if q(i); domain e(i,j) if q(i) & q(j);
factor: if q(i): p(i) => exists j: e(i,j) & i != j;
factor: if q(i) add [forall j: e(j,i) => p(j) || !p(i)] * -1.5;
factor: if q(i) add [|j: e(i,j)| == 1] * w(i);
factor: add [e(i,j) & e(j,i)] * -inf;
factor: if q(i) add [p(i)] * 1;

hidden: p; predicate p: Int; predicate v: Int x Double; weight w: Int -> Double+; weight b: Double;
factor: if v(i,s) & n == |j: v(j,_)| add [p(i)] * log(s) * w(n) / 2;
factor k[ground-all]: for Int i if v(i,s) & 0 <= i < 2 add [!p(i) <=> p(i + 1)] * pow(2.0,abs(i));
factor: if v(i,_) & undefined(w(i)) add [p(i)] * b * sum(j: v(j,_), exp(double(j)));
factor: if m == max(j: v(j,_), j * 2): |Int i: p(i)| <= min(m,2);
without k;

// Two numbers whose sum is known. Column 0 has the units, and the sum has one column more.

predicate upper: Int x Int x Double;  predicate lower: Int x Int x Double;   // column, digit
predicate result: Int x Int;
hidden: top, bottom, carried;

domain top(c,d) if upper(c,d,_);
domain bottom(c,d) if lower(c,d,_);
domain carried(c,k) if result(c,_) & k in 0..min(c, 1);

factor: if upper(c,d,s) add [top(c,d)] * s;
factor: if lower(c,d,s) add [bottom(c,d)] * s;

factor: if upper(c,_,_): |d: top(c,d)| == 1 & |d: bottom(c,d)| == 1;
factor: if result(c,_): |k: carried(c,k)| == 1;
factor: if result(c,r) & upper(c,a,_) & k in 0..1 & over in 0..1:
  top(c,a) & carried(c,k) & carried(c+1,over) => bottom(c, r + 10 * over - a - k);
factor: if result(c,r) & !upper(c,_,_): carried(c,r);

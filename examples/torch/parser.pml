// A dependency tree. Word 0 is the root, and has just one dependent.

predicate score: Int x Int x Double;   // head, dependent
predicate arc: Int x Int;
hidden: arc;

domain arc(h,d) if score(h,d,_) & d > 0 & h != d;

factor: if score(h,d,s) add [arc(h,d)] * s;
factor oneHead: if score(0,d,_) & d > 0: |h: arc(h,d)| == 1;
factor oneTop: |d: arc(0,d)| == 1;
factor tree: arc acyclic;

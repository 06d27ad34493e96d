// Gives each word of an ingredient line its field, from the words around it.

type Field: Amount, Unit, Food, Note;

predicate word: Int x Word;
predicate number: Int;
predicate field: Int x Field;
hidden: field;

domain field(i,f) if word(i,_);

factor: if word(i,w) add [field(i,f)] * w_word(w,f);
factor: if number(i) add [field(i,f)] * w_number(f);
factor: if word(i,_) add [field(i,f)] * w_any(f);

factor oneField: if word(i,_): |Field f: field(i,f)| == 1;

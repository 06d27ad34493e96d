// Two rules of Chang, Ratinov and Roth (2007). They are penalties, as some references break them.

// A field is one run of tokens.
factor oneRun: for Field f add [|i: field(i,f) & !field(i-1,f)| >= 2] * -2;

// A field ends at punctuation.
factor atPunctuation: if word(i) matches "\w+" & word(i+1,_) add [field(i,f) & !field(i+1,f)] * -2;

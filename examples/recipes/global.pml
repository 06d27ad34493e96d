// What a cook knows about a whole line.

include "local.pml";

// Every line names a food.
factor hasFood: exists i: field(i,Food);

// A unit comes straight after an amount.
factor unitAfterAmount: if word(i,_): field(i,Unit) => field(i-1,Amount);

// A note runs to the end of the line.
factor noteToEnd: if word(i,_) & word(i+1,_): field(i,Note) => field(i+1,Note);

// Some fields like to follow others; training finds out which.
factor next: if word(i,_) & word(i+1,_) add [field(i,f) & field(i+1,g)] * w_next(f,g);

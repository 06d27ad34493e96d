#pragma once

// Best-first search along a sequence of choices whose products form a chain or a forest, under any
// counts: a tagger with a few constraints that span the whole sentence.
//
// Dynamic programming on the products alone turns every score into a regret, which is what an
// option loses against the best answer that ignores the counts. Dijkstra's algorithm then finds the
// path of least regret through the choices in order. A state is what the options so far leave of
// the factors that reach further, so beginnings that leave the same are continued only once,
// however the constraint was spelt. This is A* with an exact relaxation as its estimate, and it is
// quick as long as the counts cost the best answer little.

#include "engine/solve/budget.h"
#include "engine/solve/problem.h"

namespace kumiko {

// Gives up at once if the products form no forest, and otherwise when the budget's work is spent.
Outcome solve_as_sequence(const Problem& problem, Budget& budget, Assignment& values);

}  // namespace kumiko

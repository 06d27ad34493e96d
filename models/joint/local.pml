// The joint model without the formulas that link one decision to another.

include "candidates.pml";
include "traits.pml";
include "cues.pml";
include "slots.pml";
include "selection.pml";
include "dependents.pml";
include "antecedents.pml";
include "exophora.pml";
include "labels.pml";

training: learner = adagrad, max_step = 0.1;

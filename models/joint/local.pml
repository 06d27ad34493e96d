// The joint model without the formulas that link one decision to another.

include "candidates.pml";
include "traits.pml";

// Yoshikawa et al.'s formulas for a phrase of the same sentence.
include "../pas/cases.pml";

// Sasano and Kurohashi's places and salience. Their formulas that read earlier decisions give way
// to those of global.pml.
include "../case-frame/places.pml";
include "../case-frame/discourse.pml";
without overtWeight, omittedWeight;

include "slots.pml";
include "selection.pml";
include "dependents.pml";
include "antecedents.pml";
include "exophora.pml";
include "labels.pml";

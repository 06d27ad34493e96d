// The joint model, with a pretrained encoder's probabilities among its facts.

include "model.pml";
include "encoder-scores.pml";

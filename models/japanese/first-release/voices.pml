// Follows ../voices.pml for a model that release 0.1.0 trained, to which any ある was resultative.

define voiceWord(Result, "ある");

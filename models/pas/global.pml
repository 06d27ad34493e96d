include "local.pml";

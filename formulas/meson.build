formulas = base

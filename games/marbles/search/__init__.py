"""The searches behind the solver, hints and par."""

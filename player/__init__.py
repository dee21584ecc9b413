"""One side's view and a strategy in, unit orders out."""

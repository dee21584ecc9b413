"""`adaptive` and `best-fixed`: which choose by what each parameter was worth in training."""

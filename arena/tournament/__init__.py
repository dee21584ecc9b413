"""Tournaments: the file, the schedule, the store of results, and what is worked out from them."""

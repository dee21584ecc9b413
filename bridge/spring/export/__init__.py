"""Any ruleset written as a Spring game, and any map as a Spring map."""

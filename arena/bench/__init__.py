"""`hairspring bench`: how fast each interface is, beside its target."""

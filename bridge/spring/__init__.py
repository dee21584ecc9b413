"""The Spring engine: our AI inside it, our game exported to it, and matches launched on it."""

"""The rules of the simulated world, and its bundled maps."""

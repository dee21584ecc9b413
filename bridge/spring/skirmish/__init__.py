"""Hairspring as a Skirmish AI: the C shim inside the engine, and the bridge that it starts."""

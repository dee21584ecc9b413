"""Generated maps, and finding a map by its name."""

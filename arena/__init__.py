"""Running things: matches, gathering and statistics."""

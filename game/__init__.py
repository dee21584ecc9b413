"""Shared vocabulary: rulesets, maps, strategies, a side's view, orders and observations."""

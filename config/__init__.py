"""Shipped defaults, as data."""

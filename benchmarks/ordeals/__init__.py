"""Faults done to Hairspring on purpose. Each ordeal raises if it does harm, or returns counts."""

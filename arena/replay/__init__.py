"""Filming a duel, and writing it as one HTML page that plays it back."""

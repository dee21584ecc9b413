"""The names of the map features and their bands."""

from collections.abc import Mapping

THRESHOLDS_FILE = "map-features.toml"

PAPER_BANDS = {
    "RN": ("Few", "Many"),
    "RD": ("High", "Low"),
    "NR": ("No", "Yes"),
    "CL": ("None", "Few", "Many"),
    "DE": ("Far", "Close"),
}
# Ours add a band for no metal, and whether there is a land route.
BANDS = {**PAPER_BANDS, "RN": ("None", "Few", "Many"), "LR": ("Yes", "No")}
TITLES = {
    "RN": "number of metal resources",
    "RD": "resource density",
    "NR": "narrow roads",
    "CL": "cliffs",
    "DE": "distance between bases",
    "LR": "land route",
}

Features = Mapping[str, str]
"""A band for each name in `BANDS`."""

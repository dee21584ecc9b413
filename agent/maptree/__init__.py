"""The decision tree of the map-adaptive paper: from the features of a map to a plan."""

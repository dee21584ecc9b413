"""The case base: what was observed in past games, kept as Parquet files."""

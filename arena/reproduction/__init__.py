"""The experiments of both papers, played in the simulator."""

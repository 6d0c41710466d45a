"""The tick, which compares sources with state and does what is missing, and `run`, which drives it."""

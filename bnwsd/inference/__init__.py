"""Exact inference on arrays: one network value, and two engines that agree on it."""

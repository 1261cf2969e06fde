"""Estimating the parameters."""

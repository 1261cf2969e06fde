"""LDAWN: topics as random walks down WordNet (Boyd-Graber, Blei and Zhu, 2007)."""

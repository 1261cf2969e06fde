"""WordNet senses for English text."""

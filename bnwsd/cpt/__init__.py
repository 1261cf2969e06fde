"""The pairwise terms of the CPTs: P(sense | parent's sense, relation) as a ratio to the prior."""

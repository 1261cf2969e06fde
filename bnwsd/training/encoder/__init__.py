"""Training the encoders of `balanced` and `accurate`; see docs/model-card.md."""

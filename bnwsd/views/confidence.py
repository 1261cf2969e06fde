"""How a probability is shown: as a percentage, and as one of three levels."""

LEVELS = {"sure": "80% or more", "likely": "50 to 80%", "unsure": "under 50%"}


def level(probability: float) -> str:
    """One of `LEVELS`, which agrees with the rounded `percentage`."""
    percent = round(100 * probability)
    return "sure" if percent >= 80 else "likely" if percent >= 50 else "unsure"


def percentage(probability: float) -> str:
    """A whole percentage that rounds no doubt away."""
    percent = round(100 * probability)
    if percent == 100 and probability < 1 - 1e-9:
        return ">99%"
    return "<1%" if percent == 0 else f"{percent}%"

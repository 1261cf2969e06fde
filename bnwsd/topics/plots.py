"""Pictures of a chain's progress."""

from pathlib import Path
from typing import TYPE_CHECKING

from bnwsd.arrays import Array
from bnwsd.atomic import replacing, writing
from bnwsd.errors import OptionError

if TYPE_CHECKING:
    from matplotlib.figure import Figure

FORMATS = ("png", "svg", "pdf")


def convergence(trace: Array) -> "Figure":
    """The log posterior against the sweep."""
    from matplotlib.figure import Figure

    figure = Figure(figsize=(6, 3.5), layout="constrained")
    axes = figure.subplots()
    axes.plot(trace)
    axes.set(xlabel="Sweep", ylabel="Log posterior")
    return figure


def figure_format(path: Path) -> str:
    """The format that a picture's name asks for."""
    suffix = path.suffix[1:].lower()
    if suffix not in FORMATS:
        raise OptionError(f"cannot draw to {path}; end its name in ." + ", .".join(FORMATS))
    return suffix


def save_figure(figure: "Figure", path: Path) -> None:
    """Write a picture whole or not at all."""
    suffix = figure_format(path)
    with writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as temporary:
            figure.savefig(temporary, format=suffix)

"""The spaCy component: `nlp.add_pipe("bnwsd")`.

spaCy imports this package whenever it builds any pipeline, so nothing heavy is imported here.
"""

from contextlib import suppress
from dataclasses import asdict
from typing import Any

from spacy.language import Language

from bnwsd.component import extensions
from bnwsd.component.pipe import SenseTagger
from bnwsd.errors import OptionError
from bnwsd.options import Options

__all__ = ["SenseTagger", "make_component"]

# A process that only reads a `DocBin` makes no component, and still needs the extensions.
extensions.register(force=False)


@Language.factory(
    "bnwsd",
    default_config=asdict(Options()),
    requires=["token.tag", "token.dep", "token.head"],
    assigns=["token._.sense_key", "token._.sense_probability", "token._.sense", "doc._.multiwords"],
)
def make_component(
    nlp: Language,
    name: str,
    preset: str,
    model: str | None,
    engine: str,
    edges: bool,
    topics: bool,
    discourse: str,
    top_k: int,
    min_probability: float,
    topic_model: str | None,
    encoder: str | None,
    threads: int | None,
    restrict: list[str] | None,
    prefer: Any,
) -> SenseTagger:
    """The component for a pipeline. spaCy reads the config's schema from this signature."""
    if nlp.lang != "en":
        raise OptionError(
            f"bnwsd tags English, and this pipeline's language is {nlp.lang!r}; "
            "add it to an English pipeline, such as `bnwsd.load_parser()`"
        )
    options = Options(
        preset=preset,
        model=model,
        engine=engine,
        edges=edges,
        topics=topics,
        discourse=discourse,
        top_k=top_k,
        min_probability=min_probability,
        topic_model=topic_model,
        encoder=encoder,
        threads=threads,
        restrict=restrict,
        prefer=_factors(prefer),
    )
    extensions.register(force=True)
    return SenseTagger(options, name)


def _factors(pairs: Any) -> dict[str, float] | None:
    """`prefer` as a mapping. Saved as one, it would not load: a name in config.cfg ends at ":"."""
    if pairs is None:
        return None
    if isinstance(pairs, list | tuple):
        with suppress(TypeError, ValueError):
            return dict(pairs)
    raise OptionError(
        "spaCy cannot save a mapping from sense keys, so give prefer as a list of pairs, "
        f"such as [('bank%1:17:01::', 10)], not {pairs!r}"
    )

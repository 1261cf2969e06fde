"""The spaCy component: `nlp.add_pipe("bnwsd")`.

spaCy imports this package whenever it builds any pipeline, so nothing heavy is imported here.
"""

from dataclasses import asdict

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
    prefer: dict[str, float] | None,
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
        prefer=prefer,
    )
    extensions.register(force=True)
    return SenseTagger(options, name)

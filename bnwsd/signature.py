"""The signature of a tagger: everything that its results depend on, in one line."""

import json
import zlib

from bnwsd.options import Options
from bnwsd.version import __version__


def signature(options: Options, fingerprint: str) -> str:
    """Fields as `name:value`, joined by `|`. `fingerprint` stands for the parameters."""
    fields = {
        "bnwsd": __version__,
        "wordnet": "3.0",
        "model": fingerprint,
        "preset": options.preset,
        "engine": options.engine,
        "edges": "on" if options.edges else "off",
        "topics": "on" if options.topics else "off",
        "discourse": options.discourse,
    }
    if options.top_k > 1:
        fields["top-k"] = str(options.top_k)
    if options.min_probability:
        fields["min-probability"] = str(float(options.min_probability))
    if options.restrict or options.prefer:
        preferred = {key: float(factor) for key, factor in (options.prefer or {}).items()}
        stated = json.dumps([sorted(options.restrict or ()), preferred], sort_keys=True)
        fields["senses"] = f"{zlib.crc32(stated.encode()):08x}"
    return "|".join(f"{name}:{value}" for name, value in fields.items())

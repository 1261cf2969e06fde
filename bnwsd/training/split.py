"""The SemCor documents that are held out, to choose models and to fit the terms' weights."""

import zlib


def is_held_out(document_id: str) -> bool:
    """Whether a document, named as in `br-a01`, is among the twelfth that is held out."""
    return zlib.crc32(document_id.encode(errors="surrogatepass")) % 12 == 0

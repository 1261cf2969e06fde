"""How training divides a corpus: into the held-out documents and the rest, and into batches."""

import zlib

BATCH_TOKENS = 4000
"""The parameters depend on this: tags leave the counts, and gradients are taken, by the batch."""


def is_held_out(document_id: str) -> bool:
    """Whether a document, named as in `br-a01`, is in the twelfth kept to choose and weigh by."""
    return zlib.crc32(document_id.encode(errors="surrogatepass")) % 12 == 0

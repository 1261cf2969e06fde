"""From a sense key to an NLTK synset."""

import threading
import warnings
from typing import Any

from bnwsd import resources
from bnwsd.errors import OptionError, WordError

# An NLTK reader seeks in shared file handles without a lock, so each thread gets its own.
_readers = threading.local()
_lock = threading.Lock()


def synset_by_key(key: str, wordnet: Any = None) -> Any:
    """The synset with this sense key, in WordNet 3.0 or in another NLTK reader.

    Raises:
        WordError: The wordnet has no sense with this key.
    """
    reader = own_reader() if wordnet is None else wordnet
    if not hasattr(reader, "lemma_from_key"):
        raise OptionError(
            f"wordnet must be an NLTK reader, such as nltk.corpus.wordnet31, not {wordnet!r}"
        )
    with _lock:  # the caller's reader may be shared
        return _look_up(key, reader)


def _look_up(key: str, reader: Any) -> Any:
    from nltk.corpus.reader.wordnet import WordNetError

    try:
        return reader.lemma_from_key(key).synset()
    except (WordNetError, ValueError, KeyError) as error:
        raise WordError(
            f"WordNet {reader.get_version()} has no sense with the key {key!r}; "
            "look for its successor among the synsets of the lemma"
        ) from error


def own_reader() -> Any:
    """This thread's NLTK reader of WordNet 3.0."""
    if not hasattr(_readers, "reader"):
        import nltk.data
        from nltk.corpus.reader.wordnet import WordNetCorpusReader

        class Reader(WordNetCorpusReader):  # type: ignore[misc]
            def map_wn(self, version: str = "wordnet") -> None:
                """This is WordNet 3.0: NLTK need not load a second copy to map it to."""

        folder = resources.wordnet_folder().resolve()
        with _lock, warnings.catch_warnings():
            warnings.filterwarnings("ignore", "The multilingual functions")
            # NLTK reads only below its data paths.
            if str(folder) not in nltk.data.path:
                nltk.data.path.append(str(folder))
            _readers.reader = Reader(str(folder), None)
    return _readers.reader

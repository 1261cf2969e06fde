import shutil
from concurrent.futures import ThreadPoolExecutor

import nltk.data
import pytest
from nltk.corpus.reader.wordnet import WordNetCorpusReader

from bnwsd import resources
from bnwsd.errors import OptionError, WordError
from bnwsd.lexicon import Sense

RIVER_BANK = "bank%1:17:01::"


@pytest.fixture
def other_wordnet(tmp_path, monkeypatch):
    """A wordnet of one synset, with a WordNet 3.0 key at a new offset."""

    class Reader(WordNetCorpusReader):
        def map_wn(self, version="wordnet"):
            return None

    header = "  1 WordNet 9.9 Copyright nobody\n"
    offset = f"{len(header):08}"
    files = {
        "data.adj": header,
        "data.noun": f"{header}{offset} 17 n 01 bank 1 000 | a river's edge\n",
        "index.noun": f"bank n 1 0 1 0 {offset}\n",
        "index.sense": f"{RIVER_BANK} {offset} 1 0\n",
    }
    for file in resources.wordnet_folder().iterdir():
        (tmp_path / file.name).touch(0o600)
        (tmp_path / file.name).write_text(files.get(file.name, ""))
    shutil.copyfile(resources.wordnet_folder() / "lexnames", tmp_path / "lexnames")
    monkeypatch.setattr(nltk.data, "path", [*nltk.data.path, str(tmp_path)])
    with pytest.warns(UserWarning, match="multilingual"):
        return Reader(str(tmp_path), None)


@pytest.mark.filterwarnings("error::UserWarning")
def test_a_sense_becomes_a_working_nltk_synset(lexicon):
    synset = Sense.from_key(lexicon, RIVER_BANK).to_nltk()
    assert synset.name() == "bank.n.01"
    assert [hypernym.name() for hypernym in synset.hypernyms()] == ["slope.n.01"]


def test_threads_get_the_right_synsets_in_every_part_of_speech(lexicon):
    senses = [
        Sense.from_key(lexicon, lexicon.key(index))
        for index in range(0, len(lexicon.sense_synset), 499)
    ]
    assert {sense.key.partition("%")[2][0] for sense in senses} == set("12345")
    with ThreadPoolExecutor(2) as pool:
        synsets = list(pool.map(Sense.to_nltk, senses))
    found = [(synset.pos().replace("s", "a"), synset.offset()) for synset in synsets]
    assert found == [(sense.pos, sense.offset) for sense in senses]


def test_another_wordnet_is_reached_by_key(lexicon, other_wordnet):
    synset = Sense.from_key(lexicon, RIVER_BANK).to_nltk(other_wordnet)
    assert (synset.offset(), synset.definition()) == (33, "a river's edge")


@pytest.mark.parametrize("key", ["bank%1:14:00::", "able%3:00:00::", "zebra%1:05:00::"])
def test_a_key_that_the_other_wordnet_lacks_is_named(lexicon, other_wordnet, key):
    with pytest.raises(WordError, match=f"WordNet 9.9 has no sense with the key '{key}'"):
        Sense.from_key(lexicon, key).to_nltk(other_wordnet)


def test_something_that_is_not_a_reader_is_refused(lexicon):
    with pytest.raises(OptionError, match="must be an NLTK reader"):
        Sense.from_key(lexicon, RIVER_BANK).to_nltk("wordnet31")

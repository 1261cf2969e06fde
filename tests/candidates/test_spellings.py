import pytest

from bnwsd import store
from bnwsd.candidates.index import Index
from bnwsd.text import POS


def names(lexicon, entries):
    return {f"{lexicon.entry_lemmas[e]}.{POS[lexicon.entry_pos[e]]}" for e in entries}


@pytest.mark.parametrize(
    ("spelling", "entry"),
    [
        ("geese", "goose.n"),
        ("Churches", "church.n"),
        ("FIREMEN", "fireman.n"),
        ("spoonsful", "spoonful.n"),
        ("readied", "ready.v"),
        ("blogged", "blog.v"),
        ("dying", "die.v"),
        ("runnin'", "run.v"),
        ("happiest", "happy.a"),
        ("worse", "bad.a"),
        ("sooner", "soon.r"),
        ("Cafés", "cafe.n"),
        ("nai\u0308ve", "naive.a"),
        ("ﬂowers", "flower.n"),
        ("haemorrhaging", "hemorrhage.v"),
        ("ice-creams", "ice_cream.n"),
        ("well known", "well-known.a"),
        ("co-operated", "cooperate.v"),
        ("stockmarket", "stock_market.n"),
        ("dry-cleans", "dry_clean.v"),
        ("took  place", "take_place.v"),
        ("attorneys general", "attorney_general.n"),
        ("mothers-in-law", "mother-in-law.n"),
        ("corpora lutea", "corpus_luteum.n"),
        ("Alzheimer’s disease", "alzheimer's_disease.n"),
        ("lost her temper", "lose_one's_temper.v"),
        ("U.S.", "u.s..n"),
        ("U.S", "u.s..n"),
        ("Ph.D.", "ph.d..n"),
        ("o'clock", "o'clock.r"),
    ],
)
def test_a_spelling_leads_to_its_entry(finder, lexicon, spelling, entry):
    assert entry in names(lexicon, finder.entries(spelling))


@pytest.mark.parametrize(
    ("spelling", "entries"),
    [
        ("was", {"be.v"}),
        ("hoped", {"hope.v"}),
        ("hopped", {"hop.v"}),
        ("singed", {"singe.v"}),
        ("axes", {"ax.n", "axe.n", "axis.n", "ax.v", "axe.v"}),
        ("archer", {"archer.n"}),
        ("e-mail", {"e-mail.n", "e-mail.v"}),
        ("take places", set()),
        ("zorbled", set()),
        ("", set()),
        ("-", set()),
    ],
)
def test_a_spelling_leads_to_nothing_else(finder, lexicon, spelling, entries):
    assert names(lexicon, finder.entries(spelling)) == entries


def test_every_lemma_is_an_entry_of_its_own_spelling(finder, lexicon):
    sample = range(0, len(lexicon.entry_lemmas), 23)
    lost = [e for e in sample if e not in finder.entries(lexicon.entry_lemmas[e].replace("_", " "))]
    assert names(lexicon, lost) == set()


def test_the_index_answers_the_same_before_and_after_it_builds_its_dictionary(lexicon):
    index = Index(lexicon, store.load(store.SHIPPED / "readings.npz", "readings").arrays)
    keys = ["dog", "well", "mother_in", "mother_in_law", "zorble", "", *lexicon.entry_lemmas[::99]]
    rounds = [[list(index.entries(key)) for key in keys] for _ in range(5)]
    assert rounds[0] == rounds[-1]
    assert names(lexicon, rounds[0][0]) == {"dog.n", "dog.v"}

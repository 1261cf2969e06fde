import pytest
from hypothesis import given
from hypothesis import strategies as st

from bnwsd import corpora
from bnwsd.batch import TAG
from bnwsd.corpora.universal import Tree, penn_tag
from bnwsd.errors import InputError


def rows(sentence):
    """CoNLL-U from words written as form/tag/head/label."""
    words = enumerate((word.split("/") for word in sentence.split()), 1)
    return "".join(f"{n}\t{f}\t_\t_\t{t}\t_\t{h}\t{d}\t_\t_\n" for n, (f, t, h, d) in words) + "\n"


def arcs(text):
    forms = [text.text[token.start : token.end] for token in text.tokens]
    return " ".join(f"{f}/{t.dep}/{forms[t.head]}" for f, t in zip(forms, text.tokens, strict=True))


def test_text_tokens_and_sentences_come_from_the_file(samples):
    (text,) = corpora.read(samples / "harbour.conllu")
    assert (
        text.text == "The boat is on the bank of the river. Fishermen didn't turn the engines off."
    )
    assert (text.id, text.sentences, text.targets) == ("harbour", (0, 38), None)
    assert "n't/neg/turn turn/ROOT/turn the/det/engines engines/dobj/turn off/prt/" in arcs(text)


def test_without_comments_the_text_is_rebuilt(samples, read):
    (full,) = corpora.read(samples / "harbour.conllu")
    lines = (samples / "harbour.conllu").read_text().splitlines()
    (bare,) = read("\r\n".join(line for line in lines if not line.startswith("#")))
    assert (bare.text, bare.tokens) == (full.text, full.tokens)


@pytest.mark.parametrize(
    ("universal", "expected"),
    [
        (
            "It/PRP/4/nsubj is/VBZ/4/cop on/IN/4/case ice/NN/0/root",
            "It/nsubj/is is/ROOT/is on/prep/is ice/pobj/on",
        ),
        (
            "Tea/NN/5/nsubj is/VBZ/5/cop not/RB/5/advmod very/RB/5/advmod hot/JJ/0/root",
            "Tea/nsubj/is is/ROOT/is not/neg/is very/advmod/hot hot/acomp/is",
        ),
        (
            "Ann/NNP/4/nsubj Lee/NNP/1/flat is/VBZ/4/cop fit/JJ/0/root or/CC/6/cc ran/VBD/4/conj",
            "Ann/compound/Lee Lee/nsubj/is is/ROOT/is fit/acomp/is or/cc/is ran/conj/is",
        ),
        (
            "eat/VB/0/root figs/NNS/1/obj nuts/NNS/2/conj and/CC/5/cc rice/NN/2/conj",
            "eat/ROOT/eat figs/dobj/eat nuts/conj/figs and/cc/nuts rice/conj/nuts",
        ),
        (
            "Oak/NN/3/nsubj:pass was/VBD/3/aux:pass hit/VBN/0/root by/IN/5/case ice/NN/3/obl:agent",
            "Oak/nsubjpass/hit was/auxpass/hit hit/ROOT/hit by/agent/hit ice/pobj/by",
        ),
        (
            "try/VB/0/root to/TO/3/mark win/VB/1/xcomp by/IN/5/mark lying/VBG/3/advcl",
            "try/ROOT/try to/aux/win win/xcomp/try by/prep/win lying/pcomp/by",
        ),
        (
            "Jo/NNP/3/nmod:poss 's/POS/1/case dog/NN/0/root that/WDT/5/nsubj bit/VBD/3/acl:relcl",
            "Jo/poss/dog 's/case/Jo dog/ROOT/dog that/nsubj/bit bit/relcl/dog",
        ),
        (
            "sat/VBD/0/root on/IN/1/prep ice/NN/2/pobj and/CC/3/cc snow/NN/3/conj",
            "sat/ROOT/sat on/prep/sat ice/pobj/on and/cc/ice snow/conj/ice",
        ),
    ],
)
def test_trees_take_the_scheme_of_the_parser(read, universal, expected):
    assert arcs(read(rows(universal))[0]) == expected


LABELS = st.sampled_from("cop case mark conj cc flat nsubj obl advmod punct".split())


@given(st.lists(st.tuples(st.integers(0, 99), LABELS), max_size=9), st.randoms())
def test_any_tree_stays_a_tree(dependents, rng):
    order = rng.sample(range(len(dependents) + 1), len(dependents) + 1)
    heads, labels = [order[0]] * len(order), ["root"] * len(order)
    for at, (head, label) in enumerate(dependents, 1):
        heads[order[at]], labels[order[at]] = order[head % at], label
    tree = Tree(["a"] * len(order), rng.choices(["NN", "IN", "VBG"], k=len(order)), heads, labels)
    tree.convert()
    tops = list(range(len(order)))
    for _ in order:
        tops = [tree.heads[word] for word in tops]
    assert set(tops) == {tree.labels.index("ROOT")}


@pytest.mark.parametrize(
    ("form", "upos", "features", "tag"),
    [
        ("boats", "NOUN", {"Number": "Plur"}, "NNS"),
        ("sails", "VERB", {"Tense": "Pres", "Person": "3", "Number": "Sing"}, "VBZ"),
        ("sunk", "VERB", {"Tense": "Past", "VerbForm": "Part"}, "VBN"),
        ("Could", "AUX", {}, "MD"),
        ("deeper", "ADJ", {"Degree": "Cmp"}, "JJR"),
        ("her", "PRON", {"Poss": "Yes"}, "PRP$"),
        ("’s", "PART", {}, "POS"),
    ],
)
def test_penn_tags_are_derived_where_xpos_is_none(form, upos, features, tag):
    assert penn_tag(form, upos, "_", features) == penn_tag(form, upos, "NN1", features) == tag
    assert tag in TAG


def test_documents_split_at_newdoc_and_may_be_unparsed(read):
    first, second = read(f"# newdoc\n{rows('Hi/_/_/_')}# newdoc id = b\n{rows('Go/VB/_/_')}")
    assert (first.id, second.id) == ("input:1", "b")
    assert [(t.tag, t.head) for t in first.tokens + second.tokens] == [(None, None), ("VB", None)]


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        ("1 Go _ _ _ _ 0 root _ _\n\n", "line 3: not a CoNLL-U row"),
        (rows("Go/VB/7/root"), "line 3: the head '7' is no word"),
        (rows("Go/VB/0/root")[:-1] * 2 + "\n", "line 4: word 1 stands where 2 is due"),
    ],
)
def test_a_bad_sentence_is_named_and_the_others_are_kept(read, bad, message):
    content = rows("Run/VB/0/root") + bad + rows("Hide/VB/0/root")
    assert read(content, on_bad_record=str)[0].text == "Run Hide"
    with pytest.raises(InputError, match=message):
        read(content)

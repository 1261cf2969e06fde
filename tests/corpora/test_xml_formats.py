import re

import pytest

from bnwsd import corpora
from bnwsd.corpora import safe_xml
from bnwsd.errors import InputError


def words(text):
    return {t.id: " ".join(text.text[a:b] for a, b in t.parts) for t in text.targets}


def corpus(body, prologue=""):
    return f'{prologue}<corpus lang="en">\n<text id="d">{body}</text></corpus>'


def test_unified_xml_keeps_tokens_lemmas_tags_and_sentences(samples):
    (text,) = corpora.read(samples / "unified.xml")
    assert (text.id, text.text) == (
        "d000",
        "The storm flooded the town hall. Its cellar isn't dry.",
    )
    assert text.sentences == (0, 33)
    assert [(t.lemma, t.pos) for t in text.tokens[:5]] == [
        ("the", ""), ("storm", "n"), ("flood", "v"), ("the", ""), ("town_hall", "n")
    ]  # fmt: skip
    assert words(text)["d000.s000.t002"] == "town hall"
    assert [target.pos for target in text.targets] == ["n", "v", "n", "a"]


def test_all_words_xml_has_satellites_and_no_annotation(samples):
    (text,) = corpora.read(samples / "all-words.xml")
    assert (
        text.text
        == 'The mayor borrowed $900 from the bank. "We can\'t turn the pumps off," she said.'
    )
    assert words(text)["d00.s01.t04"] == "turn off"
    assert text.sentences is None
    assert {(t.lemma, t.pos, t.item) for t in text.targets} == {(None, None, "d00")}
    assert len(text.tokens) == 22


def test_satellites_may_come_first_repeat_or_dangle(read):
    (text,) = read(
        corpus("""
        <sat id="a">in</sat>\n<head id="1" sats="a a gone">fact</head>\nshe\n*T*-1
        <head id="2" sats="a">gave</head>\n<sat id="a">up</sat>\n<sat id="stray">too</sat>
        """)
    )
    assert text.text == "in fact she gave up too"
    assert words(text) == {"1": "in fact", "2": "gave up"}


def test_a_distant_satellite_is_anothers(read):
    (text,) = read(
        corpus('<head id="1" sats="a">gave</head>' + "\nand" * 200 + '\n<sat id="a">up</sat>')
    )
    assert words(text) == {"1": "gave"}


def test_the_official_entities_need_no_dtd(read):
    entities = "&dollar; &percnt; &lsqb; &rsqb; &bsol; &circ; &lowbar; &verbar; caf&eacute;"
    (text,) = read(corpus(entities.replace(" ", "\n")))
    assert [text.text[t.start : t.end] for t in text.tokens] == [*"$%[]\\^_|", "café"]


def test_semeval_variants_give_sentences_lemmas_and_late_answers(read):
    first, second = read("""<corpus><text id="a"><s>
        Prices\n<head id="1" sats="2" lemma="go up">went</head>\n<sat id="2">up</sat>\n.</s></text>
        <text id="b"><sentence>Hi\n.</sentence><sentence>
        <instance id="3" lemma="be" pos="v">Is</instance>\nit\n?</sentence></text>
        <answer head="1" senseid="go_up%2:30:00::"/></corpus>""")
    assert (first.targets[0].lemma, first.targets[0].senses) == ("go_up", ("go_up%2:30:00::",))
    assert (second.text, second.sentences, second.targets[0].pos) == ("Hi. Is it?", (0, 4), "v")


def test_heads_in_running_prose_leave_the_tokens_to_the_parser(read):
    (text,) = read(corpus('The old (<head id="1">bank</head>) was shut, at last.'))
    assert (text.text, text.tokens) == ("The old (bank) was shut, at last.", None)
    assert words(text) == {"1": "bank"}


def test_a_lexical_sample_has_a_text_for_each_instance(samples):
    first, second = corpora.read(samples / "lexical-sample.xml")
    assert second.text == "The café's owner asked the bank for a loan."
    assert words(first) == {"bank.n.1": "banks"}
    target = first.targets[0]
    assert (target.lemma, target.pos, target.item) == ("bank", "n", "bank.n")
    assert target.senses == ("bank%1:17:01::",)


def test_a_bad_instance_costs_only_itself(read):
    problems = []
    (text,) = read(
        """<corpus><lexelt item="call" pos="v">
        <instance id="1"><context>No head.</context></instance>
        <instance id="2"><context>It <head sats="s">calls</head> <sat id="s">for</sat> it.</context>
        </instance></lexelt></corpus>""",
        on_bad_record=problems.append,
    )
    assert str(problems[0]).startswith("input, line 2: instance '1' has no <head>")
    assert (words(text), text.targets[0].pos) == ({"2": "calls for"}, "v")


@pytest.mark.parametrize("quoted", [True, False], ids=["xml", "sgml"])
def test_semcor_has_targets_for_senses_but_not_for_names(samples, read, quoted):
    content = (samples / "semcor.xml").read_text()
    (text,) = read(content if quoted else content.replace('"', ""))
    assert text.text == "Mr. Baker turned the engine off.\n\nThe bank stayed shut."
    assert list(words(text).values()) == ["turned off", "engine", "bank"]
    assert text.targets[2].senses == ("bank%1:14:00::", "bank%1:06:00::")
    assert [t.lemma for t in text.tokens if t.lemma] == ["turn_off", "engine", "bank"]


def test_a_semcor_folder_is_read_in_the_order_of_its_ids(samples, save):
    content = (samples / "semcor.xml").read_text()
    save("Notes.", "semcor/README")
    for name in ("brown1/br-c01", "brownv/br-a03"):
        save(content.replace("harbour", name[7:]), f"semcor/{name}.xml")
    assert [text.id for text in corpora.read_semcor("semcor")] == ["br-a03", "br-c01"]
    save("Notes.", "other/README")
    with pytest.raises(InputError, match="no SemCor files"):
        corpora.read_semcor("other")


@pytest.mark.parametrize(
    ("declared", "actual", "option"),
    [("iso-8859-1", "latin-1", None), ("utf-16", "utf-16", None), ("utf-8", "cp1252", "cp1252")],
)
def test_xml_is_decoded_as_declared_or_as_told(read, declared, actual, option):
    content = corpus("café", f'<?xml version="1.0" encoding="{declared}"?>').encode(actual)
    assert read(content, encoding=option)[0].text == "café"


def test_no_other_file_is_opened(read, save):
    save('<!ENTITY word "secret">', "outside.dtd")
    with pytest.raises(InputError, match="unknown entity &word;"):
        read(corpus("&word;", '<!DOCTYPE corpus SYSTEM "outside.dtd">'))


@pytest.mark.parametrize(
    "declarations",
    [
        '<!ENTITY a SYSTEM "outside.txt">',
        '<!ENTITY % a SYSTEM "outside.dtd"> %a;',
        '<!ENTITY b "ha"><!ENTITY a "&b;&b;&b;">',
        '<!ENTITY b "ha"><!ENTITY a "&#38;b;&#38;b;">',
        f'<!ENTITY a "{"ha" * 500}">',
    ],
)
def test_external_and_swelling_entities_are_refused_where_declared(read, declarations):
    with pytest.raises(InputError, match="line 1: the entity 'a' is external, nested or over"):
        read(corpus("&a;", f"<!DOCTYPE corpus [{declarations}]>"))


def test_a_short_internal_entity_is_expanded(read):
    assert read(corpus("&a;", '<!DOCTYPE corpus [<!ENTITY a "bank">]>'))[0].text == "bank"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (corpus("\n<head id='1'>bank</sat>"), "input, line 3: broken XML at column 20"),
        (corpus("a")[:-9], "broken XML"),
        (corpus("<head>bank</head>"), "line 2: <head> has no id"),
        (corpus("<head id='1'/>"), "line 2: <head> is empty"),
        (f'<corpus><text id="{"d" * 1001}"/></corpus>', "the id is over 1,000 characters"),
        (corpus("<s>" * 200), "nest more than 100 deep"),
        (corpus("a", '<?xml version="1.0" encoding="nonsense"?>'), "give --encoding"),
        ('<?xml version="1.0"?><svg><text>Hi</text></svg>', "--input-format text"),
        ("<html><body>Hi</body></html>", "--input-format text"),
        ("<!DOCTYPE html>\n<html><head><meta charset=utf-8>", "--input-format text"),
    ],
)
def test_bad_xml_is_named_with_its_place(read, content, message):
    with pytest.raises(InputError, match=re.escape(message)):
        read(content)


def test_a_text_of_too_many_elements_is_refused(read, monkeypatch):
    monkeypatch.setattr(safe_xml, "MAX_ELEMENTS", 50)
    assert len(read("<corpus>" + "<text><wf>a</wf></text>" * 60 + "</corpus>")) == 60
    with pytest.raises(InputError, match="over 50 elements"):
        read(corpus("<wf>a</wf>" * 60))

import base64
import hashlib
import io
import re
from dataclasses import replace
from html.parser import HTMLParser

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bnwsd import Sense, Target, Text
from bnwsd.parsing import parts
from bnwsd.views import page
from bnwsd.views.confidence import level, percentage

RIVER = "She sat on the bank of the river.\n\n\tThen  she turned the radio off.\n"
MARKUP = "The <script>alert(\"dog\")</script> &amp; </template><img src=x> 'cat' </div> ran."


class Page(HTMLParser):
    """What a browser would make of the markup: its elements, each text, and the marked words."""

    def __init__(self, markup):
        super().__init__()
        self.open, self.tags, self.texts, self.words = [], [], [], []
        self.feed(markup)
        self.close()
        assert not self.open

    def handle_starttag(self, tag, attrs):
        attributes = dict(attrs)
        self.tags.append((tag, attributes))
        classes = attributes.get("class", "").split()
        if tag != "meta":
            self.open.append({tag, *classes})
        if "bnwsd-text" in classes:
            self.texts.append("")
        if "bnwsd-word" in classes:
            self.words.append(attributes | {"text": ""})

    def handle_endtag(self, tag):
        assert tag in self.open.pop()

    def handle_data(self, data):
        within = set().union(*self.open)
        if "bnwsd-text" in within and not within & {"template", "bnwsd-card"}:
            self.texts[-1] += data
            if "bnwsd-word" in within:
                self.words[-1]["text"] += data


def written(documents):
    stream = io.StringIO()
    page.write_page(documents, stream)
    return stream.getvalue()


@pytest.fixture
def slope(lexicon):
    return Sense.from_key(lexicon, "bank%1:17:01::").definition


@pytest.fixture(params=["page", "fragment"])
def render(request):
    return page.fragment if request.param == "fragment" else lambda document: written([document])


def test_the_text_is_as_it_was_written_and_has_its_definitions(fast, render, slope):
    markup = render(fast.tag(RIVER))
    assert Page(markup).texts == [RIVER]
    assert slope in markup


def test_markup_stays_text(fast, render):
    found = Page(render(fast.tag(Text(MARKUP, id=MARKUP))))
    assert found.texts == [MARKUP]
    assert "img" not in dict(found.tags)
    assert [tag for tag, _ in found.tags].count("script") == (render is not page.fragment)


@given(st.text("ab <>&\"'/\n=é😀", max_size=30))
def test_any_text_comes_back(fast, text):
    assert Page(written([fast.tag(f"dog {text} cat")])).texts == [f"dog {text} cat"]


def test_what_utf8_cannot_hold_is_replaced(fast, render):
    markup = render(fast.tag("A dog\x00 and\x0ca cat \ud800"))
    assert Page(markup.encode().decode()).texts == ["A dog\ufffd and a cat \ufffd"]


def test_nothing_is_requested(fast, render):
    assert not re.search(r"https?:|src=|href=|url\(|@import", render(fast.tag(RIVER)))


def test_the_policy_lets_only_our_script_run(fast):
    markup = written([fast.tag(RIVER)])
    script = re.search("<script>(.*?)</script>", markup, re.DOTALL)[1]
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    assert f"script-src 'sha256-{digest}'" in markup


def test_a_split_multiword_is_one_tab_stop_with_linked_parts(fast):
    turned, radio, off = Page(written([fast.tag(RIVER)])).words[-3:]
    assert [word["text"] for word in (turned, radio, off)] == ["turned", "radio", "off"]
    assert [word["tabindex"] for word in (turned, radio, off)] == ["0", "0", "-1"]
    assert (turned["data-word"], turned["data-senses"]) == (off["data-word"], off["data-senses"])


def test_each_sense_is_stored_once_and_before_its_use(fast, slope):
    markup = written(fast.pipe([RIVER] * 3))
    assert markup.count(slope) == 1
    stored = set()
    for tag, attributes in Page(markup).tags:
        if tag == "template":
            stored.add(attributes["id"])
        for entry in attributes.get("data-senses", "").split():
            assert f"s{entry.partition(':')[0]}" in stored


def test_a_card_accounts_for_every_sense(fast):
    (bank,) = [word for word in Page(written([fast.tag(RIVER)])).words if word["text"] == "bank"]
    senses = fast.tag(RIVER).words[1].senses
    listed = bank["data-senses"].split()
    assert listed[:2] == [f"{s.index}:{percentage(s.probability)}" for s in senses[:2]]
    assert len(listed) + int(bank["data-more"]) == len(senses)


def test_the_parts_of_a_text_make_one_section(fast, monkeypatch):
    monkeypatch.setattr(parts, "PART_CHARACTERS", 100)
    documents = list(fast.stream([RIVER * 5, "", RIVER]))
    assert len(documents) > 3
    assert Page(written(documents)).texts == [RIVER * 5, "", RIVER]


def test_each_document_is_written_before_the_next_is_read(fast):
    stream, sections = io.StringIO(), []

    def documents():
        for document in fast.pipe([RIVER] * 3):
            sections.append(stream.getvalue().count("</section>"))
            yield document

    page.write_page(documents(), stream)
    assert sections == [0, 1, 2]


def test_no_documents_make_a_whole_page():
    assert Page(written([])).texts == []


def test_overlapping_instances_repeat_no_text(fast, render):
    document = fast.tag(Text("The interest rate rose.", targets=(Target("a", ((4, 17),)),)))
    (word,) = document.words
    document = replace(document, words=(word, replace(word, end=12, parts=((4, 12),))))
    assert Page(render(document)).texts == ["The interest rate rose."]


def test_a_fragment_needs_no_script_and_styles_only_itself(fast, slope):
    markup = fast.tag(RIVER)._repr_html_()
    assert slope in Page(markup).words[1]["title"]
    style = re.sub(
        r"/\*.*?\*/|\([^()]*\)", "", re.search("<style>(.*)</style>", markup, re.DOTALL)[1]
    )
    selectors = [s.strip() for rule in re.findall(r"([^{}]+)\{", style) for s in rule.split(",")]
    assert selectors
    assert all(selector.startswith(".bnwsd") for selector in selectors)


def test_a_fragment_of_a_long_text_says_that_it_is_cut(fast, monkeypatch):
    monkeypatch.setattr(page, "NOTEBOOK_WORDS", 2)
    markup = page.fragment(fast.tag(RIVER))
    assert Page(markup).texts == ["She sat on the bank of the "]
    assert "the first 2 of" in markup


@pytest.mark.parametrize(
    ("probability", "shown", "name"),
    [
        (1.0, "100%", "sure"),
        (0.999, ">99%", "sure"),
        (0.797, "80%", "sure"),
        (0.5, "50%", "likely"),
        (0.001, "<1%", "unsure"),
    ],
)
def test_confidence(probability, shown, name):
    assert (percentage(probability), level(probability)) == (shown, name)

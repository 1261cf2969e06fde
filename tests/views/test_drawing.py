from dataclasses import replace
from itertools import combinations
from xml.etree import ElementTree

from hypothesis import given
from hypothesis import strategies as st

from bnwsd.explanation import Node, Parent
from bnwsd.views.drawing import draw
from bnwsd.views.routes import route

RIVER = "She sat on the bank of the river."


def texts(element):
    return [text.text for text in element.findall(".//{*}text")]


def diagram_of(tagger, text):
    return tagger.tag(text).sentences[0].diagram()


def test_rows_give_the_words_in_order_with_their_senses(fast):
    picture = ElementTree.fromstring(fast.tag(RIVER).sentences[0]._repr_svg_())
    rows = [texts(row) for row in picture.findall("{*}g")]
    assert [row[0] for row in rows] == ["sat", "bank", "river"]
    assert rows[2][1:5] == ["T", "E", "100%", "river%1:17:00::"]
    assert rows[1][-1] == fast.disambiguate(RIVER, "bank")[0].definition
    assert {RIVER, "on", "of"} <= set(texts(picture))


def test_only_the_nodes_that_exist_are_indicated(fast):
    diagram = diagram_of(fast, RIVER)
    nodes = tuple(replace(node, has_topic=False) for node in diagram.nodes)
    bare = texts(ElementTree.fromstring(draw(replace(diagram, nodes=nodes, evidence=()))))
    assert not {"T", "E"} & set(bare)


def test_the_focus_and_its_edges_are_picked_out(fast):
    picture = ElementTree.fromstring(fast.explain(RIVER, "sat").svg())
    colours = {text.text: text.get("fill") for text in picture.findall(".//{*}text")}
    assert colours["sat"] != colours["bank"] == colours["river"]
    assert colours["on"] != colours["of"]


def test_a_word_within_a_multiword_is_pale(fast):
    diagram = diagram_of(fast, "A high school opened.")
    rows = ElementTree.fromstring(draw(diagram)).findall("{*}g")
    assert [texts(row)[0] for row in rows if row.get("opacity")] == ["high"]


def test_markup_and_control_characters_stay_text(fast):
    diagram = diagram_of(fast, RIVER)
    text = '</text><script>"&\x00\ud800\uffff'
    nodes = tuple(replace(node, text=text) for node in diagram.nodes)
    picture = ElementTree.fromstring(draw(replace(diagram, text=text, nodes=nodes)).encode())
    assert picture.find(".//{*}script") is None
    assert texts(picture)[0] == '</text><script>"&\\x00\ufffd\ufffd'


def test_a_sentence_with_no_nodes_says_so(fast):
    assert "No word of this sentence" in draw(diagram_of(fast, "And of it?"))


def test_a_long_sentence_is_taller_and_hardly_wider(fast):
    short, long = (
        ElementTree.fromstring(draw(diagram_of(fast, "She saw " + "a dog and " * n + "a cat.")))
        for n in (2, 20)
    )
    assert int(long.get("height")) > 3 * int(short.get("height"))
    assert int(long.get("width")) < 1.2 * int(short.get("width"))


@given(st.lists(st.sets(st.integers(0, 7), max_size=2), min_size=8, max_size=8))
def test_edges_of_different_parents_share_no_line(parents):
    nodes = [
        Node(0, 0, "", None, tuple(Parent(p, "of") for p in own if p != child), False)
        for child, own in enumerate(parents)
    ]
    routes = route(nodes)
    edges = [(parent.node, child) for child, node in enumerate(nodes) for parent in node.parents]
    assert sorted((edge.parent, edge.child) for edge in routes) == sorted(edges)
    for one, other in combinations(routes, 2):
        if one.parent != other.parent:
            ends = [sorted((e.parent + e.start, e.child + e.end)) for e in (one, other)]
            (_, bottom), (top, _) = sorted(ends)
            assert one.lane != other.lane or bottom < top
            assert set(ends[0]).isdisjoint(ends[1])

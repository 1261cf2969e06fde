import networkx as nx
import numpy as np
import pytest

from bnwsd import Text, Token, store
from bnwsd.batch import DEPS
from bnwsd.candidates import CandidateFinder
from bnwsd.parsing import Parser
from bnwsd.structure import CLIQUE_BUDGET, previous_word_parents, structural_parents


def parents(tagger, text, word):
    nodes = tagger.tag(text).sentences[0].diagram().nodes
    node = next(node for node in nodes if node.text == word)
    return {(nodes[parent.node].text, parent.relation) for parent in node.parents}


@pytest.mark.parametrize(
    ("text", "word", "expected"),
    [
        ("The old dog barked.", "old", {("dog", "adjective")}),
        ("The old dog barked.", "barked", set()),
        ("They fished from the bank.", "bank", {("fished", "from")}),
        ("The letter was written by a clerk.", "letter", {("written", "object")}),
        ("The letter was written by a clerk.", "clerk", {("written", "subject")}),
        ("The soup is hot.", "hot", {("is", "predicate"), ("soup", "adjective")}),
        ("She drank tea and port.", "port", {("tea", "conjunct"), ("drank", "object")}),
        ("The dog barked and ran.", "dog", {("barked", "subject"), ("ran", "subject")}),
        ("The dog tried to swim.", "dog", {("tried", "subject"), ("swim", "subject")}),
        ("I read the letter that she wrote.", "letter", {("read", "object"), ("wrote", "object")}),
        ("I read the letter that she wrote.", "wrote", set()),
        ("I fed the dog that barked.", "dog", {("fed", "object"), ("barked", "subject")}),
        ("The grand jury met.", "grand jury", {("met", "subject")}),
    ],
)
def test_the_rules(fast, text, word, expected):
    assert parents(fast, text, word) == expected


@pytest.fixture(scope="module")
def finder(lexicon):
    return CandidateFinder(lexicon, store.SHIPPED / "readings.npz")


def random_parse(random):
    words = random.choice(["break", "line", "run", "cat", "she", "of", "which"], 14).tolist()
    labels = "conj conj relcl acl xcomp nsubj nsubjpass dobj acomp attr pobj prep aux".split()
    order, tokens, start = random.permutation(len(words)), [], 0
    heads = {word: order[random.integers(max(at, 1))] for at, word in enumerate(order)}
    for index, word in enumerate(words):
        tag = {"she": "PRP", "of": "IN", "which": "WDT"}.get(word) or random.choice(["NN", "VBN"])
        dep = "ROOT" if heads[index] == index else random.choice([*labels, random.choice(DEPS)])
        tokens.append(Token(start, start + len(word), tag=tag, dep=dep, head=int(heads[index])))
        start += len(word) + 1
    return Text(" ".join(words), tokens=tuple(tokens))


def test_any_parse_gives_an_acyclic_network_with_small_cliques(finder):
    random, second_parents = np.random.default_rng(0), 0
    for tokens in Parser().batches(random_parse(random) for _ in range(1500)):
        candidates = finder.find(tokens)
        structure = structural_parents(tokens, candidates)
        graph = nx.DiGraph(zip(structure.parent.tolist(), structure.child.tolist(), strict=True))
        assert graph.number_of_edges() == len(structure)
        assert nx.is_directed_acyclic_graph(graph)
        assert max(degree for _, degree in graph.in_degree) <= 2
        sentence = tokens.sentence[candidates.node_token]
        assert (sentence[structure.child] == sentence[structure.parent]).all()
        moral, sizes = nx.moral_graph(graph), np.diff(candidates.state_offsets)
        assert nx.is_chordal(moral)
        for clique in nx.find_cliques(moral):
            assert len(clique) < 3 or (len(clique) == 3 and sizes[clique].prod() <= CLIQUE_BUDGET)
        second_parents += np.count_nonzero(np.diff(structure.child) == 0)
    assert second_parents > 100


def test_the_baseline_chains_words_within_a_sentence(finder):
    (tokens,) = Parser().batches([Text("The old dog barked. The cat slept.")])
    structure = previous_word_parents(tokens, finder.find(tokens))
    assert (structure.child.tolist(), structure.parent.tolist()) == ([1, 2, 4], [0, 1, 3])

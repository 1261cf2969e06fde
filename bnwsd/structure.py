"""The edges of each sentence's network: up to two parents a word, read off the dependency parse.

docs/model.md states the rules, with an example each. A second parent either is joined to the first
already or has no parent itself, so no clique of the moral graph has more than three nodes.
"""

from dataclasses import dataclass

import numpy as np

from bnwsd.arrays import Array, gather, spread
from bnwsd.batch import DEP, DEPS, TAG, TAGS, Candidates, Tokens
from bnwsd.compiled import helper, inlined, kernel

CLIQUE_BUDGET = 20_000
"""A second parent is left out if the three nodes have more joint states than this."""

_PREPOSITIONS = tuple("of in to for with on at by from as into about through over".split())
RELATIONS = (
    *"other subject object adjective compound adverb conjunct apposition possessor".split(),
    *("predicate", "complement", "clause", "preposition", *_PREPOSITIONS),
)
"""What a word is to its parent. Stored parameters depend on this order."""

_RELATION = {name: index for index, name in enumerate(RELATIONS)}
_OWN_RELATION = {name: _RELATION[name] for name in _PREPOSITIONS}
_LABELS = {
    "subject": "nsubj",
    "object": "dobj nsubjpass",
    "adjective": "amod nummod",
    "compound": "compound nmod",
    "adverb": "advmod npadvmod",
    "conjunct": "conj",
    "apposition": "appos",
    "possessor": "poss",
    "predicate": "attr acomp oprd",
    "complement": "xcomp ccomp",
    "clause": "advcl relcl acl csubj csubjpass",
    "to": "dative",
}
_RELATION_OF_LABEL = {dep: _RELATION[name] for name in _LABELS for dep in _LABELS[name].split()}
_RELATION_OF_DEP = np.array([_RELATION_OF_LABEL.get(dep, 0) for dep in DEPS])
_IS_RELATIVE_PRONOUN = np.isin(TAGS, ("WDT", "WP"))

_SUBJECT, _OBJECT, _ADJECTIVE, _APPOSITION, _PREPOSITION = (
    _RELATION[name] for name in ("subject", "object", "adjective", "apposition", "preposition")
)
_NSUBJ, _NSUBJPASS, _DOBJ, _POBJ, _PCOMP, _AGENT = (
    DEP[name] for name in ("nsubj", "nsubjpass", "dobj", "pobj", "pcomp", "agent")
)
_CONJ, _ACOMP, _ATTR, _XCOMP, _RELCL, _ACL, _AUX, _AUXPASS = (
    DEP[name] for name in ("conj", "acomp", "attr", "xcomp", "relcl", "acl", "aux", "auxpass")
)
_VBN, _VBG = TAG["VBN"], TAG["VBG"]


@dataclass(frozen=True, slots=True)
class Structure:
    """Edges between sense nodes, sorted by child: [edge] child, parent and `RELATIONS` index."""

    child: Array
    parent: Array
    relation: Array

    def __len__(self) -> int:
        return len(self.child)

    def subset(self, edges: Array | slice) -> "Structure":
        """Only the given edges."""
        return Structure(self.child[edges], self.parent[edges], self.relation[edges])


def structural_parents(tokens: Tokens, candidates: Candidates) -> Structure:
    """Give each word its governor as parent, and a second parent where grammar shares one."""
    prepositions = tokens.head[(tokens.dep == _POBJ) | (tokens.dep == _PCOMP)]
    parents, relations = _choose_parents(
        tokens.head,
        tokens.dep,
        tokens.tag,
        tokens.spelled(lambda form: _OWN_RELATION.get(form, _PREPOSITION), prepositions),
        token_nodes(tokens, candidates),
        candidates.node_token,
        np.diff(candidates.state_offsets),
    )
    child, slot = np.nonzero(parents >= 0)
    return Structure(child, parents[child, slot], relations[child, slot])


def previous_word_parents(tokens: Tokens, candidates: Candidates) -> Structure:
    """Give each word the content word before it as parent: the baseline for structural parents.

    The "relation" is the pair of the two words' coarse tags, which fits in as many values.
    """
    sentence = tokens.sentence[candidates.node_token]
    child = np.flatnonzero(sentence[1:] == sentence[:-1]) + 1
    coarse = np.array(["NVJR".find(tag[0]) + 1 for tag in TAGS])[tokens.tag[candidates.node_token]]
    return Structure(child, child - 1, 5 * coarse[child] + coarse[child - 1])


PARENT_RULES = {"structural": structural_parents, "previous": previous_word_parents}


def token_nodes(tokens: Tokens, candidates: Candidates) -> Array:
    """[token] the node on it, or else the node whose likeliest reading covers it, or -1."""
    node = np.full(len(tokens), -1)
    offsets, index = gather(candidates.reading_token_offsets, candidates.node_offsets[:-1])
    node[candidates.reading_tokens[index]] = spread(np.arange(len(candidates)), offsets)
    node[candidates.node_token] = np.arange(len(candidates))
    return node


@kernel
def _choose_parents(
    head: Array,
    dep: Array,
    tag: Array,
    preposition: Array,
    node: Array,
    node_token: Array,
    size: Array,
) -> tuple[Array, Array]:
    """[node, 2] parents, or -1, and their relations."""
    subject, target = np.full(len(head), -1), np.full(len(head), -1)
    for token in range(len(head)):
        if head[token] != token and dep[token] in (_NSUBJ, _NSUBJPASS):
            subject[head[token]] = token
        elif head[token] != token and dep[token] == _DOBJ:
            target[head[token]] = token

    parents, relations = np.full((len(size), 2), -1), np.zeros((len(size), 2), np.int64)
    edges = (parents, relations, size)
    for word, token in enumerate(node_token):
        governor, relation = _governor(token, head, dep, preposition, node, node_token)
        _add(edges, word, governor, relation, True)

    for word, token in enumerate(node_token):
        above, label = head[token], dep[token]
        if above == token:
            continue
        if label == _CONJ:
            first = above
            while dep[first] == _CONJ and head[first] != first:
                first = head[first]
            governor, relation = _governor(first, head, dep, preposition, node, node_token)
            _add(edges, word, governor, relation, False)
        if label in (_ACOMP, _ATTR) and subject[above] >= 0:
            relation = _ADJECTIVE if label == _ACOMP else _APPOSITION
            _add(edges, word, node[subject[above]], relation, False)
        elif label in (_CONJ, _XCOMP) and subject[token] < 0:
            shared = target[above] if label == _XCOMP and target[above] >= 0 else subject[above]
            if shared >= 0:
                passive = tag[token] == _VBN and dep[shared] == _NSUBJPASS
                _add(edges, node[shared], word, _OBJECT if passive else _SUBJECT, False)
        elif label in (_RELCL, _ACL) and parents[word, 0] == node[above] and parents[word, 1] < 0:
            role = _gap(token, dep, tag, subject, target)
            if role >= 0 and node[above] >= 0:
                parents[word, 0] = -1
                if not _add(edges, node[above], word, role, True):
                    parents[word, 0] = node[above]
    return parents, relations


@inlined
def _governor(
    token: int, head: Array, dep: Array, preposition: Array, node: Array, node_token: Array
) -> tuple[int, int]:
    """The node that governs a token, through prepositions and auxiliaries, and the relation."""
    above, relation = head[token], _RELATION_OF_DEP[dep[token]]
    if dep[token] in (_POBJ, _PCOMP):
        relation = _SUBJECT if dep[above] == _AGENT else preposition[above]
    # A token on the way that has no node of its own is a preposition, an auxiliary, or a part of
    # a multiword. Names and pronouns end the climb.
    below = token
    while above != below and (node[above] < 0 or node_token[node[above]] != above):
        is_passable = dep[below] in (_POBJ, _PCOMP) or dep[above] in (_AUX, _AUXPASS)
        if node[above] < 0 and not is_passable:
            return -1, relation
        below, above = above, head[above]
    return (node[above] if above != below else -1), relation


@inlined
def _gap(verb: int, dep: Array, tag: Array, subject: Array, target: Array) -> int:
    """The relation that a noun has to the verb of its relative or participial clause, or -1."""
    if subject[verb] < 0:
        return _OBJECT if tag[verb] == _VBN else _SUBJECT if tag[verb] == _VBG else -1
    if _IS_RELATIVE_PRONOUN[tag[subject[verb]]]:
        return int(_RELATION_OF_DEP[dep[subject[verb]]])
    has_object = target[verb] >= 0 and not _IS_RELATIVE_PRONOUN[tag[target[verb]]]
    return _OBJECT if dep[verb] == _RELCL and not has_object else -1


@helper
def _add(
    edges: tuple[Array, Array, Array], child: int, parent: int, relation: int, apart: bool
) -> bool:
    """Add an edge if there is room. Unless `apart`, a second parent must adjoin the first."""
    parents, relations, size = edges
    if child < 0 or parent < 0 or parents[child, 1] >= 0:
        return False
    first = parents[child, 0]
    if parent in (child, first) or (not apart and _descends(parents, parent, child)):
        return False
    if first >= 0:
        joined = _is_parent(parents, first, parent) or _is_parent(parents, parent, first)
        if not (apart or joined) or size[child] * size[first] * size[parent] > CLIQUE_BUDGET:
            return False
    slot = 1 if first >= 0 else 0
    parents[child, slot], relations[child, slot] = parent, relation
    return True


@inlined
def _is_parent(parents: Array, parent: int, child: int) -> bool:
    return bool(parents[child, 0] == parent or parents[child, 1] == parent)


@helper
def _descends(parents: Array, word: int, ancestor: int) -> bool:
    """Whether a directed path leads from `ancestor` to `word`."""
    reached = [word]
    for below in reached:
        for slot in range(2):
            parent = parents[below, slot]
            if parent >= 0 and parent not in reached:
                reached.append(parent)
    return ancestor in reached

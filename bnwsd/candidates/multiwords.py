"""The choice of whether some tokens that spell a multiword are one."""

from dataclasses import dataclass

import numpy as np

from bnwsd.arrays import Array, offsets_of, row_sums, rows_of
from bnwsd.batch import DEP, TAG
from bnwsd.candidates.capitals import IS_PROPER, Capitals
from bnwsd.candidates.closed import Trait
from bnwsd.candidates.context import DETERMINER_BIT, OBJECT_BIT, Context
from bnwsd.candidates.entries import Entries
from bnwsd.candidates.given import head_of
from bnwsd.candidates.loglinear import NO_ENTRY, Choices, Templates, magnitude
from bnwsd.candidates.matcher import SPLIT, Match
from bnwsd.candidates.morphology import NOUN
from bnwsd.candidates.spellings import LOWER

STRANDED_PARTICLE = 3.0
"""Log odds added for "turn the lamp off", whose two ends SemCor mostly tags as separate words."""

UNCAPITALISED_NAME = -3.5
"""Log odds added for reading "the white house" as a name, a case that SemCor hardly has."""

CLAUSE_AS_NOUN = -6.0
"""Log odds added for reading a subject and its verb, as in "the bus stops here", as one noun."""

_INFINITIVE = -20.0  # Rules out `go_to` in "going to rain": that "to" belongs to the next verb.

_TEMPLATES = Templates(
    "multiword",
    """
    pos pos+link pos+link+size pos+link+count pos+count+last_dep pos+link+roots+strays
    pos+first_tag+last_tag pos+first_dep+last_dep pos+link+last_dep+last_tag pos+link+gap+last_dep
    pos+inflection+head_tag pos+last_word pos+first_word pos+last_word+last_dep+objects
    pos+link+last_dep+objects pos+last_tag+after_tag pos+first_tag+before_tag pos+link+joints
    pos+kind+cases pos+cases+before_case+after_case pos+supersense pos+senses+last_tag
    pos+kind+roots+before_case+after_case pos+head_dep+roots pos+link+first_tag+head_tag
    pos+link+objects+count pos+link+last_word
    entry entry+link entry+last_dep entry+last_tag entry+after_tag entry+before_tag entry+objects
    entry+after_word entry+before_word entry+roots+strays entry+head_tag
    """,
)


@dataclass(frozen=True, slots=True)
class MultiwordChoices:
    """A group of options for each match, the last of which is that it is no multiword.

    Attributes:
        matches: The matches.
        choices: Their options.
        head: [option] the token that would carry the node; -1 for no multiword.
    """

    matches: list[Match]
    choices: Choices
    head: Array


def multiword_choices(
    matches: list[Match], context: Context, capitals: Capitals, entries: Entries
) -> MultiwordChoices:
    """The options of some matches."""
    offsets = offsets_of([len(match.analyses) + 1 for match in matches])
    rows = [
        (entry, inflection, -1 if entry < 0 else head_of(m.members, entries.pos[entry], context))
        for m in matches
        for entry, inflection in (*m.analyses, (NO_ENTRY, 0))
    ]
    entry, inflection, head = np.array(rows, np.int64).reshape(-1, 3).T
    scored = np.flatnonzero(entry != NO_ENTRY)
    match = rows_of(offsets)[scored]
    attributes = {
        name: values[match] for name, values in _attributes(matches, context, capitals).items()
    }
    attributes |= entries.attributes(entry[scored]) | {
        "inflection": inflection[scored],
        "head_tag": capitals.tag[head[scored]],
        "head_dep": capitals.dep[head[scored]],
    }
    bias = STRANDED_PARTICLE * attributes.pop("is_stranded")
    bias += UNCAPITALISED_NAME * (attributes.pop("is_plain") & ~entries.is_common[entry[scored]])
    bias += CLAUSE_AS_NOUN * (attributes.pop("is_clause") & (attributes["pos"] == NOUN))
    bias += _INFINITIVE * attributes.pop("ends_in_infinitive")
    choices = Choices(offsets, entry, scored, _TEMPLATES.hashed(attributes), bias)
    return MultiwordChoices(matches, choices, head)


def _attributes(matches: list[Match], context: Context, capitals: Capitals) -> dict[str, Array]:
    tokens, tag, case, code = context.tokens, capitals.tag, capitals.case, context.code
    offsets = offsets_of([len(match.members) for match in matches])
    members = np.array([token for match in matches for token in match.members], np.int64)
    first, last, match = members[offsets[:-1]], members[offsets[1:] - 1], rows_of(offsets)
    head = tokens.head[members]
    key = match * len(tokens)
    parent = np.searchsorted(key + members, key + head).clip(max=len(members) - 1)
    is_root = ((key + members)[parent] != key + head) | (head == members)
    outer = np.bincount(tokens.head, minlength=len(tokens))[members]
    outer -= np.bincount(parent[~is_root], minlength=len(members))
    has_object = context.children & OBJECT_BIT > 0
    link = np.array([match.link for match in matches], np.int64)
    is_particle = context.has(Trait.PARTICLE)[last] & ~has_object[last]
    is_subject = (tokens.dep[members] == DEP["nsubj"]) & (head == last[match])
    is_subject &= context.is_verb[head] & (context.children[members] & DETERMINER_BIT > 0)
    hints_name = (context.case[members] > LOWER) | IS_PROPER[tokens.tag[members]]
    return {
        "is_stranded": (link == SPLIT) & has_object[first] & is_particle,
        "ends_in_infinitive": (tokens.tag[last] == TAG["TO"])
        & (tokens.dep[last] == DEP["aux"])
        & (tokens.tag[tokens.head[last]] == TAG["VB"]),
        "is_clause": row_sums(is_subject * 1, offsets) > 0,
        "is_plain": row_sums(hints_name * 1, offsets) == 0,
        "link": link,
        "size": np.minimum(np.diff(offsets), 4),
        "gap": magnitude(last - first + 1 - np.diff(offsets)),
        "roots": np.minimum(row_sums(is_root * 1, offsets), 2),
        "strays": np.minimum(row_sums(outer * ~is_root, offsets), 1),
        "objects": 2 * has_object[first] + has_object[last],
        "joints": 2 * context.before(context.is_joint)[first]
        + context.after(context.is_joint)[last],
        "cases": 8 * case[first] + case[last],
        "first_word": code[first],
        "last_word": code[last],
        "first_tag": tag[first],
        "last_tag": tag[last],
        "first_dep": capitals.dep[first],
        "last_dep": capitals.dep[last],
        "before_tag": context.before(tag)[first],
        "after_tag": context.after(tag)[last],
        "before_word": context.before(code)[first],
        "after_word": context.after(code)[last],
        "before_case": context.before(case)[first],
        "after_case": context.after(case)[last],
    }

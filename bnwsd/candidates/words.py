"""The choice that each token makes by itself: which entry it is, if any."""

from dataclasses import dataclass

import numpy as np

from bnwsd.arrays import Array, gather, offsets_of, row_sums, rows_of, spread
from bnwsd.batch import DEP, REASONS, TAG, TAGS
from bnwsd.candidates.capitals import Capitals
from bnwsd.candidates.closed import Trait
from bnwsd.candidates.context import DETERMINER_BIT, Context
from bnwsd.candidates.entries import Entries, Name
from bnwsd.candidates.given import Given
from bnwsd.candidates.loglinear import NO_ENTRY, Choices, Templates
from bnwsd.candidates.spellings import ACRONYM, LOWER, NO_LETTERS

NOT_A_WORD, FUNCTION_WORD, AUXILIARY, NAME, UNKNOWN, INNER = range(1, len(REASONS))

AGREEMENT = 1.0
"""Log odds added for the parser's part of speech, which SemCor overrules unusually often."""

_TEMPLATES = Templates(
    "word",
    """
    form+tag form+tag+dep form+tag+share form+tag+classes form+share+count form+dep+children
    form+tag+children form+tag+before_tag form+tag+after_tag form+before_tag+after_tag
    form+dep+head_tag form+before_word form+after_word form+tag+supersense form+tag+senses
    entry+word entry+word+tag entry+word+dep entry+word+after_tag entry+word+before_tag
    entry+word+case pos+word+after_word pos+word+before_word pos+dep+head_classes+head_tag
    pos+dep+head_word pos+kind+case+tag pos+kind+case+before_case+after_case
    pos+case+tag+before_tag pos+case+tag+children pos+case+tag+lowered+kind pos+case+tag+count
    pos+case+tag+supersense pos+case+tag+dep pos+case+before_case+after_case+tag
    """,
)
_TAG_POS = np.array(["NVJR".find(tag[0]) for tag in TAGS])


@dataclass(frozen=True, slots=True)
class WordChoices:
    """A group of options for each token.

    Attributes:
        choices: The options.
        reason: [token] index into `REASONS`, should it get no node.
    """

    choices: Choices
    reason: Array


def word_choices(
    context: Context, capitals: Capitals, given: Given, is_listed: Array, entries: Entries
) -> WordChoices:
    """Each token's entries and, unless it is surely a content word, the option of none.

    Args:
        context: The tokens.
        capitals: What their capitals mean.
        given: What their sources say.
        is_listed: [token] whether it ends the full name of someone whom WordNet has.
        entries: The entries.
    """
    token, entry, inflection = _analyses(context, given)
    is_target, size = given.target >= 0, len(given.target)
    is_introduced = context.elsewhere(capitals.is_alone, is_listed & capitals.is_name)
    reason, is_barred = _reasons(context, capitals, given, is_introduced, entries)
    is_obscure = ~entries.is_common[entry] & (entries.name[entry] >= Name.PERSON)
    kept = is_target[token] | (~is_barred[token] & (is_introduced[token] | ~is_obscure))
    token, entry, inflection = token[kept], entry[kept], inflection[kept]

    is_sure = _surely_content(context, capitals, entries, token, entry, reason)
    is_sure = np.bincount(token, is_sure | (is_target | is_introduced)[token], size) > 0
    doubtful = np.flatnonzero(~is_sure)
    order = np.argsort(np.append(token, doubtful), kind="stable")
    token = np.append(token, doubtful)[order]
    entry = np.append(entry, np.full(len(doubtful), NO_ENTRY))[order]
    inflection = np.append(inflection, np.zeros(len(doubtful), np.int64))[order]

    offsets = offsets_of(np.bincount(token, minlength=size))
    count = entries.count[entry]
    share = (count + 0.5) / spread(row_sums(count + 0.5, offsets), offsets)
    scored = np.flatnonzero((np.diff(offsets) > 1)[token] & (entry != NO_ENTRY))
    attributes = _attributes(context, capitals, token[scored]) | entries.attributes(entry[scored])
    attributes["form"] = attributes["pos"] * 8 + inflection[scored]
    attributes["share"] = np.rint(np.log(share[scored] / (1.001 - share[scored]))).astype(np.int64)
    agrees = _TAG_POS[attributes["tag"]] == attributes["pos"]
    bias = AGREEMENT * (agrees & (reason[token[scored]] == UNKNOWN))
    return WordChoices(Choices(offsets, entry, scored, _TEMPLATES.hashed(attributes), bias), reason)


def _surely_content(
    context: Context,
    capitals: Capitals,
    entries: Entries,
    token: Array,
    entry: Array,
    reason: Array,
) -> Array:
    """[analysis] whether it settles that its token has a sense.

    SemCor cannot teach this for names: it files most under "person", "group" or "location".
    """
    agrees = _TAG_POS[capitals.tag[token]] == entries.pos[entry]
    is_word = (reason[token] == UNKNOWN) & (agrees | ~context.has(Trait.SHORT)[token])
    is_office = context.has(Trait.OFFICE) & context.after(capitals.is_personal)
    is_ordinary = is_word | (is_office | capitals.is_description)[token]
    is_named = (capitals.is_alone[token] & agrees) | capitals.is_description[token]
    return np.asarray(
        (is_ordinary & entries.is_common[entry]) | (is_named & entries.is_entity[entry])
    )


def _analyses(context: Context, given: Given) -> tuple[Array, Array, Array]:
    """[analysis] the token, entry and inflection of each, from the source or else the spelling."""
    row = context.tokens.form.copy()
    offsets, table = context.form_offsets, context.form_analyses
    if given.analyses:
        row[list(given.analyses)] = len(offsets) - 1 + np.arange(len(given.analyses))
        groups = given.analyses.values()
        offsets = np.append(offsets, offsets[-1] + np.cumsum([len(group) for group in groups]))
        extra = np.array([analysis for group in groups for analysis in group], np.int64)
        table = np.concatenate([table, extra.reshape(-1, 2)])
    selected, index = gather(offsets, row)
    return rows_of(selected), table[index, 0], table[index, 1]


def _reasons(
    context: Context, capitals: Capitals, given: Given, is_introduced: Array, entries: Entries
) -> tuple[Array, Array]:
    """[token] why it would have no sense, and whether a rule settles that it has none."""
    tokens, case = context.tokens, capitals.case
    is_verb_form, is_modal = context.has(Trait.AUXILIARY), tokens.tag == TAG["MD"]
    helps = (tokens.dep == DEP["aux"]) & context.is_verb[tokens.head]
    helps = (is_verb_form | is_modal) & helps
    is_function = (context.has(Trait.FUNCTION) & (case != ACRONYM)) | given.is_excluded
    is_function |= tokens.tag == TAG["POS"]
    is_function |= context.has(Trait.PREFIX) & context.after(context.is_joint)
    is_name = capitals.is_name
    is_bare = is_name & (context.children & DETERMINER_BIT == 0)
    is_bare &= ~context.may_be(lambda entry: np.isin(entries.name[entry], (Name.THING, Name.PLACE)))
    is_stranger = context.elsewhere(is_bare, capitals.may_be_surname) & ~is_introduced
    is_called = context.has(Trait.FORENAME) & capitals.is_alone & (case != ACRONYM)
    is_called &= context.children & DETERMINER_BIT == 0
    is_person = capitals.is_personal | is_stranger | is_called
    is_title = is_name & context.has(Trait.TITLE) & context.after(capitals.is_personal)
    is_inner = given.is_taken.copy()
    is_inner[list(given.analyses)] = False
    is_whole = np.zeros(len(tokens), bool)
    is_whole[list(given.members)] = True
    rules = (
        (is_inner, INNER, True),
        (is_whole & is_name, NAME, False),
        (is_whole, UNKNOWN, False),
        (case == NO_LETTERS, NOT_A_WORD, True),
        (helps, AUXILIARY, True),
        (is_function, FUNCTION_WORD, True),
        ((is_verb_form & context.is_verb) | is_modal, AUXILIARY, False),
        (is_person | is_title, NAME, True),
        (is_name, NAME, False),
        (~context.is_open | context.has(Trait.DOUBTFUL), FUNCTION_WORD, False),
    )
    reason, is_barred = np.full(len(tokens), UNKNOWN), np.zeros(len(tokens), bool)
    for applies, why, bars in reversed(rules):
        reason[applies], is_barred[applies] = why, bars
    return reason, is_barred


def _attributes(context: Context, capitals: Capitals, token: Array) -> dict[str, Array]:
    tag, case, code, head = capitals.tag, capitals.case, context.code, context.tokens.head[token]
    return {
        "word": code[token],
        "tag": tag[token],
        "dep": capitals.dep[token],
        "case": case[token],
        "classes": context.classes[token],
        "children": context.children[token],
        "lowered": context.elsewhere(case > LOWER, case == LOWER)[token],
        "before_tag": context.before(tag)[token],
        "after_tag": context.after(tag)[token],
        "before_word": context.before(code)[token],
        "after_word": context.after(code)[token],
        "before_case": context.before(case)[token],
        "after_case": context.after(case)[token],
        "head_tag": tag[head],
        "head_word": code[head],
        "head_classes": context.classes[head],
    }

"""The closed classes of English, many of whose words WordNet holds as symbols or abbreviations."""

from enum import IntFlag, auto


class Trait(IntFlag):
    """What a spelling shows by itself.

    Attributes:
        FUNCTION: It has no sense of its own, unless a corpus asks or capitals make an acronym.
        DOUBTFUL: It may be a function word, whatever its tag.
        AUXILIARY: A form of "be", "have" or "do".
        PREFIX: No word when a hyphen follows.
        PARTICLE: It may complete a phrasal verb after the object.
        PREPOSITION: It ends the head of a compound noun, as in "point of view".
        TITLE: The next name is a person's.
        OFFICE: Capitalised, it may stand before the name of its holder.
        DAY: A day of the week.
        HYPHEN: A hyphen.
        JOINT: It may join two words of a lemma.
        SHORT: It has at most three letters.
        CLITIC: It has an apostrophe.
        FORENAME: Capitalised and without a determiner, it is far likelier a person than a word.
    """

    FUNCTION = auto()
    DOUBTFUL = auto()
    AUXILIARY = auto()
    PREFIX = auto()
    PARTICLE = auto()
    PREPOSITION = auto()
    TITLE = auto()
    OFFICE = auto()
    DAY = auto()
    HYPHEN = auto()
    JOINT = auto()
    SHORT = auto()
    CLITIC = auto()
    FORENAME = auto()


AUXILIARIES = {
    **dict.fromkeys("be am is are was were been being 'm 're 's ai".split(), "be"),
    **dict.fromkeys("have has had having 've".split(), "have"),
    **dict.fromkeys("do does did done doing".split(), "do"),
}
"""The lemmas of the forms that may be auxiliaries or main verbs."""

PLACEHOLDERS = {
    **dict.fromkeys("my your his her its our their".split(), "one's"),
    **dict.fromkeys("myself yourself himself herself itself".split(), "oneself"),
    **dict.fromkeys("ourselves yourselves themselves".split(), "oneself"),
}
"""What WordNet writes for a pronoun in a multiword, as in `lose_one's_temper`."""

_CLASSES = {
    Trait.FUNCTION: """
        a an the i me you yours he him she hers it we us ours they them theirs oneself thee thou thy
        ye 'em this that these those who whom whose which what when where why how whoever whatever
        whichever whenever wherever and or nor if whether because than unless although of to at for
        from with without into onto upon as not n't nt cannot could should would shall ought 'll 'd
        ca wo sha na ta others anybody anyone anything everybody everyone everything """
    + " ".join(PLACEHOLDERS),
    Trait.DOUBTFUL: """
        such other own same more most less least much many few several so too very just only there
        here then now well yes no up out off down over on in by about around one let going used can
        may might must will mine all some any each every both either neither like while till but
        someone somebody something nobody nothing none
        """,
    Trait.AUXILIARY: " ".join(AUXILIARIES),
    Trait.PREFIX: "anti co de ex mid multi non post pre pro re semi sub un",
    Trait.PARTICLE: """
        about across ahead along apart around aside away back behind by down forth forward home in
        off on open out over round through together under up
        """,
    Trait.PREPOSITION: "of in on at to for by with de",
    Trait.TITLE: "mr mrs ms miss mx messrs mme dr prof sir dame sen gov rep rev gen col lt sgt",
    Trait.OFFICE: """
        president senator governor mayor minister chancellor secretary judge justice professor
        doctor nurse officer detective inspector constable captain colonel lieutenant sergeant
        capt. admiral coach chairman reverend pastor rabbi bishop uncle aunt lord lady
        """,
    Trait.FORENAME: """
        al amber anna art ash barb basil bea belle ben bertha beth bill billy bob bobby brandy brook
        buck bud carol chad chip chuck cliff crystal daisy dale dan dawn dean dick dolly don dot
        drew duke earl ed eve faith fanny fern flora frank gene ginger glen grace grant gray guy
        hank harry hazel heath heather holly homer hope hunter iris ivy jack jade jasmine jay jean
        jenny jimmy john johnny josh joy ken kit kitty lance laurel lee leo lily marge maria marina
        mark martin mason mat matt max melody mike miles molly nan nick olive pam pat patty pearl
        peg penny peter poppy randy ray reed rex rich rick rob robin rod rose rosemary ruby ruth
        sally sam sandy sherry sol sue ted teddy terry tim timothy toby tod tom troy victor violet
        wade wally warren will willow woody
        """,
    Trait.DAY: "monday tuesday wednesday thursday friday saturday sunday",
    Trait.HYPHEN: "-",
    Trait.JOINT: "- / '",
}
_TRAITS: dict[str, int] = {}
for _trait, _words in _CLASSES.items():
    for _word in _words.split():
        for _spelling in (_word, f"{_word}.") if _trait is Trait.TITLE else (_word,):
            _TRAITS[_spelling] = _TRAITS.get(_spelling, 0) | _trait.value

_SHORT, _CLITIC = Trait.SHORT.value, Trait.CLITIC.value


def traits(word: str) -> int:
    """The `Trait` bits of a folded word."""
    return _TRAITS.get(word, 0) | _SHORT * (len(word) <= 3) | _CLITIC * ("'" in word)


FUNCTION_WORDS = frozenset(_CLASSES[Trait.FUNCTION].split())

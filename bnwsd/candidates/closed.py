"""The closed classes of English, many of whose words WordNet holds as symbols or abbreviations."""

NEVER_CONTENT = frozenset(
    """
    a an the i me my myself you your yours yourself yourselves he him his himself she her hers
    herself it its itself we us our ours ourselves they them their theirs themselves oneself thee
    thou thy ye 'em this that these those who whom whose which what when where why how whoever
    whatever whichever whenever wherever and or nor if whether because than unless although of to
    at for from with without into onto upon as not n't nt cannot could should would shall ought
    'll 'd ca wo sha na ta
    """.split()
)
"""Words that get no sense of their own, unless a corpus asks or capitals make an acronym."""

AUXILIARIES = {
    **dict.fromkeys("be am is are was were been being 'm 're ai".split(), ("be",)),
    **dict.fromkeys("have has had having 've".split(), ("have",)),
    **dict.fromkeys("do does did done doing".split(), ("do",)),
    "'s": ("be",),
}
"""The lemmas of the forms that may be auxiliaries or main verbs."""

PREFIXES = frozenset("anti co de ex mid multi non post pre pro re semi sub un".split())
"""What is no word when a hyphen follows."""

PARTICLES = frozenset(
    """
    about across ahead along apart around aside away back behind by down forth forward home in off
    on open out over round through together under up
    """.split()
)
"""What may complete a phrasal verb after its object."""

PREPOSITIONS = frozenset("of in on at to for by with de".split())
"""What ends the head of a compound noun, as in "point of view"."""

TITLES = frozenset("mr mrs ms miss mx messrs mme dr prof sir dame".split())
"""What shows the next name to be a person's."""

PLACEHOLDERS = {
    **dict.fromkeys("my your his her its our their".split(), "one's"),
    **dict.fromkeys(
        "myself yourself himself herself itself ourselves yourselves themselves".split(), "oneself"
    ),
}
"""What WordNet writes for a pronoun in a multiword, as in `lose_one's_temper`."""

"""Pairing the words tagged in plain text with a corpus's targets, by their spans alone."""

from collections.abc import Sequence

from bnwsd.text import Span


def align(targets: Sequence[Sequence[Span]], words: Sequence[Sequence[Span]]) -> dict[int, int]:
    """The index of each target's word. Both are given by their parts.

    Pairs that share a character are taken in order of |target ∩ word| / |target ∪ word|, the
    earlier first at a tie, and each target and each word is used once.
    """
    covered = [_characters(parts) for parts in targets]
    owners: dict[int, list[int]] = {}
    for target, characters in enumerate(covered):
        for character in characters:
            owners.setdefault(character, []).append(target)
    pairs = []
    for word, characters in enumerate(map(_characters, words)):
        for target in {owner for character in characters for owner in owners.get(character, ())}:
            overlap = len(covered[target] & characters) / len(covered[target] | characters)
            pairs.append((-overlap, target, word))
    aligned: dict[int, int] = {}
    used: set[int] = set()
    for _, target, word in sorted(pairs):
        if target not in aligned and word not in used:
            aligned[target] = word
            used.add(word)
    return aligned


def _characters(parts: Sequence[Span]) -> set[int]:
    return {character for start, end in parts for character in range(start, end)}

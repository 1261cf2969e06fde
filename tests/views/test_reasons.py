import math
from dataclasses import replace

import pytest

from bnwsd.explanation import Term

RIVER = "She sat on the bank of the river."


@pytest.fixture(scope="module")
def bank(fast):
    return fast.explain(RIVER, "bank")


def rows(explanation):
    """Each row of the table: its label, its figure, and the bar on each side of the axis."""
    found = []
    for line in [line for line in str(explanation).splitlines() if "│" in line][1:]:
        before, right = line.split("│")
        label, figure = before[:-12].rsplit(maxsplit=1)
        found.append((label.strip(), float(figure), before[-12:].strip(), right))
    return found


def test_it_names_the_parents_and_both_senses(bank):
    heading, parents, winner, definition, runner_up, *_ = str(bank).splitlines()
    assert (heading, parents.split()) == ("bank [15:19]", ["parents", "sat", "(on)"])
    assert winner.split()[:3] == ["winner", "bank%1:17:01::", "bank.n.01"]
    assert definition.strip() == bank.winner.definition
    assert bank.runner_up.key in runner_up


def test_the_figures_add_up_to_the_sum(bank):
    *terms, (label, total, _, _) = rows(bank)
    assert {"prior", "parent: sat (on)", "child: river (of)"} <= {term[0] for term in terms}
    assert (label, total) == ("sum", round(bank.margin, 2))
    assert sum(term[1] for term in terms) == pytest.approx(total, abs=0.005 * (len(terms) + 1))


def test_bars_are_to_scale_on_the_side_that_they_favour(bank):
    terms = (Term("prior", "prior", -1.25), Term("evidence", "context", 6.0))
    assert [row[2:] for row in rows(replace(bank, terms=terms))] == [
        ("▐██", ""),
        ("", "█" * 12),
        ("", "█" * 9 + "▌"),
    ]


def test_a_term_that_rules_the_runner_up_out_leaves_the_scale_alone(bank):
    terms = (Term("prior", "prior", 1.0), Term("evidence", "user", math.inf))
    assert [row[1::2] for row in rows(replace(bank, terms=terms))][:2] == [
        (1.0, "█" * 6),
        (math.inf, "█" * 12),
    ]


def test_a_word_with_one_sense_has_no_table(fast):
    text = str(fast.explain(RIVER, "river"))
    assert text.endswith("none: the word has no other sense")


def test_the_text_cannot_steer_a_terminal(bank):
    word, term = replace(bank.word, text="a\x1b[2J\nb"), Term("child", "\x1b[2J (of)", 1.0)
    text = str(replace(bank, word=word, terms=(term,)))
    assert text.startswith("a\\x1b[2J b [")
    assert "\x1b" not in text

import argparse
from dataclasses import asdict, fields

import pytest

from bnwsd.cli.tagger_options import (
    add_tagger_arguments,
    add_word_arguments,
    chosen_word,
    tagger_options,
)
from bnwsd.errors import OptionError
from bnwsd.options import Options


def parse(line):
    parser = argparse.ArgumentParser(exit_on_error=False)
    add_tagger_arguments(parser)
    add_word_arguments(parser)
    return parser.parse_args(line.split())


def test_no_flag_leaves_the_defaults():
    assert Options(**tagger_options(parse(""))) == Options()


def test_every_option_has_its_flag():
    options = tagger_options(
        parse(
            "--preset fast --model m --engine pgmpy --no-edges --no-topics --discourse off "
            "--top-k 2 --min-probability 0.5 --topic-model t --encoder e --threads 3 "
            "--restrict a --restrict b --prefer c --prefer d=0.5"
        )
    )
    assert all(options[field.name] != asdict(Options())[field.name] for field in fields(Options))
    assert (options["restrict"], options["prefer"]) == (["a", "b"], {"c": 10, "d": 0.5})


@pytest.mark.parametrize("line", ["--top-k 0", "--min-probability nan", "--prefer a=-1"])
def test_impossible_values_are_refused_before_anything_loads(line):
    with pytest.raises(OptionError):
        tagger_options(parse(line))


def test_a_word_is_picked_by_spelling_or_span():
    assert chosen_word(parse("")) is None
    assert chosen_word(parse("--word bank --pos n --occurrence 2")) == ("bank", "n", 2)
    assert chosen_word(parse("--span 0:4")) == ((0, 4), None, None)


@pytest.mark.parametrize(
    "line",
    ["--span 4", "--span 9:4", "--pos n", "--word a --occurrence 0", "--span 0:1 --occurrence 2"],
)
def test_a_word_that_is_picked_badly_is_refused(line):
    with pytest.raises((OptionError, argparse.ArgumentError)):
        chosen_word(parse(line))

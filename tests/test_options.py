import pytest

from bnwsd import OptionError, Options


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("threads", 2**31, "from 1 to 4,096"),
        ("top_k", True, "a whole number from 1, not True"),
        ("prefer", {"bank%1:14:00::": 1e13}, "below 1e12"),
    ],
)
def test_the_message_gives_the_bound_that_was_passed(name, value, message):
    with pytest.raises(OptionError, match=message):
        Options(**{name: value})

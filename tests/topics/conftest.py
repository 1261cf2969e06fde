import random

import pytest

from bnwsd.topics.model import TopicModel

THEMES = {
    "horses": "colt mare stallion foal pony gelding filly mustang",
    "guns": "colt pistol revolver rifle musket shotgun handgun carbine",
}


@pytest.fixture(scope="session")
def documents():
    draw = random.Random(0).choice
    return [
        " ".join(f"They bought the {draw(nouns)} and a {draw(nouns)}." for _ in range(12))
        for nouns in [theme.split() for theme in THEMES.values()] * 6
    ]


@pytest.fixture(scope="session")
def colts(documents):
    return TopicModel.fit(documents, topics=2, sweeps=60)

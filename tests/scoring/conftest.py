import pytest

from bnwsd.scoring import score_files


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def score(write):
    def score(answers, key, sense_map=None, **options):
        hierarchy = None if sense_map is None else write("map", sense_map)
        return score_files(write("answers", answers), write("key", key), hierarchy, **options)

    return score

import shutil
from pathlib import Path

import pytest

import bnwsd
from bnwsd.errors import InputError
from bnwsd.evaluation.answers import tagger_answers
from bnwsd.evaluation.outcomes import judge
from bnwsd.evaluation.page import measure, plot_precision, rewrite_regions

PAGE = Path(__file__).parents[2] / "docs" / "accuracy.md"


@pytest.fixture(scope="module")
def folder(data, gold, tmp_path_factory):
    """A miniature of the framework's sets, with one peer that is always right."""
    folder = tmp_path_factory.mktemp("sets")
    for path, suffix in ((data, "data.xml"), (gold, "gold.key.txt")):
        shutil.copy(path, folder / f"senseval2.{suffix}")
        text = path.read_text().replace("d000", "senseval2.d000")
        (folder / f"ALL.{suffix}").write_text(text.replace("d001", "semeval2007.d001"))
    shutil.copy(folder / "ALL.gold.key.txt", folder / "glossbert.ALL.key.txt")
    return folder


@pytest.fixture(scope="module")
def tables(folder):
    return measure(folder, folder, ["fast"], folder / "kept")


def test_the_tables_fill_the_regions_of_the_real_page(tables, tmp_path):
    page = Path(shutil.copy(PAGE, tmp_path))
    rewrite_regions(page, tables.by_name())
    text = page.read_text("utf-8")
    assert "| First sense | 83.3 | 66.7 | 83.3 | 75.0 | " in text
    assert "| GlossBERT | 100.0 | 100.0 | 100.0 | 100.0 | 100.0–100.0 |" in text
    assert text.count("<!-- begin") == len(tables.by_name())


def test_an_ablation_is_what_a_tagger_with_those_options_gives(tables):
    tagger = bnwsd.load("fast", edges=False, topics=False, discourse="off")
    alone = judge(tables.benchmark, tagger_answers(tables.benchmark, tagger))
    ablated = tables.studies["fast"].runs["--no-edges --no-topics --discourse off"]
    assert ablated.probability == pytest.approx(alone.probability)


def test_every_head_of_the_all_words_form_is_answered(tables):
    score = tables.studies["fast"].all_words
    assert score.attempted == score.total == 12
    assert score.recall >= 0.75


def test_kept_results_give_the_same_tables_and_plot(tables, folder, tmp_path):
    again = measure(folder, folder, [], folder / "kept")
    assert again.by_name() == tables.by_name()
    plot_precision(tables.studies, tmp_path / "first.svg")
    plot_precision(again.studies, tmp_path / "second.svg")
    assert (tmp_path / "first.svg").read_text() == (tmp_path / "second.svg").read_text()
    assert ">fast<" in (tmp_path / "first.svg").read_text()


def test_only_marked_regions_change_and_a_missing_one_changes_nothing(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("above\n<!-- begin a -->old<!-- end a -->\nbelow")
    rewrite_regions(page, {"a": r"new \1"})
    expected = "above\n<!-- begin a -->\n\nnew \\1\n\n<!-- end a -->\nbelow"
    assert page.read_text() == expected
    with pytest.raises(InputError, match="has no region 'b'"):
        rewrite_regions(page, {"a": "newer", "b": ""})
    assert page.read_text() == expected


def test_folders_without_their_files_are_refused(folder, tmp_path):
    with pytest.raises(InputError, match=r"lacks ALL\.data\.xml"):
        measure(tmp_path, folder, ["fast"])
    with pytest.raises(InputError, match="holds no answers"):
        measure(folder, tmp_path, ["fast"])

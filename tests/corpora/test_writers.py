import csv
import io
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import bnwsd
from bnwsd import corpora
from bnwsd.errors import OptionError
from bnwsd.scoring import score_files
from bnwsd.text import Target, Text

STORY = Text('The "hurricane" hit.\r\nFishermen turned the engines off.', "a story")


@pytest.fixture(scope="module")
def ranking():
    return bnwsd.load("fast", top_k=3)


def written(tagger, texts, output_format):
    stream = io.StringIO(newline="")
    corpora.write(tagger.stream(texts), stream, output_format, top_k=tagger.options.top_k)
    return stream.getvalue()


def records(tagger, texts):
    return [json.loads(line) for line in written(tagger, texts, "jsonl").splitlines()]


def labels(texts):
    return [
        ([word for a, b in target.parts for word in text.text[a:b].split()], *target.senses)
        for text in texts
        for target in text.targets
    ]


def test_the_table_gives_word_sense_probability_and_definition(fast):
    head, row = written(fast, ["A hurricane."], "table").splitlines()
    assert head.split() == ["word", "sense", "probability", "definition"]
    word, key, probability, definition = row.split(maxsplit=3)
    assert (word, key, probability) == ("hurricane", "hurricane%1:19:00::", "1.0000")
    assert definition == fast.tag("A hurricane.").words[0].sense.definition


def test_json_lines_have_a_words_own_fields_and_its_sentence(ranking, samples):
    texts = [STORY, *corpora.read(samples / "all-words.xml")]
    words = [(document, word) for document in ranking.pipe(texts) for word in document.words]
    lines = records(ranking, texts)
    for line, (document, word) in zip(lines, words, strict=True):
        start, sentence = line.pop("sentence_start"), line.pop("sentence")
        assert sentence[word.start - start : word.end - start] == word.text
        rounded = json.loads(json.dumps(word.to_dict()), parse_float=lambda p: round(float(p), 4))
        assert line == {"doc": document.id} | rounded
    assert [[32, 38], [51, 54]] in [line.get("parts") for line in lines]


def test_wordnet_needs_no_escaping_in_any_format(lexicon):
    assert not set('"\\|=, \t') & set("".join(lexicon.entry_lemmas))
    assert not any(lemma[0] in "+-@" for lemma in lexicon.entry_lemmas)


def test_json_lines_grow_linearly_in_a_long_sentence(fast):
    text = ("dogs" + " " * 400 + "bark" + " " * 400) * 40
    lines = records(fast, [text])
    assert len(lines) >= 40
    for line in lines:
        assert len(line["sentence"]) <= 3000
        assert line["sentence"][line["start"] - line["sentence_start"] :].startswith(line["text"])


@pytest.mark.parametrize("output_format", ["jsonl", "conllu"])
def test_output_can_be_trained_on_without_its_input(fast, save, output_format):
    expected = [
        ([part for a, b in word.parts for part in STORY.text[a:b].split()], word.sense_key)
        for word in fast.tag(STORY).words
    ]
    assert (["turned", "off"], "turn_off%2:35:00::") in expected
    assert labels(corpora.read_labelled(save(written(fast, [STORY], output_format)))) == expected


@pytest.mark.parametrize("name", ["=1+1", " +SUM(A1)", "-2", "@x", '="a"', "\t=a\nb"])
def test_a_formula_stays_text_in_tsv(fast, name):
    lines = written(fast, [Text("A hurricane.", name)], "tsv").splitlines()
    (row,) = csv.DictReader(lines, delimiter="\t")
    assert row["doc"] == "'" + name.replace("\t", " ").replace("\n", " ")
    assert (row["start"], row["sense_key"]) == ("2", "hurricane%1:19:00::")


def test_conllu_keeps_the_inputs_rows_and_replaces_old_senses(fast, samples, read):
    once = written(fast, corpora.read(samples / "harbour.conllu"), "conllu")
    given = (samples / "harbour.conllu").read_text().splitlines()
    assert [line.split("\t")[:9] for line in once.splitlines()] == [
        line.split("\t")[:9] for line in given
    ]
    assert "SpaceAfter=No|Sense=river%1:17:00::|SenseProbability=1.0000\n" in once
    assert "|SenseWords=4,7\n" in once
    assert written(fast, read(once), "conllu") == once


def test_conllu_from_plain_text_reads_back_with_the_same_parse(fast, read):
    output = written(fast, [STORY], "conllu")
    assert output.startswith('# newdoc id = a story\n# sent_id = a_story-1\n# text = The "hurri')
    (text,) = read(output)
    parsed = [token for sentence in fast.tag(STORY).sentences for token in sentence.tokens]
    assert [(t.tag, t.dep) for t in text.tokens] == [(t.tag, t.dep) for t in parsed]


@pytest.mark.parametrize(("name", "output_format"), [("unified", "key"), ("all-words", "senseval")])
def test_answers_are_scored_against_the_tasks_key(fast, samples, save, name, output_format):
    answers = written(fast, corpora.read(samples / f"{name}.xml"), output_format)
    key = (samples / f"{name}.key").read_text()
    assert [line.split()[:-1] for line in answers.splitlines()] == [
        line.split()[:-1] for line in key.splitlines()
    ]
    assert score_files(save(answers), samples / f"{name}.key").recall >= 0.5


def test_senseval_answers_are_weighted_when_several_are_asked_for(ranking, samples):
    answers = written(ranking, corpora.read(samples / "lexical-sample.xml"), "senseval")
    item, instance, *tags = answers.splitlines()[1].split()
    assert (item, instance, len(tags)) == ("bank.n", "bank.n.2", 3)
    assert tags[0].startswith("bank%1:14:00::/")
    assert 0.5 < sum(float(tag.split("/")[1]) for tag in tags) <= 1.0002


def test_words_of_plain_text_get_ids_without_spaces(fast):
    answers = written(fast, [STORY], "senseval")
    assert answers.startswith("a%20story a%20story:5-14 hurricane%1:19:00::\n")


@settings(max_examples=15)
@given(st.text(), st.text())
def test_no_text_or_id_can_break_a_line_or_steer_a_terminal(fast, noise, name):
    content = f"{noise} town\x1b[2J\u2028hall \x9b{noise}"
    target = Target(f"{name}x", ((len(noise) + 1, len(noise) + 16),), "town_hall", "n")
    texts = [Text(content, name), Text(content, name, targets=(target,))]
    for output_format in ("table", "jsonl", "tsv", "conllu", "key", "senseval"):
        output = written(fast, texts, output_format)
        assert "town_hall%1:06:00::" in output
        assert not {"\x1b", "\x9b", "\r", "\0"} & set(output)
        assert len(output.splitlines()) == output.count("\n")


def test_html_is_a_page(fast):
    assert "hurricane%1:19:00::" in written(fast, [STORY], "html")


def test_an_unknown_format_is_refused(fast):
    with pytest.raises(OptionError, match="must be one of table"):
        written(fast, [], "xlsx")

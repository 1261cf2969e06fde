import pytest

NAME = "a name that WordNet does not have"


@pytest.mark.parametrize(
    ("text", "word", "reading"),
    [
        ("The nurse gave him three doses.", "doses", "dose.n"),
        ("The mice hid under the leaves.", "mice", "mouse.n"),
        ("We saw the sky.", "saw", "see.v"),
        ("He sharpened the saw.", "saw", "saw.n"),
        ("They steadied the ladder.", "steadied", "steady.v"),
        ("She found a wallet.", "found", "find.v"),
        ("He sent his résumé.", "résumé", "resume.n"),
        ("She is a nurse.", "is", "be.v"),
        ("We're happy.", "'re", "be.v"),
        ("She has a dog.", "has", "have.v"),
        ("He did his homework.", "did", "do.v"),
        ("Open the can of beans.", "can", "can.n"),
        ("His will was read aloud.", "will", "will.n"),
        ("He pulled with all his might.", "might", "might.n"),
        ("They closed the mine.", "mine", "mine.n"),
        ("cat", "cat", "cat.n"),
    ],
)
def test_a_content_word_gets_its_reading(find, text, word, reading):
    assert next(iter(find(text).at(word))) == reading


@pytest.mark.parametrize(
    ("text", "words", "reason"),
    [
        ("It was for us.", "It for us", "function word"),
        ("Who is he? I think it is a man or an owl.", "Who he I it a or an", "function word"),
        ("We don’t mind, and she does not care.", "n’t not and", "function word"),
        ("DO NOT GIVE IT TO US", "NOT IT TO US", "function word"),
        ("The dog's bowl is in the yard.", "'s in", "function word"),
        ("Some people have no food.", "Some no", "function word"),
        ("It is a non-trivial anti-tax plan.", "anti", "function word"),
        ("She has left, and we were running.", "has were", "auxiliary"),
        ("The window was broken by a boy.", "was", "auxiliary"),
        ("May I? You can. They will. We might.", "May can will might", "auxiliary"),
        ("He's eaten, and I didn't know.", "'s did", "auxiliary"),
        ("We glimped the snerk.", "glimped snerk", "not in WordNet"),
        ("It cost $ 3 ... 😀", "$ 3 ... 😀", "not a word"),
        ("Mr. Baker left early.", "Mr. Baker", NAME),
        ("Dr. Cook and Mrs Green met Ms. May.", "Cook Green May", NAME),
        ("MR. BAKER LEFT EARLY.", "BAKER", NAME),
        ("John Miller thanked Bill and Rose.", "John Miller Bill Rose", NAME),
        ("Smith said that Carter would resign.", "Smith Carter", NAME),
        ("We dined with the Bakers.", "Bakers", NAME),
        ("Susan Newton came. Newton left.", "Newton", NAME),
        ("We bought shares in Apple and Zorbex Steel Company.", "Apple Zorbex Steel", NAME),
        ("John Baker Wins The Election", "John Baker", NAME),
    ],
)
def test_other_words_get_a_reason(find, text, words, reason):
    found = find(text)
    assert {word: found.reason(word) for word in words.split()} == dict.fromkeys(
        words.split(), reason
    )


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("She flew from Boston to Paris in May.", "boston.n paris.n may.n"),
        ("Einstein admired Aristotle and Shakespeare.", "einstein.n aristotle.n shakespeare.n"),
        ("Dorothy Parker wrote. Parker drank.", "dorothy_parker.n parker.n"),
        ("The US and NASA told the WHO about it.", "us.n nasa.n who.n"),
        ("The Government told Parliament nothing.", "government.n parliament.n"),
        ("President Obama told Mr. Hill Monday.", "president.n monday.n"),
        ("The Energy Committee met the Transport Minister.", "energy.n committee.n minister.n"),
        ("Aspirin reduces fever.", "aspirin.n"),
        ("Stocks Fall as the Bank Raises Rates", "fall.v bank.n raise.v rate.n"),
        ("Safety Instructions\n\nSalt melts.", "safety.n salt.n"),
        ("How To Bake Bread", "bake.v bread.n"),
        ("THE FARMER SOLD HIS HORSES IN NEW YORK.", "farmer.n sell.v horse.n new_york.n"),
        ("That was a REALLY bad storm.", "really.r"),
    ],
)
def test_capitalised_words_that_wordnet_has_keep_their_readings(find, text, readings):
    assert set(readings.split()) <= set(find(text).best)


def test_a_doubtful_word_has_rival_readings(find):
    assert {"ax.n", "axis.n"} <= set(find("They drew the axes.").at("axes"))
    assert {"close.v", "closed.a"} <= set(find("The shop was closed.").at("closed"))


@pytest.mark.parametrize(
    ("text", "lemmas"),
    [
        ("Frank and Rose had lunch.", ["have", "lunch"]),
        ("Tom likes Sue.", ["like"]),
        ("We thanked Grace for the rose.", ["thank", "rose"]),
        ("Mark the page.", ["mark", "page"]),
        ("It is going to rain.", ["rain"]),
    ],
)
def test_forenames_and_infinitives(fast, text, lemmas):
    found = [word.lemma for word in fast.tag(text).words]
    assert [lemma for lemma in found if lemma != "go"] == lemmas

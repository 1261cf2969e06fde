import pytest


@pytest.mark.parametrize(
    ("text", "reading", "words"),
    [
        ("The wedding took place in June.", "take_place.v", "took place"),
        ("Interest rates rose.", "interest_rate.n", "Interest rates"),
        ("He has high blood pressure.", "high_blood_pressure.n", "high blood pressure"),
        ("We trained two neural networks.", "neural_network.n", "neural networks"),
        ("They bought fire extinguishers.", "fire_extinguisher.n", "fire extinguishers"),
        ("Her carotid artery was blocked.", "carotid_artery.n", "carotid artery"),
        ("It emits carbon\r\n  dioxide.", "carbon_dioxide.n", "carbon dioxide"),
        ("We heard both points of view.", "point_of_view.n", "points of view"),
        ("My sisters-in-law came.", "sister-in-law.n", "sisters - in - law"),
        ("We ate ice-cream.", "ice_cream.n", "ice - cream"),
        ("It is a non-linear system.", "nonlinear.a", "non - linear"),
        ("The hurri-\ncane struck.", "hurricane.n", "hurri - cane"),
        ("Send an e-mail.", "e-mail.n", "e - mail"),
        ("He has Parkinson’s disease.", "parkinson's_disease.n", "Parkinson ’s disease"),
        ("She lives in New York City.", "new_york_city.n", "New York City"),
        ("We drove to St. Louis.", "st._louis.n", "St. Louis"),
        ("She made up her mind.", "make_up_one's_mind.v", "made up her mind"),
        ("Of course it rained.", "of_course.r", "Of course"),
        ("They gave up smoking.", "give_up.v", "gave up"),
        ("Turn the radio off.", "turn_off.v", "Turn off"),
        ("She picked the children up.", "pick_up.v", "picked up"),
        ("He put his coat on.", "put_on.v", "put on"),
        ("They called the whole meeting off.", "call_off.v", "called off"),
        ("He looked the word up.", "look_up.v", "looked up"),
        ("Please throw it away.", "throw_away.v", "throw away"),
        ("Take your shoes off before you enter.", "take_off.v", "Take off"),
        ("We took the weather into account.", "take_into_account.v", "took into account"),
    ],
)
def test_a_multiword_is_the_likeliest_reading(find, text, reading, words):
    assert find(text).best[reading] == words.split()


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        ("She put the book on the shelf.", "put_on.v"),
        ("He took the lid off the jar.", "take_off.v"),
        ("They live in a white house.", "white_house.n"),
        ("The dog was hot. Dog food is cheap.", "hot_dog.n"),
        ("We sold ice, cream and milk.", "ice_cream.n"),
        ("It was grand\n\nJury members left.", "grand_jury.n"),
    ],
)
def test_words_that_merely_spell_a_multiword_are_not_one(find, text, reading):
    assert reading not in find(text).best


def test_a_doubtful_multiword_competes_with_its_head_word(find):
    readings = find("He ran up the hill.").at("ran")
    assert (readings["run.v"], readings["run_up.v"]) == (["ran"], ["ran", "up"])


def test_the_inner_words_of_a_certain_multiword_get_no_node(find):
    assert find("They met at the United Nations.").reason("United") == "part of a multiword"


@pytest.mark.parametrize(
    ("text", "lemmas"),
    [
        ("The cat sleeps on the sofa.", ["cat", "sleep", "sofa"]),
        ("My cat sleeps soundly.", ["cat", "sleep", "soundly"]),
        ("The bus stops at the corner.", ["bus", "stop", "corner"]),
        ("They painted the bus stops.", ["paint", "bus_stop"]),
    ],
)
def test_a_subject_and_its_verb_are_no_compound(fast, text, lemmas):
    assert [word.lemma for word in fast.tag(text).words] == lemmas

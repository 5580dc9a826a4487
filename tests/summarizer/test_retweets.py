import pytest

from summarizer.text.retweets import before_cut, split_prefix, split_retweet, with_prefix


@pytest.mark.parametrize(
    "name", ["Ann_1", "ann.example", "ann@social.example", "did:plc:a1", "Zoë"]
)
@pytest.mark.parametrize("text", ["High tide", " indented", "RT @bo: High tide", ""])
def test_a_prefix_comes_off_exactly(name, text):
    assert split_prefix(with_prefix(name, text)) == (name, text)


@pytest.mark.parametrize("prefix", ["rt @ann: ", "RT @ann ", "RT@ann:", " RT\n@ann : "])
def test_a_retweet_by_hand_is_one_too(prefix):
    assert split_prefix(f"{prefix}High tide") == ("ann", "High tide")
    assert split_retweet(f"RT @bo: {prefix} High tide") == ("ann", "High tide")


@pytest.mark.parametrize("text", [" RT if you agree", "So true RT @ann: High tide", "ART @ann"])
def test_other_texts_are_left_alone(text):
    assert split_prefix(text) == split_retweet(text) == (None, text)


def test_only_an_ending_says_that_a_text_was_cut():
    assert before_cut("High ti… https://t.co/a") == before_cut("High ti...") == "High ti"
    assert before_cut("High… tide") == "High… tide"

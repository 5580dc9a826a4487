import re

from hypothesis import given
from hypothesis import strategies as st

from tests.samples import tweet
from tweetsearch.corpus.indexing import tokens

pieces = st.lists(st.sampled_from([*"anNtT'_- 1.", "n't", "x" * 60])).map("".join)
texts = pieces | st.text() | st.text(alphabet="an't’#@$ :/_é東ｶﾞ🌊\u0301\ufe0f½")


@given(texts)
def test_highlighting_sees_the_words_that_are_indexed(text):
    assert [word for word, _, _ in tokens.word_spans(text)] == tokens.words(text)


@given(texts)
def test_no_database_would_split_or_refuse_a_token(text):
    for token in filter(None, tokens.tokens(tweet(1, text)).split(" ")):
        assert re.fullmatch(r"[a-z0-9#@$_:/\x80-\U0010ffff]{1,104}", token)


def test_the_tokens_of_a_tweet():
    record = tweet(1, "@Ann Don’t cross the #Café bridge https://www.roads.example/A9")
    assert tokens.tokens(record).split(" ") == [
        *("ann", "dont", "cross", "the", "cafe", "bridge"),
        *("@ann", "#cafe", "/roads", "/example", "/a9", "is:link", "is:reply", "to:ann"),
    ]


@given(st.from_regex(tokens._USUAL_CHUNK, fullmatch=True))
def test_the_quick_way_with_a_usual_chunk_gives_the_same(chunk):
    assert tokens._Chunks()[chunk] == tokens._read(chunk)

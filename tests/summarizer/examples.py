"""Fictional tweets, written and generated."""

from hypothesis import strategies as st

from summarizer import Tweet

STORM = [
    "The harbour bridge is closed until morning because of high winds",
    "Police say the harbour bridge stays closed tonight",
    "High winds have closed the harbour bridge, use the tunnel",
    "Power is out across the east side after a tree hit the lines",
    "No power on the east side, crews are working on the lines",
    "Schools will stay shut tomorrow while the storm passes",
    "All schools shut tomorrow, the council says",
    "A shelter has opened at the town hall with beds and hot food",
    "Volunteers are bringing hot food to the town hall shelter",
    "The river has burst its banks near the old mill",
    "Water from the river is in the gardens by the old mill",
    "Ferries to the islands are cancelled for the weekend",
    "No ferries this weekend, so the islands are cut off",
]

WORDS = "storm bridge river power school ferry flood wind the is loooove #rain @ana 😀 !".split()


def storm(first_id=100):
    """Ordinary tweets by ordinary accounts."""
    return [Tweet(str(i), text, f"local{i}", 200, 1) for i, text in enumerate(STORM, first_id)]


def texts_of(summary):
    return [pick.tweet.text for pick in summary.picks]


def ids_of(summary):
    return [pick.tweet.id for pick in summary.picks]


counts = st.none() | st.integers(0, 50) | st.integers(0, 15).map(lambda power: 10**power)
texts = st.lists(st.sampled_from(WORDS), max_size=7).map(" ".join)
authors = st.sampled_from([None, "ana", "bo", "cy"])


@st.composite
def originals(draw):
    rows = draw(st.lists(st.tuples(texts, authors, counts, counts), min_size=1, max_size=25))
    return [Tweet(str(i), *row) for i, row in enumerate(rows)]


@st.composite
def with_retweets(draw):
    """Originals, and copies that are whole or cut, linked to any id or to none."""
    tweets = draw(originals())
    for _ in range(draw(st.integers(0, 12))):
        source = draw(st.sampled_from(tweets))
        cut = source.text[: draw(st.integers(0, 40))] + "…"
        text = f"RT @{source.author or 'dee'}: {draw(st.sampled_from([source.text, cut]))}"
        link = draw(st.none() | st.just(source.id) | st.integers(0, 40).map(str))
        tweets.append(Tweet(str(len(tweets)), text, draw(authors), draw(counts), None, link))
    return tweets

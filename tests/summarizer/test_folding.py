import pytest

from summarizer import METHODS, Tweet, pack, rank, summarize
from tests.summarizer.examples import ids_of, storm

NEWS = "Engineers will inspect the cracked sea wall at first light"
ORIGINAL = Tweet("9", NEWS, "Coastguard", 5000, 0)


def folded(*tweets):
    """The retweet count of each distinct tweet."""
    summary = summarize(tweets, "lexrank", size=99, epsilon=1)
    return {pick.tweet.id: pick.reasons.retweet_count for pick in summary.picks}


@pytest.mark.parametrize(
    "copy",
    [
        Tweet("2", "whatever it says", retweet_of="9"),
        Tweet("2", f"RT @coastguard: {NEWS}"),
        Tweet("2", f"rt @Coastguard {NEWS}"),
        Tweet("2", f"RT @bo: RT @coastguard: {NEWS}"),
        Tweet("2", f"RT @coastguard: {NEWS[:30]}…"),
        Tweet("2", f"RT @coastguard: {NEWS[:30]}..."),
        Tweet("2", f"RT @coastguard: {NEWS} htt…"),
    ],
)
def test_a_copy_folds_into_its_original(copy):
    assert folded(copy, ORIGINAL) == {"9": 1}


def test_an_original_with_no_known_author_takes_copies():
    assert folded(Tweet("9", NEWS), Tweet("2", f"RT @coastguard: {NEWS}")) == {"9": 1}


@pytest.mark.parametrize(
    "text",
    [
        f"RT @someone_else: {NEWS[:30]}…",
        "RT @coastguard: Engineers will inspect the",
        "RT @coastguard: Engin…",
        f"Good news RT @coastguard: {NEWS}",
    ],
)
def test_other_tweets_stay_apart(text):
    assert folded(ORIGINAL, Tweet("2", text)).keys() == {"9", "2"}


@pytest.mark.parametrize("link", [None, "9"])
def test_without_the_original_the_fullest_copy_stands_in(link):
    texts = NEWS[:30] + "…", NEWS, NEWS[:-2] + "…"
    copies = [Tweet(str(i), f"RT @ana: {text}", retweet_of=link) for i, text in enumerate(texts)]
    assert folded(*copies) == {"1": 3}


def test_a_copy_is_credited_to_the_name_and_not_the_retweeter():
    tweets = [Tweet(str(i), f"RT @ana: topic{i}", f"fan{i}", followers=10**6) for i in range(4)]
    picks = summarize(tweets, "paper", size=4, beta=0.5).picks
    assert [pick.reasons.followers for pick in picks] == [0, 0]


@pytest.mark.parametrize(("reported", "used"), [(None, 2), (1, 2), (40, 40)])
def test_the_count_is_the_larger_of_the_platforms_and_the_copies(reported, used):
    copies = [Tweet(str(i), f"RT @ana: {NEWS}") for i in range(2)]
    assert folded(Tweet("9", NEWS, "ana", retweets=reported), *copies) == {"9": used}


def test_the_same_id_twice_is_one_tweet_with_the_fuller_text_and_higher_count():
    summary = summarize([Tweet("9", NEWS[:20], retweets=7), ORIGINAL], size=5)
    [pick] = summary.picks
    assert (pick.tweet, pick.reasons.retweet_count, pick.stands_for) == (ORIGINAL, 7, 2)


def test_folding_beforehand_gives_the_same_summary():
    tweets = storm()
    copies = [Tweet(str(i), "RT", retweet_of=tweets[4].id) for i in range(30)]
    together = summarize(tweets + copies)
    counts = [30 * (tweet is tweets[4]) for tweet in tweets]
    beforehand = rank(list(map(pack, tweets)), METHODS["coverage"], copies=counts)
    assert together.scores == beforehand.scores.tolist() + [beforehand.scores[4]] * 30
    assert ids_of(together) == [tweets[i].id for i in beforehand.picks]


def test_copies_are_never_neighbours():
    tweets = storm()
    copies = [Tweet(f"c{tweet.id}", f"RT @{tweet.author}: {tweet.text}") for tweet in tweets]
    summary = summarize(copies + tweets, size=5)
    found = {neighbour.tweet for pick in summary.picks for neighbour in summary.similar(pick)}
    assert found
    assert found <= set(tweets)


@pytest.mark.parametrize("length", [1, 2, 3, 5])
def test_a_ring_of_retweets_is_still_accounted_for(length):
    ring = [Tweet(str(i), f"topic{i}", retweet_of=str((i + 1) % length)) for i in range(length)]
    assert sum(pick.stands_for for pick in summarize(ring, size=9).picks) == length


def test_an_author_whom_only_copies_name_counts_in_voices_and_not_in_the_papers_cap():
    news = ["The pier is shut", "Ferries are cancelled", "Schools open late"]
    tweets = [*news, *(f"RT @quay: {text}" for text in news), "Lovely sunset", "Nice scones"]
    summary = summarize(tweets, "paper", size=5, beta=1)
    assert len(summary.picks) == 5
    assert summary.voices.top_account.size == 6

"""`encoder=`, with a stand-in, and with the real default model where marked."""

import json
import shutil
import sys
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

from summarizer import EncoderError, Pool, Tweet, summarize
from summarizer.coverage.news import across_languages
from summarizer.encoders import DEFAULT_MODEL, encoder_input, load_model
from tests.summarizer.encoders import FakeEncoder, bilingual
from tests.summarizer.examples import STORM, texts_of


def tweets():
    return [Tweet(str(n), text, lang=lang) for n, (_, lang, text) in enumerate(bilingual())]


def nearest_in_the_other_language(encoder):
    """The share of the tweets whose nearest one in the other language has the same subject."""
    subjects, languages, _ = map(np.array, zip(*bilingual(), strict=True))
    pool = Pool.of(tweets(), encoder=encoder)
    meanings = pool.space.meanings(pool.rows)
    cosines = np.where(languages == languages[:, None], -1, meanings @ meanings.T)
    return (subjects[cosines.argmax(axis=1)] == subjects).mean()


@pytest.mark.parametrize(
    ("text", "given"),
    [
        ("RT @ana: RT @bo: Pier  shut &amp; dark https://t.co/x #storm", "Pier shut & dark #storm"),
        ("@ana@social.example @bo.example: ask help@pier.example", "ask help@pier.example"),
        ("@ana https://example.org", ""),
    ],
)
def test_an_encoder_is_given_no_links_or_handles(text, given):
    assert encoder_input(text) == given


def test_the_space_is_made_of_the_encoders_vectors():
    assert nearest_in_the_other_language(FakeEncoder()) == 1


def test_each_distinct_text_is_encoded_once():
    encoder = FakeEncoder()
    copies = [f"RT @ana: {STORM[0]} https://example.org", "https://example.org"]
    summary = summarize([*STORM, *STORM, *copies], encoder=encoder)
    _ = summary.themes, summary.story, summary.remainder
    assert sorted(encoder.given) == sorted(STORM)


def test_the_papers_method_and_similar_tweets_do_not_use_it():
    encoder = FakeEncoder()
    plain, encoded = (summarize(tweets(), "paper", 5, encoder=each) for each in (None, encoder))
    assert (texts_of(plain), plain.scores) == (texts_of(encoded), encoded.scores)
    assert plain.similar(plain.picks[0]) == encoded.similar(encoded.picks[0])
    assert not encoder.given
    assert encoded.theme_of == summarize(tweets(), encoder=FakeEncoder()).theme_of
    assert encoder.given


def test_picks_use_it_only_where_many_tweets_are_not_in_english():
    def picks(some, encoder):
        summary = summarize(some, size=8, encoder=encoder)
        return texts_of(summary), summary.group_sizes

    english = [tweet for tweet in tweets() if tweet.lang == "en"]
    assert picks(english, FakeEncoder()) == picks(english, None)
    assert picks(tweets(), FakeEncoder()) != picks(tweets(), None)


def test_a_tweet_of_unknown_tone_takes_that_of_tweets_with_its_meaning():
    meanings = np.eye(2, dtype=np.float32)[[0, 1, 0, 1]]
    news, feeling, unknown_news, unknown_feeling = across_languages([2, 1 / 2, 1, 1], meanings)
    assert news > unknown_news > 1 > unknown_feeling > feeling


@pytest.mark.parametrize("texts", [[], [""], ["@ana", "https://example.org"], ["@ana", "pier"]])
def test_piles_with_next_to_nothing_to_encode(texts):
    summary = summarize(texts, encoder=FakeEncoder())
    assert len(summary.theme_of) == summary.remainder + sum(summary.group_sizes) == len(texts)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"encoder": 7}, "must be a model's name or folder"),
        ({"encoder": FakeEncoder(), "vectors": np.eye(2)}, "not both"),
        ({"encoder": SimpleNamespace(encode=lambda _: [[1.0]])}, "result.*shape is"),
        ({"encoder": SimpleNamespace(encode=lambda _: [[1.0], [np.nan]])}, "result must be finite"),
    ],
)
def test_a_bad_encoder_gets_a_message(options, message):
    with pytest.raises((TypeError, ValueError), match=message):
        summarize(["pier shut", "pier open"], **options)


def test_a_missing_extra_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "sentence_transformers", None)
    with pytest.raises(EncoderError, match="make encoder"):
        summarize(STORM, encoder="any/model")


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    folder = tmp_path_factory.mktemp("model")
    load_model(DEFAULT_MODEL).transformer.save(str(folder), create_model_card=False)
    yield folder
    shutil.rmtree(folder)


@pytest.fixture
def copy(saved, tmp_path):
    """A model's folder, of links that a test may replace."""
    return shutil.copytree(
        saved, tmp_path / "copy", copy_function=lambda a, b: Path(b).symlink_to(a)
    )


def replace_file(path, text):
    path.unlink(missing_ok=True)
    path.write_text(text)


@pytest.mark.encoder
class TestRealModel:
    def test_it_joins_two_languages(self):
        assert nearest_in_the_other_language(DEFAULT_MODEL) >= 0.95
        assert nearest_in_the_other_language(None) < 0.95
        assert len(bytes.fromhex(load_model(DEFAULT_MODEL).revision)) == 20

    def test_a_folder_gives_the_same_vectors_and_a_revision_of_its_files(self, copy):
        model = load_model(str(copy))
        expected = load_model(DEFAULT_MODEL).encode(STORM)
        assert model.encode(STORM) == pytest.approx(expected, abs=1e-5)
        replace_file(copy / "notes.txt", "changed")
        assert load_model(str(copy)).revision != model.revision

    @pytest.mark.parametrize("file", ["model.safetensors", "modules.json", "tokenizer.json"])
    def test_a_damaged_folder_says_what_to_do(self, copy, file):
        replace_file(copy / file, "{")
        with pytest.raises(EncoderError, match="Copy the folder again"):
            load_model(str(copy))

    def test_a_models_own_code_is_never_run(self, copy):
        (copy / "own.py").write_text(f"open({str(copy / 'ran')!r}, 'w')\nclass Own: pass\n")
        modules = [{"idx": 0, "name": "0", "path": "", "type": "own.Own"}]
        replace_file(copy / "modules.json", json.dumps(modules))
        with pytest.raises(EncoderError, match="code of its own"):
            load_model(str(copy))
        assert not (copy / "ran").exists()

    @pytest.mark.parametrize("name", ["/no/such/folder", "", "~nobody-here/a/b", "a" * 999])
    def test_an_unknown_model_says_so(self, name):
        with pytest.raises(EncoderError, match="There is no folder"):
            load_model(name)

    def test_without_a_network_only_a_downloaded_model_loads(self, monkeypatch):
        revision = load_model(DEFAULT_MODEL).revision
        monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
        assert load_model(DEFAULT_MODEL, revision).revision == revision
        with pytest.raises(EncoderError, match="the network"):
            load_model("fictional/encoder")

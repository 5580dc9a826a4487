"""`.ci/check-wheel` runs this with both lines of tokenizers, and both releases of WordLlama."""

from summarizer.text import meaning


def test_word_pieces_are_those_that_the_release_stored():
    found = meaning.pieces(["Harbour", "#StormMabel", "puente", "港", "\n"])
    assert found.tolist() == [4023, 6526, 14280, 286, 1107, 2653, 2016, 29871, 31449, 0]


def test_the_weights_are_those_of_the_release():
    assert meaning.embed_words(["harbour"])[0, :3].tolist() == [
        -2.9296875,
        0.1892547607421875,
        -0.43505859375,
    ]

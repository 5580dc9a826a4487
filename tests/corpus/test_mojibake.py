import ftfy
import pytest

from tweetsearch.corpus.mojibake import repair

TEXTS = ["café", "voilà tout", "isn’t…", "“Noël”", "шторм", "嵐 🌊", "5 €", "θάλασσα", "àla", "Š "]


@pytest.mark.parametrize("wrong", ftfy.chardata.CHARMAP_ENCODINGS)
def test_the_quick_look_passes_over_nothing_that_ftfy_repairs(wrong):
    garbled = [f"At sea {text} now".encode().decode(wrong) for text in TEXTS]
    damaged = [text.replace("\xa0", lost) for text in garbled for lost in " ?\ufffd"]
    for text in [*TEXTS, *garbled, *damaged, "isn\x92t"]:
        assert repair(text) == ftfy.fix_encoding(text)

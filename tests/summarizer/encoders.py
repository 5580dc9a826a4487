"""A stand-in for a multilingual encoder, and fictional tweets in its two languages."""

import random
from zlib import crc32

import numpy as np

SUBJECTS = {
    "power": (
        "power blackout candles electricity generator darkness",
        "corriente apagón velas electricidad generador oscuridad",
    ),
    "ferry": (
        "ferry harbour passengers boat tickets island",
        "transbordador puerto pasajeros barco billetes isla",
    ),
}
FORMS = {"en": "The {} and the {} with the {}", "es": "Sin {} y sin {}, pero con {}"}
SUBJECT_OF = {word: name for name, both in SUBJECTS.items() for word in " ".join(both).split()}


def bilingual(each=15):
    """(subject, language, text), with no text twice."""
    chance, rows = random.Random(0), {}
    for subject, both in SUBJECTS.items():
        for language, words in zip(FORMS, both, strict=True):
            for _ in range(each):
                while (text := FORMS[language].format(*chance.sample(words.split(), 3))) in rows:
                    pass
                rows[text] = subject, language, text
    return list(rows.values())


class FakeEncoder:
    """A text's vector is the sum of a random one for each word and for each word's subject."""

    name, revision = "fictional/encoder", "0123456789abcdef"

    def __init__(self, width=48):
        self.width, self.given = width, []

    def encode(self, texts):
        self.given += texts
        return np.array([sum(map(self._vector, text.lower().split())) for text in texts])

    def _vector(self, word):
        word = word.strip(",")
        own, subject = (
            np.random.default_rng(crc32(name.encode())).normal(size=self.width)
            for name in (word, SUBJECT_OF.get(word, "").upper())
        )
        return own / 3 + subject * (word in SUBJECT_OF)

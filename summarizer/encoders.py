"""Sentence encoders: load one by its name or from a folder, and give it tweets."""

import hashlib
import os
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from pathlib import Path
from typing import Any, Protocol

from numpy.typing import ArrayLike

from summarizer.arrays import Matrix, as_vectors, scaled_to_unit
from summarizer.text import ANY_LINK, chunks, split_retweet

DEFAULT_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
LONGEST_INPUT = 2000
"""Characters. Models read less than this, but would first tokenize all of a long post."""
NO_EXTRA = (
    "The encoder needs the optional extra `encoder`. In a checkout, run `make encoder`. "
    "Elsewhere, run `pip install 'sentence-transformers>=6'` in this program's environment. "
    "Then restart the site, if it is running."
)

_HANDLE = re.compile(r"(?<!\w)@\w(?:[\w.@-]*\w)?:?")


class Encoder(Protocol):
    def encode(self, texts: list[str], /) -> ArrayLike:
        """A row for each text."""


EncoderSource = Encoder | str | os.PathLike[str]


class EncoderError(ValueError):
    """A model cannot be loaded. The message says what to do."""


@dataclass(frozen=True)
class Model:
    """A sentence-transformers model. It runs on a GPU if there is one."""

    name: str
    """Its name on the Hugging Face hub, or its folder's full path."""
    revision: str
    """The hub's commit, or a digest of the folder's files."""
    transformer: Any

    def encode(self, texts: Sequence[str]) -> ArrayLike:
        vectors: ArrayLike = self.transformer.encode(texts, show_progress_bar=False)
        return vectors


def encoder_input(text: str) -> str:
    """What an encoder is given of a tweet: no "RT @name:", links or handles."""
    words = (chunk for chunk in chunks(split_retweet(text)[1]) if chunk != ANY_LINK)
    return " ".join(_HANDLE.sub("", " ".join(words)).split())[:LONGEST_INPUT]


def encode(encoder: Encoder, texts: list[str]) -> Matrix:
    """A vector of length 1 for each of some `encoder_input`s, none of them empty."""
    vectors = as_vectors(encoder.encode(texts), len(texts), "the encoder's result")
    return scaled_to_unit(vectors)


def as_encoder(source: EncoderSource) -> Encoder:
    if isinstance(source, str | os.PathLike):
        return load_model(os.fspath(source))
    if not callable(getattr(source, "encode", None)):
        raise TypeError(f"encoder must be a model's name or folder, or have encode(): {source!r}")
    return source


@lru_cache(maxsize=1)
def load_model(name: str, revision: str | None = None) -> Model:
    """Download a model, unless it is a folder or was downloaded before. None of its code is run."""
    try:
        from sentence_transformers import SentenceTransformer
    except ImportError as error:
        raise EncoderError(NO_EXTRA) from error

    def load(**options: Any) -> Any:
        transformer = SentenceTransformer(name, trust_remote_code=False, **options)
        transformer.encode(["Some faults show only in use."], show_progress_bar=False)
        return transformer

    folder = _folder(name)
    name, commit = (str(folder), "") if folder else _on_hub(name, revision)
    try:
        if folder:
            return Model(name, transformer=load(local_files_only=True), revision=_digest(folder))
        with suppress(Exception):  # Files that are here already must not wait for a network.
            return Model(name, commit, load(revision=commit, local_files_only=True))
        return Model(name, commit, load(revision=commit))
    except Exception as error:  # Each of the libraries that read a model has errors of its own.
        advice = (
            "Copy the folder again, or save the model there with sentence-transformers."
            if folder
            else "Check the network and try again, or delete it from the Hugging Face cache first."
        )
        if "trust_remote_code" in str(error):
            raise EncoderError(f"{name} needs code of its own. Choose another model.") from error
        cause = str(error).strip().partition("\n")[0].rstrip(".") or type(error).__name__
        raise EncoderError(f"The model {name} cannot be loaded ({cause}). {advice}") from error


def _folder(name: str) -> Path | None:
    with suppress(OSError, RuntimeError):  # A name too long for a path, or an unknown ~user.
        if name and (path := Path(name).expanduser()).is_dir():
            return path.resolve()
    return None


def _on_hub(name: str, revision: str | None) -> tuple[str, str]:
    """A model's full name and its commit. The hub is asked only about one that is not cached."""
    from huggingface_hub import errors, hf_hub_download

    full_name = name if "/" in name else f"sentence-transformers/{name}"
    unknown = (
        f"There is no folder “{name}”, and no public model of that name on the Hugging Face hub. "
        f"Check the spelling: a name is like {DEFAULT_MODEL}."
    )
    for is_local, file in product((True, False), ("config.json", "modules.json")):
        try:
            path = hf_hub_download(full_name, file, revision=revision, local_files_only=is_local)
            return full_name, Path(path).parent.name
        except (errors.HFValidationError, errors.RepositoryNotFoundError) as error:
            raise EncoderError(unknown) from error
        except Exception as error:
            if not is_local and not isinstance(error, errors.RemoteEntryNotFoundError):
                raise EncoderError(
                    f"The model {full_name} cannot be downloaded from the Hugging Face hub. Check "
                    "its name and the network, or copy it to a folder and give that instead."
                ) from error
    raise EncoderError(unknown)


def _digest(folder: Path) -> str:
    digest = hashlib.sha256()
    for path in sorted(filter(Path.is_file, folder.rglob("*"))):
        if not any(part.startswith(".") for part in path.relative_to(folder).parts):
            with path.open("rb") as file:
                digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()[:40]

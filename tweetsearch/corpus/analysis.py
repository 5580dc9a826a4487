"""What is derived from a post's text. This needs no Django, so a second process can do it."""

import gc
import os
import pickle
import subprocess
import sys
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import fields, replace
from operator import attrgetter
from typing import IO, Any
from zlib import crc32

import summarizer
from tweetsearch.corpus.records import Record, is_row_number
from tweetsearch.corpus.tokens import tokens

PIPE_SIZE = 2**20  # Holds a batch, so that its sender need not wait. It is Linux's usual limit.

Analysis = tuple[str, bytes]
"""The index tokens, between spaces, and the summarizer's features."""

# Tuples cross a pipe several times faster than records do. Nothing is derived from the date.
_as_tuple = attrgetter(*(field.name for field in fields(Record)[:-2]))


def analyse(posts: Sequence[tuple[Record, bool]]) -> list[Analysis]:
    """Each post comes with whether it is listed. A retweet's features are its original's."""
    packed = iter(features(record for record, _ in posts if not record.original))
    return [
        (" ".join(tokens(record)) if listed else "", b"" if record.original else next(packed))
        for record, listed in posts
    ]


def features(records: Iterable[Record]) -> list[bytes]:
    return summarizer.pack_all(_with_own_id(for_summarizer(record)) for record in records)


def _with_own_id(tweet: summarizer.Tweet) -> summarizer.Tweet:
    """To the summarizer one id is one tweet, but each collection may have a row 1."""
    if not is_row_number(tweet.id):
        return tweet
    # The longer number keeps the rows' order, by which ties are broken.
    return replace(tweet, id=f"{tweet.id}{crc32(tweet.text.encode()):010}")


def for_summarizer(record: Record) -> summarizer.Tweet:
    return summarizer.Tweet(
        id=record.id,
        text=record.text,
        author=record.author,
        followers=record.followers,
        retweets=record.retweets,
        retweet_of=record.original.id if record.original else None,
    )


class Analyst:
    """A process that analyses batches while this one reads later ones and writes earlier ones.

    It ends when its input closes, so it cannot outlive this process, however that ends.
    """

    def __init__(self) -> None:
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            pipesize=PIPE_SIZE,
            start_new_session=True,  # Ctrl-C is for the parent.
        )
        assert self.process.stdin
        assert self.process.stdout
        self.requests, self.answers = self.process.stdin, self.process.stdout

    def send(self, posts: Iterable[tuple[Record, bool]]) -> None:
        """Each `send` is answered by one `receive`, in the same order."""
        with suppress(BrokenPipeError):  # `receive` reports it.
            _write([(listed, *_flattened(record)) for record, listed in posts], self.requests)

    def receive(self) -> list[Analysis]:
        try:
            analyses: list[Analysis] = pickle.load(self.answers)
        except (EOFError, pickle.UnpicklingError):
            raise ChildProcessError("The process that analyses the text was stopped.") from None
        return analyses

    def close(self) -> None:
        self.process.kill()
        self.process.communicate()


def _flattened(record: Record) -> tuple[Any, ...]:
    values, original = _as_tuple(record), record.original
    return *values[:4], None, *values[5:], original and (original.id, "", original.author)


def _write(value: object, pipe: IO[bytes]) -> None:
    pipe.write(pickle.dumps(value))
    pipe.flush()


def _serve() -> None:
    gc.disable()  # Nothing here makes cycles, and looking for them takes a tenth of the time.
    # A thread answers, or each process could wait for the other to empty a full pipe.
    with suppress(EOFError, pickle.UnpicklingError), ThreadPoolExecutor(1) as writer:
        while True:
            posts = []
            for listed, *values, original in pickle.load(sys.stdin.buffer):
                record = Record(*values)
                record.original = original and Record(*original)
                posts.append((record, listed))
            writer.submit(_write, analyse(posts), sys.stdout.buffer)


if __name__ == "__main__":
    _serve()

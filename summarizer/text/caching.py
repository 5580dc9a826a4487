"""Remember what was worked out for each token."""

from collections.abc import Callable, Iterable

LONGEST_CACHED = 40


class TokenCache(dict[str, bytes]):
    """The tokens that it lacks are worked out together, which is far quicker than one by one."""

    def __init__(self, work: Callable[[list[str]], Iterable[bytes]]) -> None:
        self._work = work

    def joined(self, tokens: list[str], limit: int) -> bytes:
        """Each token's bytes, end to end. The cache then empties if it has more than `limit`."""
        if new := [
            each for each in set(tokens) if each not in self and len(each) <= LONGEST_CACHED
        ]:
            self.update(zip(new, self._work(new), strict=True))
        found = b"".join(map(self.__getitem__, tokens))
        if len(self) > limit:
            self.clear()
        return found

    def __missing__(self, token: str) -> bytes:
        """A token that is too long to keep, or that another thread has just cleared away."""
        return next(iter(self._work([token])))

"""The piles that this process used last, so that one page's requests fetch their matches once.

They are not in the shared cache: at 20 MB for 100,000 matches, they would push out the results.
"""

import threading
from collections.abc import Callable

from django.conf import settings

from tweetsearch.corpus.finding.piles import Pile

IDLE_SECONDS = 60
MAX_PILES = 4

_piles: dict[str, Pile] = {}
_lock = threading.Lock()
_timer = threading.Timer(IDLE_SECONDS, _piles.clear)
forget = _piles.clear


def kept_or_fetched(key: str, fetch: Callable[[], Pile]) -> Pile:
    global _timer
    if not (pile := _piles.get(key)):
        with _lock:  # Make room first, so that a worker never keeps two very large piles.
            room = settings.INLINE_MATCHES
            for count, (old, kept) in enumerate(reversed([*_piles.items()]), 1):
                if (room := room - len(kept.match_ids)) < 0 or count >= MAX_PILES:
                    _piles.pop(old, None)
        pile = fetch()
    with _lock:
        _piles[key] = pile
        _timer.cancel()
        _timer = threading.Timer(IDLE_SECONDS, forget)
        _timer.daemon = True
        _timer.start()
    return pile

"""Hold an own system's lists against the topics that it is to be scored on."""

from collections import Counter
from collections.abc import Sequence

from tweetsearch.evaluation.topics import Topic
from tweetsearch.search.ownsystems.files import OwnSystem, RankedList, quoted


def texts(system: OwnSystem, topic: Topic) -> list[str]:
    """Without any tweet that has been removed since the lists were checked."""
    ranked = system.list_for(topic.name) or RankedList()
    by_id = {tweet.id: tweet.text for tweet in topic.tweets}
    return ranked.texts or [by_id[each] for each in ranked.ids if each in by_id]


def missing(system: OwnSystem, topics: Sequence[Topic]) -> list[str]:
    """Why the system cannot have a row beside the others, if it cannot."""
    found = []
    if absent := [topic.name for topic in topics if not system.list_for(topic.name)]:
        found.append(f"It has no list for {quoted(absent)}.")
    different = {(topic.name, tuple(topic.tweets)) for topic in topics}
    counts = Counter(name for name, _ in different)
    if shared := sorted(name for name, count in counts.items() if count > 1):
        found.append(f"Several topics are named {quoted(shared)}. Give each a name of its own.")
    return found


def faults(system: OwnSystem, topics: Sequence[Topic]) -> list[str]:
    """Why a new file is refused. A topic keeps no id of a removed tweet, only their number."""
    found = missing(system, topics)
    for topic in topics:
        known, ranked = {tweet.id for tweet in topic.tweets}, system.list_for(topic.name)
        unknown = [each for each in ranked.ids if each not in known] if ranked else []
        if len(unknown) > topic.redacted:
            found.append(f"The topic “{topic.name}” has no tweet with the id {quoted(unknown)}.")
    return found


def short_lists(system: OwnSystem, topics: Sequence[Topic]) -> list[str]:
    """They are scored as they are, which a researcher should know."""
    short = [t.name for t in topics if len(texts(system, t)) < min(t.size, len(t.tweets))]
    return [f"Its list is shorter than the topic’s size for {quoted(short)}."] if short else []

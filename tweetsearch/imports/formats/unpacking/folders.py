"""Which files in a folder or a zip are worth reading."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path, PurePosixPath

ARCHIVE_POSTS = re.compile(
    r"(?:tweets?|community-tweet)(?:[-_]part\d+)?\.js|tweets\.csv|outbox\.json"
)
ARCHIVE_MARKS = frozenset({"account.js", "manifest.js", "direct-messages.js", "tweet_index.js"})
NOT_DATA = re.compile(r"\..*|__MACOSX|~\$.*|(?i:readme|licen[cs]e)(?:\.\w+)?|Thumbs\.db")


def find_files(paths: Iterable[Path]) -> list[Path]:
    """Files as they are given, and in place of each folder the files to read in it."""
    found: list[Path] = []
    for path in paths:
        if path.is_dir():
            names = [
                file.relative_to(path).as_posix() for file in path.rglob("*") if file.is_file()
            ]
            found += [path / name for name in worth_reading(names)]
        else:
            found.append(path)
    return found


def worth_reading(names: Sequence[str]) -> list[str]:
    """The names in order, less hidden files and all of an account's archive but its posts."""
    paths = {name: PurePosixPath(name) for name in names}
    archives = {_archive_root(path) for path in paths.values() if _marks_an_archive(path)}
    for outbox in (path for path in paths.values() if path.name == "outbox.json"):  # Mastodon's
        if str(outbox.with_name("actor.json")) in paths:
            archives.add(outbox.parent)

    def wanted(path: PurePosixPath) -> bool:
        if any(NOT_DATA.fullmatch(part) for part in path.parts if part != ".."):
            return False
        if archives.isdisjoint(path.parents):
            return True
        return is_archive_part(path.name)

    return sorted((name for name in names if wanted(paths[name])), key=lambda n: paths[n].parts)


def is_archive_part(name: str) -> bool:
    return bool(ARCHIVE_POSTS.fullmatch(PurePosixPath(name).name))


def _marks_an_archive(path: PurePosixPath) -> bool:
    in_data = path.parent.name == "data" and path.suffix == ".js" and is_archive_part(path.name)
    return path.name in ARCHIVE_MARKS or in_data


def _archive_root(mark: PurePosixPath) -> PurePosixPath:
    folder = mark.parent.parent if mark.parent.name == "js" else mark.parent
    return folder.parent if folder.name == "data" else folder

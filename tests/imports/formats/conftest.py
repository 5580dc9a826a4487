"""All the posts in these tests are fictional."""

import io
import json
import zipfile

import pytest

from tweetsearch.imports.formats import ReadOptions, read


class Result(list):
    """A file's items, with what the reading said of it."""

    @property
    def texts(self):
        return [item.text for item in self if hasattr(item, "text")]


@pytest.fixture(scope="session")
def load():
    """Read bytes, text, an object as JSON, or a tuple of objects as JSON Lines."""

    def load(content, name="file", **options):
        if isinstance(content, tuple):
            content = "".join(json.dumps(line) + "\n" for line in content)
        elif isinstance(content, dict | list):
            content = json.dumps(content)
        data = content.encode() if isinstance(content, str) else content
        reading = read(io.BytesIO(data), name, ReadOptions(**options))
        result = Result(reading)
        result.format, result.warnings = reading.format, " ".join(reading.warnings)
        result.columns, result.kept, result.left_out = (
            reading.columns,
            reading.kept,
            reading.left_out,
        )
        return result

    return load


@pytest.fixture(scope="session")
def v1():
    def v1(id, text, by="ada", **fields):
        return {
            "created_at": "Thu Mar 14 21:26:37 +0000 2024",
            "id_str": str(id),
            "text": text,
            "user": {"screen_name": by, "name": by.title(), "followers_count": 120},
            "retweet_count": 0,
            **fields,
        }

    return v1


@pytest.fixture(scope="session")
def zipped():
    def zipped(files, method=zipfile.ZIP_DEFLATED):
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w") as archive:
            for name, content in files.items():
                archive.writestr(zipfile.ZipInfo(name), content, method)
        return buffer.getvalue()

    return zipped


@pytest.fixture(scope="session")
def ytd():
    """A file of an X archive."""
    return lambda name, items: f"window.YTD.{name}.part0 = {json.dumps(items, indent=2)}"

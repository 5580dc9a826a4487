"""Past a limit comes a clear refusal, in a process whose memory is capped."""

import bz2
import gzip
import io
import json
import lzma
import re
import sys
import tarfile
import zipfile
from subprocess import PIPE, Popen

import openpyxl
import pytest
from openpyxl.xml.constants import SHARED_STRINGS

from tweetsearch.imports.formats import FormatError
from tweetsearch.imports.formats.limits import MAX_COLUMNS, MAX_MEMBERS, MAX_RECORD, MB
from tweetsearch.imports.formats.unpacking.sources import zstd

TOO_LARGE = "the record is larger than 8 MB or has too many parts"
GOOD = '{"text": "High tide"}'
# It forks for each file, so that Python and the readers are loaded only once.
READER = """
import collections, json, os, pathlib, resource, sys
from tweetsearch.imports.formats import FormatError, read_path

def outcome(path, room):
    used = int(pathlib.Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
    resource.setrlimit(resource.RLIMIT_AS, (used + room,) * 2)
    try:
        with read_path(pathlib.Path(path)) as reading:
            return collections.Counter(getattr(item, "reason", "read") for item in reading)
    except FormatError as error:
        return str(error)
    except BaseException as error:
        return {"crashed": repr(error)}

for line in sys.stdin:
    if not os.fork():
        print(json.dumps(outcome(*json.loads(line))), flush=True)
        os._exit(0)
    if status := os.wait()[1]:
        print(json.dumps({"crashed": status}), flush=True)
"""


@pytest.fixture(scope="module")
def capped(tmp_path_factory):
    """Read a file with only `room` bytes of memory to spare."""
    if sys.platform != "linux":
        pytest.skip("The memory cap needs Linux.")
    path = tmp_path_factory.mktemp("capped") / "file"

    def capped(content, room=100 * MB):
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        print(json.dumps([str(path), room]), file=reader.stdin, flush=True)
        outcome = json.loads(reader.stdout.readline())
        path.unlink()
        return outcome

    with Popen([sys.executable, "-c", READER], stdin=PIPE, stdout=PIPE, text=True) as reader:
        yield capped


@pytest.mark.parametrize(
    "template",
    [
        f'{GOOD}\n{{"text": "HUGE"}}\n{GOOD}\n',
        f'[{GOOD}, {{"text": "HUGE"}}, {GOOD}]',
        'id,text\n1,High\n2,"HUGE"\n3,Low\n',
    ],
    ids=["lines", "array", "csv"],
)
def test_a_record_larger_than_memory_costs_only_itself(capped, template):
    outcome = capped(template.replace("HUGE", "a" * 110 * MB))
    assert outcome == {"read": 2, TOO_LARGE: 1}


def test_the_longest_real_lines_are_read(load):
    assert load(({"text": "High", "retweet_of": None, "more": "a" * MB},) * 2).texts == ["High"] * 2


@pytest.mark.parametrize("template", ["{0}\n{1}\n{0}\n", "[{0}, {1}, {0}]"], ids=["lines", "array"])
def test_millions_of_empty_objects_cost_only_their_record(capped, template):
    line = '{"text": "High", "retweet_of": null, "more": [' + "{}," * (MAX_RECORD // 3 - 20) + "1]}"
    assert capped(template.format(GOOD, line)) == {"read": 2, TOO_LARGE: 1}


@pytest.mark.parametrize("template", ["{0}\n{1}\n{0}\n", "[{0}, {1}, {0}]"], ids=["lines", "array"])
def test_deep_nesting_costs_only_its_record(capped, template):
    deep = '{"text": ' + "[" * 200_000 + "]" * 200_000 + "}"
    assert capped(template.format(GOOD, deep)) == {"read": 2, "the JSON is nested too deeply": 1}


def test_bombs_are_refused(capped, zipped):
    block = b"a" * 20 * MB
    assert "500 times its size" in capped(gzip.compress(block) * 100)
    assert "500 times its size" in capped(gzip.compress(gzip.compress(block) * 100))
    for packed in (bz2.compress(block), lzma.compress(block, preset=0), zstd.compress(block)):
        assert "500 times its size" in capped(packed * 100)
    (member := tarfile.TarInfo("a.txt")).size = len(block)
    assert "500 times its size" in capped(gzip.compress(member.tobuf() + block))
    assert "500 times its size" in capped(zipped({"a.txt": block}))
    assert "500 times its size" in capped(zipped({"xl/workbook.xml": block}))


@pytest.mark.parametrize("template", ["[{}]", '{{"statuses": [{}]}}'], ids=["array", "envelope"])
def test_an_array_larger_than_memory_is_streamed(capped, v1, template):
    post = json.dumps(v1(1, "High tide", source="a" * 4000))
    assert capped(template.format(",".join([post] * 15_000)), room=40 * MB) == {"read": 15_000}


@pytest.mark.parametrize("kind", [tarfile.XHDTYPE, tarfile.XGLTYPE, tarfile.GNUTYPE_LONGNAME])
def test_a_tar_header_is_not_trusted(capped, kind):
    header = tarfile.TarInfo("a.txt")
    header.type = kind
    assert "list of files is damaged" in capped(header.tobuf(tarfile.GNU_FORMAT) * 1500)
    header.size = 6 * 2**30
    assert "list of files is damaged" in capped(header.tobuf(tarfile.GNU_FORMAT))


def test_a_zips_directory_is_limited(capped, zipped):
    assert "too large to read" in capped(zipped({"a/" * 600 + "b.txt": "High tide"}))
    assert "too large to read" in capped(zipped({f"{n:060000}": "" for n in range(300)}))


def test_a_workbook_that_repeats_a_long_text_is_refused(load, zipped):
    openpyxl.Workbook().save(empty := io.BytesIO())
    with zipfile.ZipFile(empty) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    strings = '<sst xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main">'
    parts["xl/sharedStrings.xml"] = f"{strings}<si><t>{'a' * 10 * MB}</t></si></sst>"
    parts["[Content_Types].xml"] = parts["[Content_Types].xml"].replace(
        "</Types>",
        f'<Override PartName="/xl/sharedStrings.xml" ContentType="{SHARED_STRINGS}"/></Types>',
    )
    row = "<row>" + '<c t="s"><v>0</v></c>' * 1000 + "</row>"
    sheet = "xl/worksheets/sheet1.xml"
    parts[sheet] = re.sub(
        "<sheetData.*?>(</sheetData>)?", f"<sheetData>{row}</sheetData>", parts[sheet]
    )
    with pytest.raises(FormatError, match="over 300 MB of memory"):
        load(zipped(parts))


def test_other_limits(load, zipped):
    with pytest.raises(FormatError, match="nested more than 2 deep"):
        load(gzip.compress(gzip.compress(gzip.compress(b"High tide"))))
    with pytest.raises(FormatError, match="more than 10,000 files"):
        load(zipped({f"{n}.txt": "" for n in range(MAX_MEMBERS + 1)}))
    with pytest.raises(FormatError, match="more than 10,000 files"):
        load(tarfile.TarInfo("a.txt").tobuf() * (MAX_MEMBERS + 1))
    with pytest.raises(FormatError, match="more than 2,000 columns"):
        load("text" + ",a" * MAX_COLUMNS)
    with pytest.raises(FormatError, match="do not pair up"):
        load("id,text\n" + "1,Hi\n" * 50 + 'a","b\n' * 20_000)

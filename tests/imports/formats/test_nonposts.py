"""Plain text is the last resort."""

import pytest

from tweetsearch.imports.formats import FormatError

ACCOUNT = {"id_str": "4", "screen_name": "ada", "statuses_count": 9, "description": "Rows a lot"}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('show({\n  "text": "High tide",\n  "by": "ada"\n});\n', "JavaScript"),
        ("function tide(at) {\n  return table.find(at);\n}\n", "JavaScript"),
        ('seen {"host": "quay", "up": true}\nseen {"host": "pier", "up": false}\n', "JSON"),
        ("2024-03-01 09:15:02,114 - stream - INFO - Connected to the stream\n" * 3, "log"),
        ("INFO:root:Connected\nWARNING:root:Rate limit reached\n", "log"),
        (
            "2024-03-01\tINFO\tConnected to the stream\n2024-03-02\tERROR\tLost it for a while\n",
            "log",
        ),
        ('export default [\n  { id: 1, text: "High tide" },\n];', "JavaScript"),
        ('id,raw\n1,"{""id_str"": ""1"", ""text"": ""High tide""}"', "posts as JSON"),
        ("@ada\n@bo_harbour\n@cy\n", "list of accounts"),
        ("Ada Quay (@ada)\nBo (@bo_harbour)\nCy Pier (@cy)\n", "list of accounts"),
        ("120 5 1341100972 RT\n33 77 1341100999 MT\n", "rows of numbers"),
        ("1768388289059254543 2024-03-14 21:26:37 +0000 <ada> High tide", "an id or a time"),
        ("2024-03-01 09:15:02 connected to the stream", "an id or a time"),
        ("Mar  1 09:15:02 quay collector[22]: saved a page", "log"),
        ("StatusJSONImpl{id=1, text='High tide', isTruncated=false}", "code"),
        ("Waiting for more\n" * 300 + '{"created_at": "", "text": "High tide"}', "line 301"),
        (
            [{"detail": "Could not find the tweet", "resource_id": "1768388289059254543"}],
            "no posts",
        ),
        (["ada", "bo", "cy"], "list of accounts"),
        ("ada bo\nbo cy\ncy ada\n", "links between accounts"),
        ("ada_q bo_h 2\ncy_p di_w 1\ned_1 fo_2 5\n", "links between accounts"),
        ({"orderedItems": ["https://m.example/1", "https://m.example/2"]}, "addresses"),
        ([ACCOUNT | {"status": {"id_str": "1", "text": "High tide"}}], "accounts"),
        ([{"id": "4", "username": "ada", "description": "Rows a lot and says so"}], "accounts"),
        ({"message": "You have reached your rate limit", "code": 88}, "No column"),
    ],
)
def test_it_is_named_and_not_stored(load, content, cause):
    with pytest.raises(FormatError, match=cause):
        load(content)


@pytest.mark.parametrize(
    "lines",
    [
        ["Tide table " + "{} " * 150 + "ends"] * 3,
        ["High tide", "Low tide", "Slack water"],
        ["10:30 and no ferry", "2024-03-01 was a good day", "3 - 1 to the harbour side"],
        ["INFO about the regatta is up", "See you there ;)", "Rain (again);", "@ada @bo"],
        ["潮が満ちてきた", "フェリーが遅れている", "霧が深い"],
    ],
)
def test_tweets_that_resemble_them_are_read(load, lines):
    assert load("\n".join(lines)).texts == lines


def test_a_name_that_says_otherwise(load):
    with pytest.raises(FormatError, match=r"named as a \.log file"):
        load("Connected to the stream", "run.log")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("field-notes.txt", "Collected in March.\nAsk Ada before you share these."),
        ("article.json", '{"title": "Tides", "text": "They come in twice a day."}'),
    ],
)
def test_a_note_beside_posts_is_left_out(load, zipped, name, content):
    items = load(zipped({"a.csv": "id,text\n1,High tide", "b.txt": "Low tide", name: content}))
    assert items.texts == ["High tide", "Low tide"]
    assert f"Left out {name}: It seems to be a note" in items.warnings

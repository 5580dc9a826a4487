"""Columns are judged by their values as well as their names."""

import pytest

from tweetsearch.corpus.records import iso
from tweetsearch.imports.formats import FormatError, UnknownLayout

IDS = ["1768388289059254543", "1768392104332189701", "1768401733208440839"]
TEXTS = ["The ferry is late again today", "Fog has closed the coast road", "The tide turns at noon"]
HANDLES = ["ada_quay", "bo_harbour", "cy_pier"]
NAMES = ["Ada Quay", "Bo Harbour", "Cy Pier"]
URLS = [f"https://twitter.com/#!/{by}/status/{id}" for by, id in zip(HANDLES, IDS, strict=True)]
DATES = ["2024-03-01 09:15", "2024-03-02 10:00", "2024-03-25 18:30"]
COUNTS = [120, 7, 4300]
BIOS = [
    "Rows a lot and posts about it",
    "Keeps bees behind the lighthouse",
    "Here for all the tide tables",
]


def table(columns, separator=","):
    rows = [columns, *zip(*columns.values(), strict=True)]
    return "".join(separator.join(map(str, row)) + "\n" for row in rows)


def field(items, name):
    return [getattr(item, name) for item in items]


@pytest.mark.parametrize(
    "columns",
    [
        {"Post Body": TEXTS, "Account Bio": BIOS},
        {"OriginalTweet": TEXTS, "Sentiment": ["good", "bad", "bad"]},
        {"Tweets": COUNTS, "Status Update": TEXTS},
        {"Content": ["photo", "link", "photo"], "Message": TEXTS},
        {"full_text": ["", "", TEXTS[2]], "text": TEXTS},
        {"Meddelande": TEXTS, "Länk": URLS},
        {"Mention Content": TEXTS, "Mentioned Text": BIOS},
        {"Date": DATES, "Author": HANDLES, "Viesti": TEXTS},
        {"本文": TEXTS, "分類": ["a", "b", "a"]},
        {"id": IDS, "Sisältö": TEXTS, "Campaign": ["Spring by the sea side"] * 3},
    ],
    ids=lambda columns: " ".join(columns),
)
def test_sentences_are_the_text(load, columns):
    assert load(table(columns), "a.csv").texts == TEXTS


@pytest.mark.parametrize(
    ("columns", "cause"),
    [
        ({"Who": HANDLES, "Said": TEXTS}, "No column is recognised"),
        ({"id": IDS, "Message": TEXTS, "Comment": BIOS}, "No column is recognised"),
        ({"id": IDS, "screen_name": HANDLES, "bio": BIOS, "tweets": COUNTS}, "accounts"),
        ({"Source": HANDLES, "Target": HANDLES[::-1], "tweet": IDS}, "ids but no text"),
        ({"time": DATES, "level": ["info", "info", "error"], "message": TEXTS}, "log"),
    ],
)
def test_where_the_text_is_in_doubt_the_user_is_asked(load, columns, cause):
    with pytest.raises(UnknownLayout, match=f"{cause}.*--map"):
        load(table(columns), "a.csv")


def test_a_mapping_overrules_the_values(load):
    assert load(table({"text": COUNTS}), mapping={"text": "text"}).texts == ["120", "7", "4300"]


def test_a_chat_is_not_loaded_for_its_messages(load):
    with pytest.raises(FormatError, match="direct messages"):
        load(table({"Sender": HANDLES, "Recipient": HANDLES[::-1], "Message": TEXTS}))


@pytest.mark.parametrize("separator", ["\t", ","])
def test_a_table_without_a_header(load, separator):
    columns = {"a": ["glad", "cross", "glad"], "b": TEXTS, "c": IDS, "d": HANDLES}
    items = load(table(columns, separator).partition("\n")[2])
    assert (items.texts, field(items, "id"), field(items, "author")) == (TEXTS, IDS, HANDLES)


def test_a_title_above_a_table_without_a_header(load):
    texts = [f"{text}, they say, for now, at least" for text in TEXTS]
    rows = table({"a": IDS, "b": texts}, "\t").partition("\n")[2]
    assert load(f"Harbour tweets\nMarch\n{rows}").texts == texts


def test_a_first_row_that_could_be_a_header_is_not_lost(load):
    texts = ["What a fine day", *TEXTS]
    assert load("".join(f"glad\t{text}\n" for text in texts)).texts == texts


@pytest.mark.parametrize(
    "columns",
    [
        {"screen_name": NAMES, "username": [f"@{each}" for each in HANDLES]},
        {"screen_name": ["Ada", "Bo", "Cy"], "Posted By": [f"@{each}" for each in HANDLES]},
        {"Author": NAMES, "Author Twitter Handle": HANDLES},
        {"user": [11, 12, 13], "SenderScreenName": HANDLES},
        {"Author": NAMES, "Permalink": URLS},
        {"username": NAMES, "name": HANDLES},
        {"Author": [f"{name} (@{by})" for name, by in zip(NAMES, HANDLES, strict=True)]},
        {"Author": [f"https://x.com/{each}" for each in HANDLES]},
        {"Author": [f'"Ada\n@{each}\n·\nMar 1"' for each in HANDLES]},
        {"Konto": [f"@{each}" for each in HANDLES]},
    ],
    ids=lambda columns: " ".join(columns),
)
def test_handles_are_the_authors(load, columns):
    items = load(table({"text": TEXTS} | columns))
    assert field(items, "author") == HANDLES
    assert field(items, "author_name") == (NAMES if NAMES in columns.values() else [None] * 3)


@pytest.mark.parametrize(
    "user",
    [
        "{'id': 4, 'name': 'Ada', 'created': datetime.datetime(2012, 1, 2), 'description': "
        "'Not \\'screen_name\\': \\'x\\'', 'screen_name': 'ada', 'followers_count': 7}",
        '{""username"": ""ada"", ""name"": ""Ada"", ""public_metrics"": {""followers_count"": 7}}',
        "User(username='ada', displayname='Ada', followersCount=7)",
    ],
)
def test_a_printed_user_gives_its_fields(load, user):
    (post,) = load(f'id,user,text\n1,"{user}",High tide\n')
    assert (post.author, post.followers, post.text) == ("ada", 7, "High tide")


@pytest.mark.parametrize(
    "columns",
    [
        *({"id": [form.format(each) for each in IDS]} for form in ("status:{}", "b'{}'", "[{}]")),
        {"id": URLS},
        {"ID": [1, 2, 3], "Source Post ID": IDS, "Author ID": IDS[::-1]},
        {"ID": [1, 2, 3], "Page": URLS},
        {"Tweet": IDS},
        {"Tweet": URLS},
        {"permalink": [f"/ada/status/{each}" for each in IDS]},
        {"link": [f"https://nitter.example/ada/status/{each}#m" for each in IDS]},
        {"": IDS},
    ],
)
def test_long_integers_are_the_ids(load, columns):
    assert field(load(table({"text": TEXTS} | columns)), "id") == IDS


def test_an_edge_list_has_a_row_for_each_mention(load):
    columns = {"Vertex 1": ["ada", "ada", "bo"], "Vertex 2": ["bo", "cy", "cy"], "ID": [3, 4, 5]}
    columns |= {"Tweet": [TEXTS[0], *TEXTS[:2]], "Imported ID": [IDS[0], *IDS[:2]]}
    posts = {(post.id, post.author) for post in load(table(columns))}
    assert posts == {(IDS[0], "ada"), (IDS[1], "bo")}


@pytest.mark.parametrize("rounded", ["1768388289059250000", "1768388289059254500"])
def test_a_few_rounded_ids_among_whole_ones_do_not_merge(load, rounded):
    rows = [f"{int(IDS[0]) + 4096 * n},Tide report {n}" for n in range(300)]
    rows += [f"{rounded},High tide", f"{rounded},Low tide"]
    items = load("id,text\n" + "\n".join(rows))
    assert len(set(field(items, "id"))) == 302
    assert "rounded by a spreadsheet: 2" in items.warnings


def test_counts_under_other_names(load):
    others = {name: [1, 1, 0] for name in ("Account Likes", "Quoted Retweet Count", "Is Retweet")}
    counts = {"source.twitter_followers": COUNTS, "X Reposts": [1, 2, 3], "numLikes": [4, 5, 6]}
    post = load(table({"text": TEXTS} | others | counts))[2]
    assert (post.followers, post.retweets, post.likes) == (4300, 3, 6)


@pytest.mark.parametrize(
    "columns",
    [
        {"Scraped At": DATES[::-1], "Account Created": DATES[::-1], "PostedOn": DATES},
        {"Fecha": DATES},
        {"timestamp": DATES[::-1], "tweetDate": DATES},
        {"timestamp": DATES, "tweetDate": [date[:10] for date in DATES]},
        {"post_epoch": [1709284500, 1709284600, 1709284700]},
        {"Post Date": [date[:10] for date in DATES], "Post Time": [date[11:] for date in DATES]},
        {"Publish Day": [date[:10] for date in DATES], "Time": [date[11:] for date in DATES]},
    ],
)
def test_dates_under_other_names(load, columns):
    assert iso(load(table({"text": TEXTS} | columns))[0].created_at) == "2024-03-01T09:15:00Z"


def test_references_under_other_names(load):
    columns = {"retweet_userid": ["", IDS[2], ""], "retweet_tweetid": ["", IDS[0], ""]}
    columns |= {"Replying To": ["", "", URLS[0]]}
    _, retweet, reply = load(table({"id": IDS, "text": TEXTS} | columns))
    assert (retweet.original.id, reply.reply_to) == (IDS[0], IDS[0])


def test_a_reference_that_first_appears_far_down(load):
    rows = [{"text": "High tide", "name": "ada", "reposted_status": None}] * 1200
    assert load([*rows, rows[0] | {"reposted_status": IDS[0]}])[-1].original.id == IDS[0]


@pytest.mark.parametrize(
    ("columns", "label"),
    [
        ({"Start": DATES, "End": DATES[::-1]}, "dates"),
        ({"Wer": HANDLES}, "authors"),
        ({"Seuraajat": COUNTS}, "counts"),
        (
            {"retweets": COUNTS, "Followers Then": COUNTS, "Followers Now": [1, 2, 3]},
            "follower counts",
        ),
    ],
)
def test_a_warning_names_an_unused_column_that_looks_like_what_is_unknown(load, columns, label):
    warnings = load(table({"text": TEXTS} | columns)).warnings
    assert f"All {label} are unknown, but the unused column “" in warnings


def test_no_warning_where_nothing_looks_alike_or_the_user_chose(load):
    assert (
        load(table({"n": [1, 2, 30], "text": TEXTS, "mood": ["up", "up", "down"]})).warnings == ""
    )
    assert load(table({"text": TEXTS, "Fecha": DATES}), mapping={"created_at": ""}).warnings == ""


def test_several_columns_of_printed_objects(load):
    columns = {"id": IDS, "user": ["{'username': 'ada', 'followers_count': 7}"] * 3, "text": TEXTS}
    columns |= {"public_metrics": ["{'retweet_count': 2, 'like_count': 5}"] * 3}
    columns |= {"retweeted_status": ["", "", f"{{'id': {IDS[0]}, 'text': 'Late'}}"]}
    post, _, retweet = load(table(columns, "\t"))
    assert (post.author, post.followers, post.retweets, post.likes) == ("ada", 7, 2, 5)
    assert (retweet.id, retweet.original.id) == (IDS[2], IDS[0])


@pytest.mark.parametrize("ids", [[1, 2, 3], IDS], ids=["row numbers", "authors' ids"])
def test_different_texts_under_the_same_ids_stay_apart(load, ids):
    items = load(table({"id": ids, "text": TEXTS}) + table({"id": ids, "text": BIOS}))
    assert len(set(field(items, "id"))) == 6
    assert "Different texts share a value of “id”" in items.warnings


def test_shorter_copies_keep_their_ids(load):
    cut = [f"{text[:15]}…" for text in TEXTS]
    assert field(load(table({"id": IDS * 2, "text": TEXTS + cut})), "id") == IDS * 2


def test_the_source_of_an_edge_is_the_author_unless_it_is_an_app(load):
    edges = {"Source": HANDLES, "Target": HANDLES[::-1], "text": TEXTS}
    assert field(load(table(edges)), "author") == HANDLES
    assert field(load(table(edges | {"Source": ["web"] * 3})), "author") == [None] * 3


@pytest.mark.parametrize(
    "names",
    [("Seguidores", "Retuits", "Me gusta"), ("#ofFollowers", "Times retweeted", "Times favorited")],
)
def test_counts_in_other_words(load, names):
    post = load(table({"text": TEXTS[:1]} | dict(zip(names, [[9], [2], [5]], strict=True))))[0]
    assert (post.followers, post.retweets, post.likes) == (9, 2, 5)


def test_counts_copied_from_a_page(load):
    (post,) = load("text,likes,retweets\nHigh tide,1.2K Likes,3 reposts. Repost")
    assert (post.likes, post.retweets) == (1200, 3)


def test_lines_of_a_text_and_its_class(load):
    lines = zip(TEXTS + BIOS, ["joy", "anger"] * 3, strict=True)
    assert load("\n".join(map(";".join, lines)), "train.txt").texts == TEXTS + BIOS


def test_a_table_of_bluesky_posts(load):
    uris = [f"at://did:plc:a{n}/app.bsky.feed.post/3k" for n in range(3)]
    handles = ["handle.invalid", "handle.invalid", "cy.example"]
    items = load(table({"uri": uris, "handle": handles, "text": TEXTS}))
    assert field(items, "id") == uris
    assert field(items, "author") == ["did:plc:a0", "did:plc:a1", "cy.example"]


BY_ID = {id: {"text": text} for id, text in zip(IDS, TEXTS, strict=True)}


@pytest.mark.parametrize(
    "frame",
    [
        BY_ID,
        {"text": dict(zip(IDS, TEXTS, strict=True))},
        {"columns": ["text"], "index": list(map(int, IDS)), "data": [[text] for text in TEXTS]},
        [{"_id": "k", "_source": {"id": id} | row} for id, row in BY_ID.items()],
    ],
    ids=["index", "columns", "split", "Elasticsearch"],
)
def test_json_that_is_indexed_by_id(load, frame):
    items = load(frame)
    assert (field(items, "id"), items.texts) == (IDS, TEXTS)


@pytest.mark.parametrize(
    "date",
    [
        "datetime.datetime(2024, 3, 1, 9, 15)",
        "datetime.datetime(2024, 3, 1, 9, 15, tzinfo=datetime.timezone.utc)",
        "Timestamp('2024-03-01 10:15:00+0100', tz='Europe/Paris')",
    ],
)
def test_python_prints_more_than_literals(load, date):
    (post,) = load(f"{{u'id': 7L, u'text': u'A 5L can of nan', 'date': {date}, 'likes': nan}}")
    assert (post.id, post.text, post.likes) == ("7", "A 5L can of nan", None)
    assert iso(post.created_at) == "2024-03-01T09:15:00Z"

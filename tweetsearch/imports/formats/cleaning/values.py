"""Single values as files spell them. Each function takes anything and gives None for junk."""

import re
from contextlib import suppress
from decimal import Decimal
from unicodedata import normalize

import orjson

from summarizer.text.languages import canonical
from tweetsearch.corpus.records import MAX_COUNT, MAX_ID_LENGTH, MAX_NAME_LENGTH

MISSING = frozenset({"", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "None", "null", "NULL", "-"})
NOT_LANGUAGES = frozenset({"und", "zxx", "qme", "art", "qam", "qct", "qht", "qst", "nan"})
OLD_LANGUAGE_CODES = {"in": "id", "iw": "he"}
MAX_LINKS = 50
MAX_LINK_LENGTH = 2_000
EXACT_DIGITS = 15  # all that a spreadsheet or a float keeps

STATUS_URL = re.compile(
    r"(?:(?:https?://)?(?:(?:\w+\.)?(?:twitter|x)\.com|nitter\.[\w.-]+))?"
    r"/(?:#!/)?(?:i/web|(?P<author>\w+))/status(?:es)?/(?P<id>\d{1,20})",
    re.ASCII,
)
ACCOUNT = re.compile(
    r"https?://(?:\w+\.)?(?:twitter|x)\.com/(?:#!/)?(\w+)/?|[^@]*\s\(?(@\w+)\)?(?:\s*·[^@]*)?",
    re.ASCII,
)
GUARDED_ID = re.compile(r"""(?:x|ID_|'|=")(\d+)"?""", re.ASCII)
# tweet_id:123, b'123', [123] and the like, around an id that is too long to be anything else.
WRAPPED_ID = re.compile(
    r"""[\['"(#]*(?:(?:tag:search\.twitter\.com,2005|tweet|twitter|status|post|str|id|tw|[btux])"""
    r"""[\s'"=:#_(-]{0,3}){0,3}(\d{15,19})L?[\]'"),:]*""",
    re.ASCII | re.IGNORECASE,
)
FLOAT_ID = re.compile(
    r"\d{1,25}\.0+|\d(?:[.,]\d{1,25})?[eE]\+\d\d?|\d[.,]\d{1,25}[eE]\d\d", re.ASCII
)
GROUPED_ID = re.compile(r"\d{1,3}(?:[,. \xa0\u202f]\d{3})+", re.ASCII)
GROUPED_COUNT = re.compile(r"([1-9]\d{0,2}(?:[,.'’]\d{2,3})*[,.'’]\d{3})(?:[.,]00?)?", re.ASCII)
SCALED_COUNT = re.compile(r"(\d+(?:[.,]\d+)?(?:e\+?\d\d?)?)([kmb]?)\+?", re.ASCII)
UNIT = re.compile(r"(?:(?:like|retweet|repost|follower)s?\.?)+$")  # as on a page: 5 Likes
SCALES = {"": 1, "k": 10**3, "m": 10**6, "b": 10**9}
LANGUAGE = re.compile(r"([a-z]{2,3})(?:[-_][a-z0-9-]+)?")
URL = re.compile(r"""https?://(?:(?!,https?://)[^\s"'<>|\\])+""")


def clean(text: str) -> str:
    """The text without what databases refuse: NUL and halves of surrogate pairs."""
    if "\0" in text:
        text = text.replace("\0", "")
    if not text.isascii():
        try:
            text.encode()
        except UnicodeEncodeError:
            return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return text


def as_text(value: object) -> str:
    """A JSON value as a table's cell."""
    if isinstance(value, bool | dict | list):
        with suppress(orjson.JSONEncodeError):
            return "" if value in ([], {}) else orjson.dumps(value).decode()
        return ""
    return "" if value is None else str(value)


def unescape(text: str) -> str:
    """Decode Twitter's four entities, once. `html.unescape` would also spoil `?a=1&copy=2`."""
    if "&" not in text:
        return text
    text = text.replace("&lt;", "<").replace("&gt;", ">").replace("&quot;", '"')
    return text.replace("&amp;", "&")


def label(text: str) -> str:
    """One of a few known words, however it was typed: "Public." is "public"."""
    return normalize("NFKC", text[:MAX_NAME_LENGTH]).lower().strip().removesuffix(".")


def name(value: object) -> str | None:
    return clean(value) or None if type(value) is str and len(value) <= MAX_NAME_LENGTH else None


def handle(value: object) -> str | None:
    if type(value) is str and len(value) <= MAX_NAME_LENGTH:
        return clean(value).strip().lstrip("@") or None
    return None


def account(cell: str) -> str:
    """The handle in a profile's address or in "Name (@handle)"; or else the cell."""
    match = ("/" in cell or "@" in cell) and ACCOUNT.fullmatch(cell[:MAX_NAME_LENGTH])
    return match[1] or match[2] if match else cell


def spelled_id(value: object) -> str:
    """An id without the guards that people put on it against spreadsheets."""
    if type(value) is str and (not value or value.isdigit()):
        return value
    if type(value) not in (str, int, float):
        return ""
    text = clean(str(value)).strip()
    if text.isdigit():
        return text
    if guarded := GUARDED_ID.fullmatch(text) or WRAPPED_ID.fullmatch(text):
        return guarded[1]
    if GROUPED_ID.fullmatch(text):
        return re.sub(r"\D", "", text)
    if FLOAT_ID.fullmatch(text) and "e" not in text.lower():
        digits = text.partition(".")[0]
        could_be_float = digits.endswith("00") or float(digits) == int(digits)
        return text if len(digits) > EXACT_DIGITS and could_be_float else digits
    return text


def is_rounded(spelled: str) -> bool:
    return FLOAT_ID.fullmatch(spelled) is not None


def ends_in_zeros(spelled: str) -> bool:
    """Whether a spreadsheet may have rounded this id. Only a whole column can tell."""
    return len(spelled) > EXACT_DIGITS and spelled.endswith("000") and spelled.isdigit()


def reference(value: object) -> str | None:
    """The id of another post, given as an id or as its address."""
    if value is None:
        return None
    spelled = spelled_id(value)
    if status := STATUS_URL.match(spelled):
        return status["id"]
    if spelled in MISSING or spelled in ("0", "-1") or is_rounded(spelled):
        return None
    is_list = spelled.startswith(("[", "{"))  # twint's `reply_to` lists users
    return spelled if len(spelled) <= MAX_ID_LENGTH and not is_list else None


def count(value: object) -> int | None:
    if type(value) is not int:
        value = _spelled_count(str(value)) if isinstance(value, str | float) else None
    return value if value is not None and 0 <= value <= MAX_COUNT else None


def _spelled_count(text: str) -> int | None:
    if len(text) > 30:
        return None
    if text.isdecimal():
        return int(text)
    text = UNIT.sub("", "".join(text.lower().split()).lstrip("'"))
    # A count is whole, so the 6.529 of one country and the 6,529 of another are the same.
    if grouped := GROUPED_COUNT.fullmatch(text):
        return int(re.sub(r"\D", "", grouped[1]))
    if scaled := SCALED_COUNT.fullmatch(text):
        number = Decimal(scaled[1].replace(",", ".")) * SCALES[scaled[2]]
        return int(number) if number == int(number) else None
    return None


def language(value: object) -> str | None:
    """The language's code, without a region, from a code or an English name."""
    if type(value) is not str:
        return None
    if len(value) != 2 or not (value.isascii() and value.isalpha() and value.islower()):
        spelled = label(value.partition("(")[0])  # as in "Portuguese (Brazil)"
        match = LANGUAGE.fullmatch(spelled) or LANGUAGE.fullmatch(canonical(spelled))
        if not match or match[1] in NOT_LANGUAGES:
            return None
        value = match[1]
    return OLD_LANGUAGE_CODES.get(value, value)


def links(value: object) -> tuple[str, ...]:
    """Web addresses from a list of them, a list of Twitter's URL entities, or a table's cell."""
    if isinstance(value, str):
        value = URL.findall(value)
    if not isinstance(value, list):
        return ()
    urls = (u.get("expanded_url") or u.get("url") if isinstance(u, dict) else u for u in value)
    found = dict.fromkeys(
        clean(url)
        for url in urls
        if isinstance(url, str)
        and url.startswith(("http://", "https://"))
        and len(url) <= MAX_LINK_LENGTH
    )
    return tuple(found)[:MAX_LINKS]

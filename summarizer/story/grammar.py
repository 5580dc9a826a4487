"""The closed classes of words that surround a number. None names a subject.

Number words, months and units of time come from Unicode's CLDR, in each tweet's language.
"""

from functools import cache, lru_cache

from icu4py.messageformat import MessageFormat

from summarizer.text.languages import ENGLISH
from summarizer.text.lexicon import dictionary, stop_words, stop_words_of

_USED_AS_VERB = 0.15  # Its forms in -ed and -ing against its others: "flee" passes, "farm" not.
_LAST_LATIN = "\u024f"


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _by_spelling(groups: str) -> dict[str, str]:
    """Each spelling in "a, b; c, d", with the first of its group."""
    found = (" ".join(group.split()).split(", ") for group in groups.split(";"))
    return {word: spellings[0] for spellings in found for word in spellings}


UNITS = _by_spelling(
    """$, us$, dollars, dollar, usd; £, gbp; €, euros, euro, eur; ¥, yen; ₹, rs, rupees;
    %, percent, per cent, pct; mph, miles per hour, miles an hour; km/h, kph, kmh;
    km, kms, kilometres, kilometers; miles, mile, mi; metres, metre, meter, meters; cm; mm;
    feet, foot, ft; inches, inch"""
)
BOUNDS = _by_spelling(
    """at least, al menos, lo menos, pelo menos, ao menos, au moins, almeno, mindestens;
    more than, over, above, past, exceeds, tops, passes, surpasses, más de, mais de, plus de,
    più di, oltre, mehr als; up to, as many as, less than, fewer than, under, hasta, até;
    about, around, roughly, some, approx, approximately, estimated, nearly, almost, close to,
    near, nears, casi, cerca de, quase, environ, près de, circa, quasi"""
)
RANGE_WORDS = _words("to or a à o ou bis")
TIME_WORDS = _words(
    """am pm p a.m p.m utc gmt est edt et pst pdt pt cst ct bst cet o'clock s sec secs min mins h hr
    hrs d night nights wk wks mo mos y yo yr yrs ago old time times x today tonight yesterday
    tomorrow overnight"""
)
LIST_ITEMS = _words(
    """things ways reasons tips facts lessons questions steps takeaways charts maps graphs photos
    pictures pics images videos quotes words signs ideas secrets myths moments"""
)
NUMBERED = _words("no number top part page chapter episode ep day week age aged level vs v")
"""What comes before a number that names or ranks something."""
PARTS = _words("another other further first last final remaining")
"""What comes before a number that counts only some of the whole."""
ANYONE = _words("people ppl persons person others total personas personnes persone pessoas")
"""Counting these says nothing of what is counted."""
AUXILIARIES = _words(
    """is are was were has have had be been being will to now still already also
    reported reportedly confirmed feared presumed believed said thought known found left remain
    remains so far set expected forced ordered told"""
)
"""What may stand between a count and what is said of it: "12 are now feared lost"."""
CHANGES = _words(
    """hit hits reach reaches reached rise rises rose risen rising climb climbs climbed jump jumps
    jumped soar soars soared grow grows grew grown increase increases increased fall falls fell
    fallen drop drops dropped dips top tops topped passed exceeded revised raised lowered reduced
    up down"""
)
LINKS = CHANGES | _words("is are was were be been has have had will now at to of stands put a an")
"""What joins the name of a quantity to its value: "turnout has risen to 64%"."""
PARTICIPLES = _words(
    """beaten bought broken built burnt caught cut dead fled frozen held hurt lost missing paid sent
    shot shut sold spent stolen stuck sunk withdrawn won"""
)
"""Those that do not end in -ed."""
PREPOSITIONS = _words("in from after for on at of across among following")
AMOUNTS = _words("number count total tally amount")
"""In "the number of arrests", the quantity's name follows the preposition."""
FIRST_PERSON = _words("i i'm i've i'd i'll my me im")


def _formatted(style: str, language: str, amounts: list[float]) -> list[str]:
    form = MessageFormat(f"{{n,{style}}}", language)
    return [form.format({"n": amount}).lower().replace("\u00ad", "") for amount in amounts]


@cache
def ordinals() -> dict[str, int]:
    """From "third": "first" and "second" mostly mean something else."""
    words = _formatted("spellout,%spellout-ordinal", ENGLISH, [*range(3, 21)])
    return {word: value for value, word in enumerate(words, 3)}


@cache
def number_words(language: str) -> dict[str, int]:
    """Up to 99. In most other languages "one" is also "a", and is left out."""
    found = {
        word: n for n, word in enumerate(_formatted("spellout", language, [*range(2, 100)]), 2)
    }
    found |= {word.replace("-", " "): value for word, value in found.items()}
    return found | ({"one": 1} | ordinals() if language == ENGLISH else number_words(ENGLISH))


@cache
def scales(language: str) -> dict[str, int]:
    found = {"dozen": 12, "hundred": 100, "k": 10**3, "lakh": 10**5, "crore": 10**7}
    found |= dict.fromkeys(["m", "mn", "mln"], 10**6) | dict.fromkeys(["b", "bn", "bln"], 10**9)
    for scale in 10**3, 10**6, 10**9, 10**12:
        for amount in _formatted("number,::compact-long", language, [scale, 2 * scale]):
            if len(parts := amount.split()) == 2 and parts[0] in ("1", "2"):
                found[parts[1]] = scale
    return found if language == ENGLISH else scales(ENGLISH) | found


@cache
def months(language: str) -> frozenset[str]:
    days = [86_400_000.0 * (30 * month + 15) for month in range(12)]
    found = _formatted("date,MMMM", language, days) + _formatted("date,MMM", ENGLISH, days)
    return frozenset([*found, "sept"])


@cache
def time_words(language: str) -> frozenset[str]:
    """Units of time, and the days of the week."""
    found = _formatted("date,EEEE", language, [86_400_000.0 * day for day in range(7)])
    for unit in "second minute hour day week month year decade century".split():
        found += _formatted(f"number,::unit/{unit} unit-width-full-name", language, [1, 2])
    return TIME_WORDS | {amount.split()[-1] for amount in found}


@lru_cache(maxsize=2**16)
def is_content(word: str, language: str = ENGLISH) -> bool:
    """Whether a word, in lower case, could name what is measured."""
    classes = stop_words(), AUXILIARIES, ANYONE, time_words(language), number_words(language)
    if language != ENGLISH and word in stop_words_of(language):
        return False
    is_latin = max(word.replace("’", ""), default="") <= _LAST_LATIN
    return len(word) > 2 and is_latin and not any(word in words for words in classes)


def is_plural(word: str) -> bool:
    is_regular = word.endswith("s") and not word.endswith(("ss", "us", "is", "'s", "’s", ".s"))
    return (is_regular and word not in LINKS) or word.endswith(("men", "children"))


def is_participle(word: str) -> bool:
    is_regular = word.endswith("ed") and not word.endswith("eed")
    return word in PARTICIPLES or (is_regular and (len(word) > 4 or word == "died"))


@lru_cache(maxsize=2**16)
def participle(word: str, as_verb: float = _USED_AS_VERB) -> str:
    """ "injured" for "injures", "injuring" or "injure". Empty for a word that is seldom a verb."""
    root = word.removesuffix("ing") if word.endswith("ing") else word.removesuffix("s")
    if known := next(filter(is_participle, (word, root)), ""):
        return known
    english = dictionary()
    stems = dict.fromkeys([root.removesuffix("e"), root, root + root[-1:]])
    verbs = sum(english.get(stem + end, 0) for stem in stems for end in ("ed", "ing"))
    if verbs <= as_verb * (english.get(root, 0) + english.get(f"{root}s", 0)):
        return ""
    return next((f"{stem}ed" for stem in stems if f"{stem}ed" in english), word)

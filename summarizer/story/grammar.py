"""The closed classes of English words that surround a number. None names a subject."""

from functools import cache, lru_cache

import stopwordsiso

from summarizer.story.numbers import NUMBER_WORDS
from summarizer.text.lexicon import dictionary, stop_words

_NEIGHBOUR_LANGUAGES = "de", "es", "fr", "id", "it", "nl", "pt"
_COMMON_IN_ENGLISH = 100_000  # Above "de" and "la" in the dictionary, and below "die" and "men".
_USED_AS_VERB = 0.15  # Its forms in -ed and -ing against its others: "flee" passes, "farm" not.
_LAST_LATIN = "\u024f"


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


MONTHS = _words(
    """jan january feb february mar march apr april may jun june jul july aug august sep sept
    september oct october nov november dec december enero febrero marzo abril mayo junio julio
    agosto septiembre octubre noviembre diciembre janvier février avril mai juin juillet août
    septembre octobre novembre décembre gennaio febbraio aprile maggio giugno luglio settembre
    ottobre dicembre"""
)
DAYS = _words(
    """monday tuesday wednesday thursday friday saturday sunday today tonight yesterday tomorrow
    overnight"""
)
TIME_UNITS = _words(
    """am pm p eastern a.m p.m utc gmt est edt et pst pdt pt cst ct bst cet o'clock s sec secs
    second seconds min mins minute minutes h hr hrs hour hours d day days night nights wk wks week
    weeks mo mos month months y yo yr yrs year years decade decades century centuries ago old time
    times x año años ano anos ans anni tahun día días dias jours giorni horas heures ore minutos
    minuti segundos secondi meses mesi"""
)
LIST_ITEMS = _words(
    """things thing ways reasons tips facts lessons questions steps takeaways charts maps graphs
    photos pictures pics images videos quotes words signs ideas secrets myths moments"""
)
NUMBERED = _words("no number top part page chapter episode ep day week age aged level vs v")
"""What comes before a number that names or ranks something."""
ANYONE = _words(
    "people ppl persons person others other individuals total personas personnes persone pessoas"
)
"""Counting these says nothing of what is counted."""
HEDGES = _words(
    """least more less fewer than over under above below nearly almost about around roughly some
    approx approximately estimated an a the up only just now still many as much near close new
    record high low further well all past"""
)
AUXILIARIES = _words(
    """is are was were has have had be been being will would could may to now still already also
    reported confirmed feared presumed believed said thought known found left remain remains so far
    set expected forced ordered told considered"""
)
"""What may stand between a count and what is said of it: "12 are now feared lost"."""
LINKS = _words(
    """is are was were be been has have had will now at to of stands stood remains hit hits reach
    reaches reached rise rises rose risen rising climb climbs climbed jump jumps jumped soar soars
    soared grow grows grew grown increase increases increased fall falls fell fallen drop drops
    dropped sink sinks sank slump slumps slumped plunge plunges plunged top tops topped pass passes
    passed exceeds exceeded surpasses nears approaches revised raised lowered reduced up down back
    again confirmed put raise raises asciende ascienden sube suben aumenta eleva"""
)
"""What joins the name of a quantity to its value: "turnout has risen to 64%"."""
RAISING = _words("raise raises raised")
"""Links that may also take the number as their object: "fans have raised $900"."""
PARTICIPLES = _words(
    """beaten bought broken brought built burnt cast caught cost cut dead drawn driven flown frozen
    given gone held hit hurt laid lent lost made paid sent shot shut sold spent stolen struck stuck
    sunk taken thrown torn withdrawn won written"""
)
"""Irregular verbs, which no ending gives away."""
PREPOSITIONS = _words("in from after for on at of across among following")
AMOUNTS = _words("number count total tally amount")
"""In "the number of arrests", the quantity's name follows the preposition."""
FIRST_PERSON = _words("i i'm i've i'd i'll my me im")
NEGATIONS = _words(
    """not no never nobody none cannot isn't aren't wasn't weren't hasn't haven't hadn't don't
    doesn't didn't won't can't isnt arent wasnt hasnt dont doesnt didnt"""
)
REBUTTALS = _words("false untrue fake hoax debunked deny denies denied")
_EMPTY = (
    AUXILIARIES | DAYS | TIME_UNITS | ANYONE | NUMBER_WORDS | _words("including following last")
)


@cache
def function_words() -> frozenset[str]:
    """English stop words, and those of languages that put a count before its noun as it does."""
    english = dictionary()
    foreign = stopwordsiso.stopwords(_NEIGHBOUR_LANGUAGES)
    return stop_words() | {word for word in foreign if english.get(word, 0) < _COMMON_IN_ENGLISH}


@lru_cache(maxsize=2**16)
def is_content(word: str) -> bool:
    """Whether a word, in lower case, could name what is measured."""
    is_latin = max(word.replace("’", ""), default="") <= _LAST_LATIN
    return len(word) > 1 and is_latin and word not in function_words() and word not in _EMPTY


@lru_cache(maxsize=2**16)
def is_plural(word: str) -> bool:
    is_regular = word.endswith("s") and not word.endswith(("ss", "us", "is", "'s", "’s", ".s"))
    return (is_regular and word not in LINKS) or word.endswith(("men", "children"))


@lru_cache(maxsize=2**16)
def is_participle(word: str) -> bool:
    is_regular = word.endswith(("ed", "ing")) and not word.endswith("eed")
    return word in PARTICIPLES or (is_regular and (len(word) > 4 or word == "died"))


@lru_cache(maxsize=2**16)
def is_verb(word: str) -> bool:
    """Going by its ending, and by how common its other forms are."""
    if is_participle(word) or word.removesuffix("s") in PARTICIPLES:
        return True
    english, root = dictionary(), word.removesuffix("s")
    as_verb = sum(english.get(form, 0) for end in ("ed", "ing") for form in _forms(root, end))
    return bool(root) and as_verb > _USED_AS_VERB * (
        english.get(root, 0) + english.get(f"{root}s", 0)
    )


@lru_cache(maxsize=2**16)
def participle(verb: str) -> str:
    """The same for "injures", "injuring" and "injure": "injured". Empty if it has none."""
    if verb.endswith("ed"):
        return verb
    root = verb.removesuffix("ing") if verb.endswith("ing") else verb.removesuffix("s")
    if root in PARTICIPLES:
        return root
    if root in ("pay", "lay"):
        return root.replace("y", "id")
    return next((form for form in _forms(root, "ed") if form in dictionary()), "")


def _forms(root: str, ending: str) -> list[str]:
    return list(
        dict.fromkeys([root.removesuffix("e") + ending, root + ending, root + root[-1:] + ending])
    )

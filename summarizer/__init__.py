"""Pick the few tweets that sum up many.

Implements Liu, Li, Wei and Zhou, "Graph-based Multi-tweet Summarization Using Social Signals".
The formula and section numbers in this package are that paper's.
"""

from summarizer import moved
from summarizer.coding.classifying import Coding, classify
from summarizer.coding.shares import Share
from summarizer.encoders import EncoderError
from summarizer.options import METHODS, Options
from summarizer.pile.packing import ANALYSIS_VERSION, pack, pack_all
from summarizer.pile.pool import Pool
from summarizer.ranking import GROUP_SIMILARITY, Ranking, Reasons, nearest, rank
from summarizer.records import Tweet
from summarizer.story.figures import Figure, Value
from summarizer.story.finding import Story
from summarizer.story.phases import Phase
from summarizer.story.spikes import Spike
from summarizer.summary import Neighbour, Pick, Summary, summarize
from summarizer.themes.finding import Theme, Themes, find_themes
from summarizer.version import __version__

__all__ = [
    "ANALYSIS_VERSION",
    "GROUP_SIMILARITY",
    "METHODS",
    "Coding",
    "EncoderError",
    "Figure",
    "Neighbour",
    "Options",
    "Phase",
    "Pick",
    "Pool",
    "Ranking",
    "Reasons",
    "Share",
    "Spike",
    "Story",
    "Summary",
    "Theme",
    "Themes",
    "Tweet",
    "Value",
    "__version__",
    "classify",
    "find_themes",
    "nearest",
    "pack",
    "pack_all",
    "rank",
    "summarize",
]

moved.install()

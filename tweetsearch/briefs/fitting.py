"""Choose the size of type in which a brief prints on one sheet. CSS alone cannot.

The lengths are estimates for brief.css, with room to spare for wider fonts than ours.
"""

import math

from rich.cells import cell_len

from tweetsearch.briefs.content import Brief, Item, Quoted, Section, Shares, Timeline

SIZES = (13, 12, 11.5, 11, 10.5, 10, 9.5, 9, 8, 7)
"""Pixels. brief.css has a rule for each."""
WIDTH, HEIGHT = 695, 970
"""Within the margins, A4 is so wide and Letter so high."""
HEADING, ROW = 3.6, 0.65
"""In ems, as are all other lengths here."""
LETTER, CAPITAL = 0.5, 0.75
SMALL, SMALLEST = 0.9, 0.82


def type_size(brief: Brief, chart_height: int) -> float:
    fitting = (
        size for size in SIZES if size * _height(brief, WIDTH / size) + chart_height <= HEIGHT
    )
    return next(fitting, SIZES[-1])


def _height(brief: Brief, width: float) -> float:
    beside, across = brief.sections[:1], brief.sections[1:]
    return sum(
        [
            4 + _text(brief.title, width - 22, 2.5, 1.05) + _text(brief.scope, width - 22, SMALL),
            _text(" ".join(brief.findings), width, 1.3) + _text(brief.paragraph, width, 1.1),
            _timeline(brief.timeline, width) if brief.timeline else 0,
            max(
                _shares(brief.shares, 0.58 * width) if brief.shares else 0,
                sum(_section(section, 0.38 * width) for section in beside),
            ),
            sum(_section_across(section, width) for section in across),
            _quotations(brief.quoted, width / 2 - 2.4),
            2 + _text(brief.method, width, SMALLEST),
        ]
    )


def _timeline(timeline: Timeline, width: float) -> float:
    """Without its chart."""
    spikes = [_text(each.text, width / len(timeline.spikes) - 3, SMALL) for each in timeline.spikes]
    return _heading(timeline.caption, width) + max(spikes, default=0)


def _shares(shares: Shares, width: float) -> float:
    labels = (_text(r.label, 0.42 * width) + _text(r.note, width, SMALLEST) for r in shares.rows)
    rows = sum(ROW + max(label, 1.1 * len(shares.rows[0].shares)) for label in labels)
    return _heading(shares.caption, width) + rows + _text(shares.rest, width)


def _section(section: Section, width: float) -> float:
    return _heading(section.caption, width) + sum(_item(item, width) for item in section.items)


def _section_across(section: Section, width: float) -> float:
    column = width / len(section.items) - 1.4
    return _heading(section.caption, width) + 1 + max(_item(item, column) for item in section.items)


def _item(item: Item, width: float) -> float:
    line = _text(f"{item.label} {item.before} → {item.after}", 0.85 * width)
    return ROW + line + bool(item.shares) + _text(item.text, width, SMALL)


def _quotations(quoted: list[Quoted], width: float) -> float:
    """They stand in pairs."""
    credits = (_text(" ".join([each.about, *each.credit]), width - 3, SMALLEST) for each in quoted)
    heights = [1 + _text(q.text, width, 1.12) + c for q, c in zip(quoted, credits, strict=True)]
    return HEADING + sum(max(heights[at : at + 2]) for at in range(0, len(heights), 2))


def _heading(caption: str, width: float) -> float:
    return HEADING + _text(caption, width, SMALL)


def _text(text: str, width: float, size: float = 1, leading: float = 1.3) -> float:
    """The height of some text in a column."""
    length = LETTER * cell_len(text) + (CAPITAL - LETTER) * sum(map(str.isupper, text))
    return math.ceil(size * length / width) * size * leading

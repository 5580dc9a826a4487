"""Rows as an HTML table, in which every value is only text."""

from collections.abc import Iterable, Sequence
from html import escape

# Jupyter would set what lies between two dollar signs as mathematics, but for these classes.
_NO_MATHS = "tex2jax_ignore mathjax_ignore"


def html_table(caption: str, headings: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    head = "".join(f'<th style="text-align:start">{escape(name)}</th>' for name in headings)
    body = "".join(f"<tr>{''.join(map(_cell, row))}</tr>" for row in rows)
    return (
        f'<table class="{_NO_MATHS}"><caption>{escape(caption)}</caption>'
        f"<thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
    )


def _cell(value: object) -> str:
    if isinstance(value, int):
        return f'<td style="text-align:end">{value:,}</td>'
    return f'<td dir="auto" style="text-align:start">{escape(str(value or ""))}</td>'

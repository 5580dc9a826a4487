"""What templates need to draw themes, and timelines that are stacked by any grouping."""

from django import template

from summarizer.text.languages import language_name
from tweetsearch.search.panel import charts

register = template.Library()
register.filter("theme_style", charts.style)
register.filter(language_name)
register.filter(charts.blocks)
register.filter(charts.breakdown)
register.filter(charts.has_rest)
register.filter(charts.legend)
register.filter(charts.sparkline)

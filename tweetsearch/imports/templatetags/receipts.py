from django import template
from django.urls import reverse

from tweetsearch.corpus.records import Record

register = template.Library()


@register.filter
def without_flags(message: str) -> str:
    """A message less its advice for the command line."""
    sentences = [each for each in message.split(". ") if " --" not in each] or [message]
    return ". ".join(sentences).rstrip(".") + "."


@register.simple_tag(takes_context=True)
def removal_url(context: template.Context, tweet: Record) -> str:
    """For staff, the page that asks whether to remove the tweet."""
    if not (isinstance(context, template.RequestContext) and context.request.user.is_staff):
        return ""
    named = {"kind": "tweet", "name": tweet.id, "text_hash": tweet.text_hash}
    return reverse("imports:remove", query=named)

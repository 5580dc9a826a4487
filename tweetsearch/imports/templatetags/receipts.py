from django import template

register = template.Library()


@register.filter
def without_flags(message: str) -> str:
    """A message less its advice for the command line."""
    sentences = [each for each in message.split(". ") if " --" not in each] or [message]
    return ". ".join(sentences).rstrip(".") + "."

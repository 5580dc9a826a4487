"""The Story view: phases and figures of a search, from `summarizer.story`."""

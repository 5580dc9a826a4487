from django.apps import AppConfig


class CodebooksConfig(AppConfig):
    name = "tweetsearch.codebooks"

    def ready(self) -> None:
        from tweetsearch.codebooks import querying  # Models cannot be imported any earlier.
        from tweetsearch.search.groupings import stored

        stored.register(querying.groupings)

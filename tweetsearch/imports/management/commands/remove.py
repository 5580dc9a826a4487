from typing import Any

from django.core.management import CommandError, CommandParser

from tweetsearch import commands
from tweetsearch.corpus.removing import removal
from tweetsearch.imports import arguments, changes, identifiers


class Command(commands.Command):
    help = "Remove a tweet or an account from every collection, study and topic, for good."

    def add_arguments(self, parser: CommandParser) -> None:
        what = parser.add_mutually_exclusive_group(required=True)
        what.add_argument("--tweet", metavar="ID", help="or its address")
        what.add_argument("--account", metavar="HANDLE", help="or its profile's address")
        parser.add_argument("--collection", metavar="NAME", help="whose row number ID is")
        parser.add_argument("--json", action="store_true", help="print the count as JSON")

    def handle(self, *, tweet: str | None, account: str | None, **options: Any) -> None:
        if account and options["collection"]:
            raise CommandError("An account is removed from all collections. Omit --collection.")
        chosen = options["collection"]
        within = arguments.existing_collection(chosen) if chosen else None
        try:
            if account is None:
                count = changes.remove("tweet", *identifiers.tweet_in(tweet or "", within))
            else:
                count = changes.remove("account", identifiers.handle_in(account), None)
        except (identifiers.NotAnIdentifier, removal.AmbiguousId) as error:
            raise CommandError(error) from error
        if options["json"]:
            self.write_json({"removed": count})
        else:
            self.stdout.write(changes.describe_removal(count))

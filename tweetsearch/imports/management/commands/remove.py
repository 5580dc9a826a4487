from typing import Any

from django.core.management import CommandError, CommandParser

from tweetsearch import commands
from tweetsearch.corpus import removal
from tweetsearch.imports import arguments, changes
from tweetsearch.wording import printable


class Command(commands.Command):
    help = "Remove a tweet or an account from every collection, study and topic, for good."

    def add_arguments(self, parser: CommandParser) -> None:
        what = parser.add_mutually_exclusive_group(required=True)
        what.add_argument("--tweet", type=changes.tweet_id_in, metavar="ID", help="or its address")
        what.add_argument("--account", type=changes.handle_in, metavar="HANDLE")
        parser.add_argument("--collection", metavar="NAME", help="whose row number ID is")
        parser.add_argument("--json", action="store_true", help="print the count as JSON")

    def handle(self, *, tweet: str | None, account: str | None, **options: Any) -> None:
        name = tweet or account
        if not name or printable(name) != name:
            raise CommandError("That is not an id or a handle. A profile needs --account.")
        if account and options["collection"]:
            raise CommandError("An account is removed from all collections. Omit --collection.")
        within = options["collection"] and arguments.existing_collection(options["collection"])
        try:
            count = removal.remove_tweet(name, within) if tweet else removal.remove_account(name)
        except removal.AmbiguousId as error:
            raise CommandError(error) from error
        if options["json"]:
            self.write_json({"removed": count})
        else:
            self.stdout.write(changes.describe_removal(count))

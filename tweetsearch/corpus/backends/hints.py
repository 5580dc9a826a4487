from typing import Any

from django.db.models import BooleanField, Func


class Broad(Func):
    """A condition that many rows meet.

    SQLite assumes that an indexed equality leaves ten rows. It would walk a whole collection's
    index rather than look up the few tweets that the search index found.
    """

    template = "%(expressions)s"
    output_field = BooleanField()

    def as_sqlite(self, compiler: Any, connection: Any, **extra: Any) -> Any:
        return self.as_sql(compiler, connection, template="likelihood(%(expressions)s, 0.05)")

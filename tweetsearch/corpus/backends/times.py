from typing import Any

from django.db.models import BigIntegerField, Func


class UnixTime(Func):
    """A time in whole seconds, which is many times cheaper to fetch than a `datetime`."""

    template = "floor(date_part('epoch', %(expressions)s))::bigint"
    output_field = BigIntegerField()

    def as_sqlite(self, compiler: Any, connection: Any, **extra: Any) -> Any:
        # The fraction is cut off first, since SQLite would round it.
        template = "CAST(strftime('%%%%s', substr(%(expressions)s, 1, 19)) AS INTEGER)"
        return self.as_sql(compiler, connection, template=template)

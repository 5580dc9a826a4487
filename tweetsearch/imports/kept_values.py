"""When an import gives stored tweets' kept columns other values: count them, or take them."""

from collections import Counter

from django.utils import timezone

from tweetsearch.corpus.models import Collection, Load
from tweetsearch.corpus.removing.removal import Progress
from tweetsearch.corpus.storing import sightings, store
from tweetsearch.imports.models import Import


def count(load: Load) -> dict[str, int]:
    """For each column, how many of the load's values differ from the stored ones."""
    return dict(Counter(name for _, values in sightings.other_values(load) for name in values))


def take(source: Import, progress: Progress | None = None) -> None:
    """Store its values in place of the others. Undoing the import brings those back."""
    if not (load := source.load):
        return
    Load.objects.filter(pk=load.pk).update(preferred_at=timezone.now())
    ids = sorted({pk for pk, _ in sightings.other_values(load)})
    for start in range(0, len(ids), store.BATCH_SIZE):
        with store.locked(load.collection):
            sightings.rebuild(load.collection, batch := ids[start : start + store.BATCH_SIZE])
            store.finish(load.collection)
            if progress:
                progress(start + len(batch), len(ids))
    recount(load.collection)


def recount(collection: Collection) -> None:
    """Bring the receipts up to date, after the stored values have changed."""
    loaded = collection.imports.filter(stage=Import.Stage.LOADED)
    for source in loaded.select_related("load"):
        if source.load and source.receipt.kept_columns:
            outcome = source.outcome | {"other_values": count(source.load)}
            loaded.filter(pk=source.pk).update(outcome=outcome)

"""Begin imports, hand them to a worker or run them here, and continue them."""

from collections.abc import Callable, Sequence
from dataclasses import asdict
from pathlib import Path
from urllib.parse import quote

from django.db import transaction
from django.utils import timezone

from tweetsearch.corpus.models import Collection
from tweetsearch.imports import loading, planning, undoing, uploads
from tweetsearch.imports.files import InputFile
from tweetsearch.imports.formats import ReadOptions
from tweetsearch.imports.models import Import
from tweetsearch.imports.planning import OnClash, Plan
from tweetsearch.jobs import queue, running
from tweetsearch.jobs.models import Job

ShowProgress = Callable[[int, int, str], None]


def draft(name: str, files: Sequence[InputFile], options: ReadOptions, **flags: bool) -> Import:
    """An unsaved import. A collection that does not exist is made only once there are tweets."""
    source = Import(collection_name=name, options=asdict(options), **flags)
    source.collection = Collection.objects.named(name).first()
    source.ticked = list(source.collection.columns.values()) if source.collection else []
    source.list_files(files)
    return source


@transaction.atomic
def begin(
    source: Import, files: Sequence[InputFile], on_clash: OnClash = OnClash.ASK
) -> tuple[Plan, Import | None]:
    """Plan a draft, and give the import that is to read what is not in yet, if any."""
    plan = _planned(source, on_clash)
    if plan.clashes or not plan.to_read:
        return plan, None
    if earlier := plan.to_continue:
        if source.sign_in_only:
            Import.objects.filter(pk=earlier.pk).update(sign_in_only=True)
        return plan, earlier
    source.list_files([file for file in files if file.checksum in plan.to_read])
    _restart(source, plan)
    return plan, source


def begin_upload(source: Import, files: Sequence[InputFile]) -> tuple[Import | None, list[Import]]:
    """Like `begin`, but what is unclear becomes a question. Also give the imports already in."""
    already_in: list[Import] = []
    if planning.hidden_copies(source):
        _ask(source, "audience")
    elif source.dry_run or _may_want_other_options(source):
        _complete_options(source)
        source.dry_run, source.stage = True, Import.Stage.CHECKING
        source.save()
    else:
        plan, begun = begin(source, files)
        if plan.clashes:
            _ask(source, "clash")
        elif begun:
            source, already_in = begun, list(plan.already_in)
        else:
            return None, list(plan.already_in)
    upload(source, files)
    return source, already_in


def _may_want_other_options(source: Import) -> bool:
    """Files that are in after answers may be sent again to change them, as a dry run allows."""
    plan = planning.plan(source)
    answered = any(each.read_options != source.read_options for each in plan.already_in)
    return answered and not plan.to_read


def _complete_options(source: Import) -> None:
    plan = planning.plan(source)
    source.options = asdict(planning.completed(plan.options, plan.already_in))


def _ask(source: Import, question: str) -> None:
    source.stage, source.preview = Import.Stage.ASKING, {"question": question}
    source.save()


def choose_audience(source: Import, audience: str) -> list[Import]:
    """Answer whether files that a hidden collection has may be public, and `go_on`."""
    source.may_publish, source.sign_in_only = audience == "everyone", audience == "signed-in"
    if audience == "same" and (hidden := planning.hidden_copies(source)):
        source.collection, source.collection_name = hidden[0].collection, hidden[0].destination
        source.sign_in_only = True
    if source.dry_run:
        _complete_options(source)
    return go_on(source, source.read_options, dry_run=source.dry_run)


@transaction.atomic
def go_on(
    source: Import, options: ReadOptions, *, dry_run: bool, on_clash: OnClash = OnClash.ASK
) -> list[Import]:
    """Continue an import that is waiting for its admin, unless another request just has.

    If all its files turn out to be in already, it is forgotten, and their imports are returned.
    """
    if not Import.objects.select_for_update().filter(pk=source.pk, stage__in=Import.WAITING):
        return []
    if source.job:
        queue.cancel(source.job)  # The job that left it waiting may not quite have ended.
    source.options, source.dry_run, source.job = asdict(options), dry_run, None
    if planning.hidden_copies(source):
        _ask(source, "audience")
        return []
    plan = Plan(options, source.checksums) if dry_run else _planned(source, on_clash)
    if plan.clashes:
        _ask(source, "clash")
    elif plan.to_read:
        _restart(source, plan)
        submit(source)
    else:
        undoing.discard(source)
        return list(plan.already_in)
    return []


def _planned(source: Import, on_clash: OnClash) -> Plan:
    """Plan a real import, and hide its collection if asked to. Loading never makes one public."""
    loading.hold_off_other_imports()
    plan = planning.plan(source, on_clash)
    if source.sign_in_only and not plan.clashes:
        Collection.objects.named(source.destination).update(public=False)
    return plan


def _restart(source: Import, plan: Plan) -> None:
    source.options, source.replaces = asdict(plan.options), [each.pk for each in plan.to_undo]
    source.stage = Import.Stage.CHECKING if source.dry_run else Import.Stage.LOADING
    source.outcome, source.preview, source.created_at = {}, {}, timezone.now()
    source.save()
    source.forget_quotations()


def upload(source: Import, files: Sequence[InputFile]) -> bool:
    """Hand the files to the workers. False if that did not set them to work."""
    if source.running:
        return False
    try:
        uploads.keep(source, source.own(files))
        with transaction.atomic():
            loading.hold_off_other_imports()
            source.refresh_from_db()
            if source.interrupted:
                submit(source)
                return True
    except Exception:
        (uploads.discard if source.load_id else undoing.discard)(source)
        raise
    if source.stage == Import.Stage.LOADED:  # Someone else was quicker.
        uploads.discard(source)
    return False


@transaction.atomic
def submit(source: Import, paths: Sequence[Path] = ()) -> Job:
    # Quoted, because a path may hold bytes that are not text.
    arguments = {"import_id": source.pk, "path": [quote(bytes(path.absolute())) for path in paths]}
    source.job = queue.submit(
        loading.import_file, arguments, title=f"Reading {source}", key=f"import:{source.pk}"
    )
    source.save(update_fields=["job"])
    return source.job


def run_here(
    source: Import, files: Sequence[InputFile], progress: ShowProgress | None = None
) -> bool:
    """Read the files in this thread, taking over at once from whoever was reading them.

    False if someone else ended the import, so that only one counts its tweets as added.
    """
    with transaction.atomic():  # No worker sees the job before it is claimed.
        loading.hold_off_other_imports()
        if earlier := Job.objects.unfinished().filter(key=f"import:{source.pk}").first():
            queue.cancel(earlier)
        source.refresh_from_db()
        if source.stage == Import.Stage.LOADED:
            return False
        running.claim(job := submit(source, [file.path for file in source.own(files)]))
    try:
        running.execute(job, progress)
    except KeyboardInterrupt:
        undoing.cancel(source)
        raise
    return follow(source, progress, step_in=True) or source.job_id == job.pk


def follow(source: Import, progress: ShowProgress | None, *, step_in: bool) -> bool:
    """Wait while someone else has the files. With `step_in`, take over if they fall silent."""
    stepped_in = False
    source.refresh_from_db()
    while source.job and source.running:
        if step_in and running.claim(source.job):
            running.execute(source.job, progress)
            stepped_in = True
        elif progress:
            progress(source.job.done, source.job.total, source.job.note)
        queue.wait(source.job, 0.5)
        source.refresh_from_db()
    return stepped_in

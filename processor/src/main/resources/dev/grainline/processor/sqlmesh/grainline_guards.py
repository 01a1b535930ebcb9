"""Checks a source, a file or a view in each run that builds something from it.

Their rows can change at any time, but SQLMesh audits them only when their own schedule is due.
This adds them to the run, once, so that a failure holds back their readers. SQLMesh imports this
file with the project.
"""

import functools

from sqlmesh.core.dialect import normalize_model_name
from sqlmesh.core.scheduler import Scheduler
from sqlmesh.utils.date import now_timestamp, to_timestamp

_GUARDS = "grainline_guards:"


def _checkers(scheduler):
    """By the name of a source, the models that run the audits which cannot run on it."""
    found = {}
    for snapshot in scheduler.snapshots.values():
        for tag in snapshot.node.tags:
            if tag.startswith(_GUARDS):
                model = snapshot.model
                name = normalize_model_name(tag[len(_GUARDS) :], model.default_catalog, model.dialect)
                found.setdefault(name, []).append(snapshot)
    return found


def _is_unstored(snapshot):
    return snapshot.is_view or snapshot.is_symbolic


def _has_checks(snapshot):
    ours = "grainline" in snapshot.node.tags
    return ours and bool(snapshot.model.audits or snapshot.model.post_statements)


def _waits_for(snapshots, first, other):
    seen, left = set(), [first.snapshot_id]
    while left:
        current = left.pop()
        if current in snapshots and current not in seen:
            seen.add(current)
            left += snapshots[current].parents
    return other.snapshot_id in seen


def _latest_interval(guard, time):
    """One that has run already, so that running it again leaves the schedule as it is."""
    unit = guard.node.interval_unit
    done = guard.intervals or guard.dev_intervals
    end = done[-1][1] if done else to_timestamp(unit.cron_floor(time))
    return to_timestamp(unit.cron_prev(end)), end


def _guards_of(scheduler, readers):
    """Finds the readers' guards, and makes each reader wait for those that are not its parents."""
    snapshots, checkers = scheduler.snapshots, _checkers(scheduler)
    guards, seen = [], set()
    left = [snapshots[reader.snapshot_id] for reader in readers]
    while left:
        reader = left.pop()
        if reader.snapshot_id in seen:
            continue
        seen.add(reader.snapshot_id)
        for parent in [snapshots[id] for id in reader.parents if id in snapshots]:
            if _is_unstored(parent):
                left.append(parent)
                guards += [parent] if _has_checks(parent) else []
            for checker in checkers.get(parent.name, []):
                if not _waits_for(snapshots, checker, reader):
                    reader.parents = (*reader.parents, checker.snapshot_id)
                    left.append(checker)
                    guards.append(checker)
    return guards


def _with_guards(run):
    @functools.wraps(run)
    def wrapper(scheduler, *, merged_intervals, **options):
        if options.get("audit_only"):
            return run(scheduler, merged_intervals=merged_intervals, **options)
        parents = [(snapshot, snapshot.parents) for snapshot in scheduler.snapshots.values()]
        try:
            due = {snapshot.snapshot_id for snapshot in merged_intervals}
            time = options.get("execution_time") or now_timestamp()
            added = {
                guard: [_latest_interval(guard, time)]
                for guard in _guards_of(scheduler, merged_intervals)
                # One that was never built is left to the later stage of the plan that builds it.
                if guard.snapshot_id not in due
                and (guard.is_symbolic or guard.intervals or guard.dev_intervals)
            }
            if options.get("selected_snapshot_ids"):
                ids = {guard.snapshot_id for guard in added}
                options["selected_snapshot_ids"] = ids.union(options["selected_snapshot_ids"])
            return run(scheduler, merged_intervals={**merged_intervals, **added}, **options)
        finally:
            for snapshot, before in parents:
                snapshot.parents = before

    wrapper.without_grainline = run
    return wrapper


_run = Scheduler.run_merged_intervals
Scheduler.run_merged_intervals = _with_guards(getattr(_run, "without_grainline", _run))

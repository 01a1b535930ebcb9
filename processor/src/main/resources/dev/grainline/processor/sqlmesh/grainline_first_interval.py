"""Lets a time-incremental model be planned before its first interval has passed.

A plan that loads anything creates only the tables that it has intervals for, and then fails over
the missing ones. SQLMesh does create the table of a model with an empty list of batches, so this
gives it that list. SQLMesh imports this file with the project.
"""

import functools

from sqlmesh.core.scheduler import Scheduler


def _with_waiting_models(batch_intervals):
    @functools.wraps(batch_intervals)
    def wrapper(scheduler, *args, **kwargs):
        batches = batch_intervals(scheduler, *args, **kwargs)
        for snapshot in scheduler.snapshots.values():
            if snapshot.is_incremental_by_time_range and not snapshot.intervals:
                batches.setdefault(snapshot, [])
        return batches

    wrapper.from_grainline = True
    return wrapper


_original = getattr(Scheduler, "batch_intervals", None)
if _original and not hasattr(_original, "from_grainline"):
    Scheduler.batch_intervals = _with_waiting_models(_original)

"""Times whole processes, taking turns so that a busy moment hits all alike."""
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass, field
from pathlib import Path

import duckdb


@dataclass(frozen=True)
class Job:
    command: list
    # Emptied before each run.
    fresh: list = field(default_factory=list)
    environment: dict = field(default_factory=dict)
    folder: Path | None = None


@dataclass(frozen=True)
class Cost:
    seconds: float
    cpu: float
    # Unknown where several things share a process.
    megabytes: float | None = None

    def __str__(self):
        memory = "" if self.megabytes is None else f", {self.megabytes:.0f} MB"
        return f"{self.seconds:.2f} s ({self.cpu:.2f} s CPU{memory})"


def run(job: Job) -> Cost:
    for folder in job.fresh:
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
    command = [str(part) for part in job.command]
    with tempfile.TemporaryFile() as log:
        start = time.perf_counter()
        process = subprocess.Popen(
            command, cwd=job.folder, env=os.environ | job.environment, stdin=subprocess.DEVNULL, stdout=log, stderr=log
        )
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            log.seek(0)
            sys.exit(f"{log.read().decode(errors='replace')[-3000:]}\nThis failed: {' '.join(command)}")
    return Cost(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def compare(runs: int, *jobs: Job) -> list[Cost]:
    """The medians of each job, after a run that fills the caches and does not count."""
    rounds = [[run(job) for job in jobs] for _ in range(runs + 1)][1:]
    return [
        Cost(*(statistics.median(getattr(cost, name) for cost in costs) for name in ("seconds", "cpu", "megabytes")))
        for costs in zip(*rounds)
    ]


def answer_times(runs: int, job: Job, edit, ready: str) -> Cost:
    """The medians from each edit to the ready line of a process that stays. Its start and first edit do not count."""
    command = [str(part) for part in job.command]
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as process:

        def answer():
            lines = []
            for line in process.stdout:
                if line.startswith(ready):
                    return "".join(lines)
                lines.append(line)
            sys.exit(f"{''.join(lines)[-3000:]}\nThis ended: {' '.join(command)}")

        def cpu():
            fields = Path(f"/proc/{process.pid}/stat").read_text().rsplit(")", 1)[1].split()
            return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

        try:
            answer()
            costs = []
            for number in range(runs + 1):
                start, used = time.perf_counter(), cpu()
                expected = edit(number)
                printed = answer()
                costs.append((time.perf_counter() - start, cpu() - used))
                if expected not in printed:
                    sys.exit(f"{printed[-3000:]}\nThis does not say: {expected}")
        finally:
            process.terminate()
    return Cost(*map(statistics.median, zip(*costs[1:])))


def compare_queries(database: duckdb.DuckDBPyConnection, runs: int, *queries: str) -> list[Cost]:
    """The same for making a table of each query's rows, inside this process: to start one takes longer than some do."""

    def copy(query):
        start, cpu = time.perf_counter(), time.process_time()
        database.sql(f"CREATE OR REPLACE TABLE copied AS {query}")
        return time.perf_counter() - start, time.process_time() - cpu

    rounds = [[copy(query) for query in queries] for _ in range(runs + 1)][1:]
    return [Cost(*map(statistics.median, zip(*costs))) for costs in zip(*rounds)]


def compare_answers(database: duckdb.DuckDBPyConnection, runs: int, *queries: str) -> list[float]:
    """The median CPU time from the text of each query to its rows."""

    def answer(query):
        cpu = time.process_time()
        database.execute(query).fetchall()
        return time.process_time() - cpu

    rounds = [[answer(query) for query in queries] for _ in range(runs + 1)][1:]
    return [statistics.median(times) for times in zip(*rounds)]

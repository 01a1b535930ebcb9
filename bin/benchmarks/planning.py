"""What the planner of metrics is timed on."""
import json
import os
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent

# The metrics, and the dimension as we and as bloomery name it. It refuses two facts by month.
REQUESTS = {
    "one sum by month": (["sum1x0"], "time.month", "on_month"),
    "year over year": (["growth1"], "time.month", "on_month"),
    "two facts": (["sum1x0", "sum2x0"], "party.status", "party_status"),
}

MONTH = "date_trunc('month', time_hour AT TIME ZONE 'UTC' AT TIME ZONE 'America/New_York')::DATE"

# A request, and the query that one would write for it.
FLIGHTS = {
    "three aggregates by month in New York": (
        {"metrics": ["flights", "miles", "meanDelay"], "by": ["time.month"]},
        f"SELECT {MONTH}, count(*), sum(distance), round(avg(departure_delay), 1) FROM silver.flight GROUP BY 1 ORDER BY 1",
    ),
    "a formula and a distinct count by airline": (
        {"metrics": ["percentCancelled", "planes"], "by": ["airline.name"]},
        """SELECT airline.name, round(100 * count(*) FILTER (departure_time IS NULL) / count(*), 2), count(DISTINCT tail_number)
        FROM silver.flight LEFT JOIN silver.airline USING (carrier) GROUP BY 1 ORDER BY 1""",
    ),
    "a year to date by month": (
        {"metrics": ["flights", "flightsToDate"], "by": ["time.month"]},
        f"""SELECT month, flights, sum(flights) OVER (PARTITION BY year(month) ORDER BY month)
        FROM (SELECT {MONTH} AS month, count(*) AS flights FROM silver.flight GROUP BY 1) ORDER BY 1""",
    ),
}


def lines(command) -> list[str]:
    done = subprocess.run([str(part) for part in command], stdin=subprocess.DEVNULL, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{done.stderr[-3000:]}\nThis failed: {command[0]}")
    return done.stdout.splitlines()


class Planner:
    """Ours, for the records in a folder."""

    def __init__(self, javac, jar: Path, sources: Path, classes: Path, project="warehouse"):
        classes.mkdir(parents=True)
        lines([javac, "-cp", jar, "-processorpath", jar, "-d", classes, HERE / "Planning.java", *sorted(sources.rglob("*.java"))])
        self.command = [Path(javac).with_name("java"), "-cp", f"{classes}{os.pathsep}{jar}", "Planning"]
        self.project = project

    def seconds(self) -> list[float]:
        requests = (json.dumps({"metrics": metrics, "by": [by]}) for metrics, by, _ in REQUESTS.values())
        return list(map(float, lines([*self.command, "time", self.project, *requests])))

    def sql(self, request: dict) -> str:
        return "\n".join(lines([*self.command, "sql", self.project, json.dumps(request | {"fromDetail": True})]))


def peer_seconds(specs: Path) -> list[float]:
    requests = (json.dumps({"metrics": metrics, "by": [by]}) for metrics, _, by in REQUESTS.values())
    python = Path(os.environ["BLOOMERY"]).resolve().with_name("python")
    return list(map(float, lines([python, "-B", HERE / "peer_planning.py", specs, *requests])))

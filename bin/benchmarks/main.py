"""Prints the figures of docs/performance.md."""
import argparse
import os
import shutil
import statistics
import sys
from pathlib import Path
from xml.etree import ElementTree

import duckdb
import plain_sql
import planning
import workloads
from sqlglot import exp
from timing import Job, answer_times, compare, compare_answers, compare_queries, run

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
WORK = ROOT / "target/benchmark"
JAR = ROOT / "processor/target/grainline.jar"
JAVAC = Path(os.environ["JAVA_HOME"], "bin/javac") if os.environ.get("JAVA_HOME") else "javac"
SQLMESH = ROOT / "bin/sqlmesh"


def write(java: Path, out: Path, options="") -> Job:
    return Job([ROOT / "bin/grainline", "write", java, "--to", out], [out], {"GRAINLINE_JAVA_OPTS": options})


def report(title, ours, theirs, target=None):
    ratio = ours.seconds / theirs.seconds
    print(f"{title}: {ours} against {theirs}; ratio {ratio:.2f}{verdict(ratio, target)}", flush=True)


def verdict(value, target):
    return "" if target is None else f", target {target} {'met' if value <= target else 'MISSED'}"


def peer(work, runs):
    for workload, size, target in [(workloads.plain, 10, 1), (workloads.plain, 1000, 0.15), (workloads.linked, 1000, None)]:
        project = workload(work / f"{workload.__name__}{size}", size)
        out = work / "out"
        theirs = [os.environ["BLOOMERY"], "compile", project.specs, "--target", "sqlmesh", "--dialect", "duckdb", "--out", out]
        costs = compare(runs, write(project.java, out), Job(theirs, [out]))
        report(f"write against bloomery, {workload.__name__}, {size}", *costs, target)


def watch(work, runs):
    for workload, target in [(workloads.plain, 0.05), (workloads.linked, None)]:
        project = workload(work / workload.__name__, 1000)
        out = work / workload.__name__ / "out"

        def edit(number, java=project.java):
            entity = 1 + 137 * number % 999
            file = java / f"bench/E{entity}.java"
            file.write_text(file.read_text().replace("String text0", "@Trim String text0"))
            return f"updated: models/silver/e{entity}"

        ours = answer_times(runs, Job([ROOT / "bin/grainline", "watch", project.java, "--to", out]), edit, "Waiting")
        theirs = [os.environ["BLOOMERY"], "compile", project.specs, "--target", "sqlmesh", "--dialect", "duckdb", "--out", out]
        report(f"watch, from one edit to the files, against bloomery, {workload.__name__}, 1000", ours, *compare(runs, Job(theirs, [out])), target)


def javac(work, runs):
    sources = work / "sources"
    sources.write_text("".join(f'"{file}"\n' for file in sorted(workloads.plain(work, 1000).java.rglob("*.java"))))
    run(Job([JAVAC, "-d", work / "idle", HERE / "Idle.java"]))
    out = work / "out"
    for title, flags in [("full compile", []), ("-proc:only", ["-proc:only"])]:
        common = [JAVAC, *flags, "-cp", JAR, "-d", out, f"@{sources}", "-processorpath"]
        costs = compare(runs, Job([*common, JAR], [out]), Job([*common, work / "idle", "-processor", "Idle"], [out]))
        report(f"javac against an idle processor, {title}", *costs, 1.3 if not flags else None)


def queries(work, runs):
    size = 2000
    projects = [workloads.linked(work / str(count), size, count) for count in (size // 4, 1)]
    many, one = compare(runs, *(write(project.java, work / "out") for project in projects))
    each = 1000 * (many.seconds - one.seconds) / (size // 4 - 1)
    print(f"{size // 4} queries against 1: {many} against {one}; {each:.1f} ms each{verdict(each, 5)}", flush=True)


def scale(work, runs):
    projects = [workloads.plain(work / str(size), size) for size in (5000, 500)]
    large, small = compare(runs, *(write(project.java, work / "out", "-Xmx2g") for project in projects))
    report("5,000 entities against 500, in a 2 GB heap", large, small, 11)
    growth = large.megabytes / small.megabytes
    print(f"  memory grows {growth:.1f}-fold{verdict(growth, 11)}", flush=True)


def load(work, runs):
    ours, theirs = work / "generated", work / "plain"
    run(write(workloads.plain(work, 100).java, ours))
    plain_sql.entities(theirs, 100, like=ours)
    command = [SQLMESH, "info", "--skip-connection"]
    cold = compare(runs, *(Job(command, [folder / ".cache"], folder=folder) for folder in (ours, theirs)))
    report("SQLMesh loads 100 entities against plain SQL, no cache", *cold)
    warm = compare(runs, *(Job(command, folder=folder) for folder in (ours, theirs)))
    report("SQLMesh loads 100 entities against plain SQL, cached", *warm)


def take_over(work, runs):
    generated, original, project, java = (work / name for name in ("generated", "original", "project", "java"))
    run(write(workloads.plain(work / "records", 1000).java, generated))
    plain_sql.entities(original, 1000, like=generated)
    # The copy, a few hundredths of a second, is timed with the import.
    script = 'cp -R "$1/." "$2" && exec "$3" import "$2" --to "$4" --package bench --python "$5" --take-over'
    ours = Job(["sh", "-c", script, "sh", original, project, ROOT / "bin/grainline", java, ROOT / "bin/python"], [project, java])
    theirs = Job([SQLMESH, "info", "--skip-connection"], [work / "loaded/.cache"], folder=shutil.copytree(original, work / "loaded"))
    costs = compare(runs, ours, theirs)
    if len(list((project / "replaced/models").iterdir())) != 1000 or not (project / "replaced/external_models.yaml").exists():
        sys.exit("Some models were not taken over, so the times cannot be compared.")
    report("A take-over of 1,000 models against SQLMesh's load of them, no cache", *costs, 2)


def flights(work, runs):
    example = ROOT / "example-models/flights"
    ours, theirs = work / "generated", work / "plain"
    (work / "data").symlink_to(example / "data")
    run(write(example / "src/main/java", ours))
    config = ours / "config.yaml"
    config.write_text(config.read_text().replace("db.duckdb", "state/db.duckdb"))
    plain_sql.flights(theirs, like=ours)
    command = [SQLMESH, "plan", "--auto-apply", "--no-prompts"]
    jobs = (Job(command, [folder / "state", folder / ".cache"], folder=folder) for folder in (ours, theirs))
    costs = compare(runs, *jobs)
    if summary(ours) != summary(theirs):
        sys.exit("The two flights projects give different rows, so their times cannot be compared.")
    report("SQLMesh plans and runs flights against plain SQL", *costs)


def files(work, runs):
    record = "long id, String name, @Decimal(precision = 12, scale = 2) BigDecimal price, LocalDate day, Boolean ok"
    rows = "SELECT i AS id, 'name ' || i AS name, i % 10000 / 100 AS price, DATE '2024-01-01' + i::INT % 300 AS day, i % 2 = 0 AS ok"
    typed = "SELECT * REPLACE (price::DECIMAL(12, 2) AS price)"
    for ending, reader in (("jsonl", "read_json"), ("csv", "read_csv")):
        data, java, out = (work / ending / name for name in (f"data.{ending}", "java", "out"))
        java.mkdir(parents=True)
        duckdb.sql(f"COPY ({rows} FROM range(500000) AS t (i)) TO '{data}'")
        imports = "import dev.grainline.*; import java.math.*; import java.time.*;"
        (java / "Data.java").write_text(f'package p; {imports} @FileSource("{data}") record Data({record}) {{}}')
        run(write(java, out))
        query = rendered(out)
        raw = next(part for part in query.find_all(exp.Subquery) if part.alias == "_gl_files").sql("duckdb")
        view, check = query.sql("duckdb"), f"SELECT _gl_file, _gl_has, MIN(_gl_fault) FROM {raw} GROUP BY 1, 2"
        plain = f"FROM {reader}('{data}')"
        if duckdb.sql(f"FROM ({view}) ORDER BY id").fetchall() != duckdb.sql(f"{typed} {plain} ORDER BY id").fetchall():
            sys.exit(f"The view and {reader} give different rows, so their times cannot be compared.")
        with duckdb.connect(work / ending / "db.duckdb") as database:
            ours, checked, theirs = compare_queries(database, runs, view, check, plain)
        report(f"Copying 500,000 rows of {ending} against {reader}", ours, theirs, 2 if ending == "jsonl" else None)
        report("  the check of their columns, once in each run", checked, theirs)


def conversions(work, runs):
    types = {"a": "Long", "b": "Integer", "c": workloads.DECIMAL, "d": "LocalDate", "e": "Instant"}
    java = work / "java"
    java.mkdir()
    (java / "Typed.java").write_text(
        f'package p; {workloads.IMPORTS} @Source("raw.texts") record Text({", ".join(f"String {name}" for name in types)}) {{}}'
        f' @Entity(from = Text.class) record Typed(@Grain {", ".join(f"{type} {name}" for name, type in types.items())}) {{}}'
    )
    run(write(java, work / "out"))
    strict = rendered(work / "out").sql("duckdb")
    plain = "SELECT a::BIGINT AS a, b::INT AS b, c::DECIMAL(12, 2) AS c, d::DATE AS d, e::TIMESTAMP AS e FROM raw.texts"
    with duckdb.connect(work / "db.duckdb") as database:
        database.sql(
            """CREATE SCHEMA raw; CREATE TABLE raw.texts AS SELECT (i * 7919)::TEXT AS a, (i % 100000)::TEXT AS b,
            (i % 999983 / 100)::DECIMAL(12, 2)::TEXT AS c, (DATE '2020-01-01' + i::INT % 2000)::TEXT AS d,
            strftime(TIMESTAMP '2020-01-01' + to_seconds(i * 13), '%Y-%m-%dT%H:%M:%SZ') AS e FROM range(3000000) AS t (i)"""
        )
        if database.sql(f"{strict} EXCEPT ALL {plain}").fetchone():
            sys.exit("The strict conversions and the casts give different rows, so their times cannot be compared.")
        report("Converting 3 million rows of text against plain casts", *compare_queries(database, runs, strict, plain), 1.5)


def tests(work, runs):
    shop = ROOT / "example-models/shop"
    maven = ["mvn", "-q", "-f", ROOT / "pom.xml", "-pl", "example-models/shop", "-am", "package", "-Dtest=RevenueTest"]
    # By name, the test with two runs comes second.
    flags = ["-Dsurefire.failIfNoSpecifiedTests=false", "-Djunit.jupiter.testmethod.order.default=org.junit.jupiter.api.MethodOrderer$MethodName"]
    seconds = []
    for _ in range(runs):
        run(Job([*maven, *flags]))
        cases = ElementTree.parse(shop / "target/surefire-reports/TEST-com.acme.shop.RevenueTest.xml").findall("testcase")
        seconds.append([float(case.get("time")) for case in cases])
    first, later = map(statistics.median, zip(*seconds))
    project = shutil.copytree(shop / "sqlmesh", work / "sqlmesh")
    plans = []
    for _ in range(runs):
        (project / "db.duckdb").unlink(missing_ok=True)
        with duckdb.connect(project / "db.duckdb") as database:
            database.sql((shop / "data/2024-01-30.sql").read_text())
        plans.append(run(Job([SQLMESH, "plan", "--auto-apply", "--no-prompts"], folder=project)).seconds)
    ratio = later / statistics.median(plans)
    print(f"A test of the shop against its plan: {later:.2f} s against {statistics.median(plans):.2f} s;", end=" ")
    print(f"ratio {ratio:.3f}{verdict(ratio, 0.05)}; the first test takes {first:.1f} s", flush=True)


def metrics(work, runs):
    for facts, each in [(2, 3), (50, 20)]:
        project = workloads.measured(work / str(facts), facts, each)
        planner = planning.Planner(JAVAC, JAR, project.java, work / str(facts) / "classes")
        for title, ours, theirs in zip(planning.REQUESTS, planner.seconds(), planning.peer_seconds(project.specs)):
            print(f"Planning {title} among {facts * each} metrics against bloomery: {1e3 * ours:.3f} ms against {1e3 * theirs:.1f} ms CPU;", end=" ")
            print(f"ratio {ours / theirs:.4f}{verdict(ours / theirs, 0.02)}", flush=True)
    example = ROOT / "example-models/flights"
    (work / "data").symlink_to(example / "data")
    run(write(example / "src/main/java", work / "sqlmesh"))
    run(Job([SQLMESH, "plan", "--auto-apply", "--no-prompts"], folder=work / "sqlmesh"))
    planner = planning.Planner(JAVAC, JAR, example / "src/main/java", work / "classes", "flights")
    with duckdb.connect(work / "sqlmesh/db.duckdb", read_only=True, config={"threads": 1}) as database:
        for title, (request, by_hand) in planning.FLIGHTS.items():
            planned = planner.sql(request)
            ours, theirs = ([(key, *map(float, values)) for key, *values in database.sql(query).fetchall()] for query in (planned, by_hand))
            if ours != theirs:
                sys.exit(f"The two queries for {title} give different rows, so their times cannot be compared.")
            ours, theirs = compare_answers(database, 8 * runs, planned, by_hand)
            print(f"The flights, {title}, against SQL by hand: {1e3 * ours:.1f} ms against {1e3 * theirs:.1f} ms CPU;", end=" ")
            print(f"ratio {ours / theirs:.2f}{verdict(ours / theirs, 1.1)}", flush=True)


def size(work, runs):
    out = work / "out"
    run(write(workloads.plain(work, 1000).java, out))
    each = sum(file.stat().st_size for file in out.rglob("*") if file.is_file()) / 1000 / 1000
    lines = len((out / "models/silver/e1.sql").read_text().splitlines())
    print(f"1,000 plain entities: {each:.1f} KB each{verdict(each, 7)}; {lines} lines in a model{verdict(lines, 70)}", flush=True)


def rendered(project):
    """The query of the project's only model, as SQLMesh runs it."""
    from sqlmesh import Context
    from sqlmesh.core.macros import RuntimeStage

    (model,) = (model for model in Context(paths=project).models.values() if model.is_sql)
    return model.render_query_or_raise(runtime_stage=RuntimeStage.EVALUATING)


def summary(project):
    with duckdb.connect(project / "state/db.duckdb", read_only=True) as database:
        return database.sql("FROM gold.mart_carrier_summary ORDER BY ALL").fetchall()


PARTS = {part.__name__: part for part in (peer, watch, javac, queries, scale, load, take_over, flights, files, conversions, tests, metrics, size)}

parser = argparse.ArgumentParser(prog="bin/benchmark", description=__doc__)
parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS), help="the parts to run")
parser.add_argument("--runs", type=int, default=5, help="timed runs of each process (default 5)")
arguments = parser.parse_args()
for name in arguments.only:
    shutil.rmtree(WORK / name, ignore_errors=True)
    (WORK / name).mkdir(parents=True)
    PARTS[name](WORK / name, arguments.runs)

"""The same projects as Java records and as bloomery's YAML."""
from dataclasses import dataclass
from pathlib import Path

DECIMAL = "@Decimal(precision = 12, scale = 2) BigDecimal"
SPEC_TYPES = {
    "String": "string",
    "Long": "int",
    "Boolean": "bool",
    "LocalDate": "date",
    "Instant": "timestamp",
    DECIMAL: "decimal(12,2)",
}
IMPORTS = "import dev.grainline.*;\nimport java.math.BigDecimal;\nimport java.time.*;\n"


@dataclass(frozen=True)
class Column:
    name: str
    type: str
    annotation: str = ""
    assertion: str = ""
    parsed: bool = False


COLUMNS = [
    Column("id", "String", "@Grain"),
    Column("owner", "String", "@NotNull", "not_null: true"),
    Column("status", "String", '@OneOf({"open", "paid"})', "enum: [open, paid]"),
    Column("code", "String", '@Matches("[A-Z]{3}")', "regex: '^[A-Z]{3}$'"),
    Column("units", "Long", '@Min("0")', "min: 0", parsed=True),
    Column("amount", DECIMAL, '@Max("1000000")', "max: 1000000", parsed=True),
    Column("booked", "LocalDate", parsed=True),
    Column("seen", "Instant"),
    Column("active", "Boolean"),
    *[Column(f"text{i}", "String") for i in range(6)],
    *[Column(f"number{i}", "Long") for i in range(3)],
    *[Column(f"money{i}", DECIMAL) for i in range(2)],
]


class Project:
    def __init__(self, folder: Path):
        self.java = folder / "java"
        self.specs = folder / "specs"
        self.specs.mkdir(parents=True)
        self.sections = {name: [] for name in ["entities", "relationships", "marts", "rollups", "metrics"]}

    def record(self, name, annotations, components):
        path = self.java / "bench" / f"{name}.java"
        path.parent.mkdir(parents=True, exist_ok=True)
        body = ",\n    ".join(components)
        path.write_text(f"package bench;\n\n{IMPORTS}\n{annotations}\nrecord {name}(\n    {body}) {{}}\n")

    def entity(self, i, history=False, owner=None):
        self.record(
            f"Raw{i}",
            f'@Source("bronze.raw{i}")',
            [f"{'String' if c.parsed else c.type} {c.name}" for c in COLUMNS],
        )
        link = {"owner": f'@References(value = E{owner}.class, as = "party") '} if owner is not None else {}
        self.record(
            f"E{i}",
            f"@Entity(from = Raw{i}.class)" + ("\n@Scd2" if history else ""),
            [f"{link.get(c.name, '')}{c.annotation} {c.type} {c.name}".strip() for c in COLUMNS],
        )
        fields = "".join(
            f'      {c.name}: {{type: "{SPEC_TYPES[c.type]}"'
            + (", required: true" if c.name == "id" else "")
            + (f", assert: {{{c.assertion}}}" if c.assertion else "")
            + "}\n"
            for c in COLUMNS
        )
        scd = "    scd: type2\n" if history else ""
        self.sections["entities"].append(f"  e{i}:\n    grain: one row per id\n    key: [id]\n{scd}    fields:\n{fields}")
        (self.specs / f"mapping_{i}.yaml").write_text(
            f'mapping_version: 1\nsource: raw{i}\ntarget: e{i}\nkey:\n  id: {{from: "$.id"}}\nfields:\n'
            + "".join(f'  {c.name}: {{from: "$.{c.name}"}}\n' for c in COLUMNS[1:])
        )
        if owner is not None:
            self.sections["relationships"].append(
                f"  - {{name: party{i}, from: e{i}, to: e{owner}, via: {{owner: id}}, cardinality: many_to_one}}\n"
            )

    def mart(self, i):
        self.record(
            f"Wide{i}",
            f"@Mart(from = E{i}.class)",
            [f"{'@Grain ' * (c.name == 'id')}{c.type} {c.name}" for c in COLUMNS]
            + [f"E{i - 1} party", '@From("booked") DateRole on'],
        )
        self.sections["metrics"].append(f"  total{i}: {{grain: e{i}, additivity: additive, agg: sum, expr: amount}}\n")
        self.sections["marts"].append(
            f"  wide{i}:\n    grain: e{i}\n    base: e{i}\n    measures: [total{i}]\n    flatten:\n"
            f"      - {{via: party{i}, prefix: party_}}\n      - {{date: booked, role: 'on'}}\n"
        )

    def metrics(self, i, size):
        """Sums of a fact, the first of which is also compared with a year ago."""
        sums = {f"sum{i}x{n}": ["amount", "money0", "money1"][n % 3] for n in range(size - 1)}
        first = next(iter(sums))
        # A formula here names a metric for the year before, which bloomery writes as an input.
        self.record(
            f"Metrics{i}",
            f'@Metrics(of = E{i}.class, time = "booked")',
            [f'@Sum("{column}") BigDecimal {name}' for name, column in sums.items()]
            + [
                f'@Previous(value = "{first}", by = TimeGrain.YEAR) BigDecimal before{i}',
                f'@Formula("({first} - before{i}) / before{i}") @Decimal(precision = 12, scale = 4) BigDecimal growth{i}',
            ],
        )
        for name, column in sums.items():
            self.sections["metrics"].append(f"  {name}: {{grain: e{i}, additivity: additive, agg: sum, expr: {column}}}\n")
        self.sections["metrics"].append(
            f"  growth{i}:\n    additivity: non_additive\n    derived:\n      expr: (now - ago) / ago\n      inputs:\n"
            f"        now: {{metric: {first}}}\n        ago: {{metric: {first}, offset: {{window: 1 year}}}}\n"
        )
        self.sections["marts"].append(
            f"  wide{i}:\n    grain: e{i}\n    base: e{i}\n    measures: [{', '.join(sums)}]\n    flatten:\n"
            f"      - {{via: party{i}, prefix: party_}}\n      - {{date: booked, role: 'on'}}\n"
        )

    def rollup(self, i, as_query):
        components = ["@Grain String partyStatus", "@Grain LocalDate onMonth", f"{DECIMAL} total"]
        if as_query:
            self.record(
                f"Totals{i}",
                '@Mart\n@Query("""\n    WITH months AS (\n'
                "      SELECT party_status, on_month, sum(amount) AS total\n"
                f"      FROM gold.mart_wide{i}\n      GROUP BY party_status, on_month\n    )\n"
                '    SELECT party_status, on_month, total FROM months\n    """)',
                components,
            )
        else:
            sources = ['@From("party.status")', '@From("on.month")', '@Sum("amount")']
            self.record(f"Totals{i}", f"@Mart(from = Wide{i}.class)", [f"{a} {b}" for a, b in zip(sources, components)])
        self.sections["rollups"].append(f"  totals{i}: {{of: wide{i}, keep: [party_status, on_month], measures: [total{i}]}}\n")

    def finish(self):
        for file, version, names in [
            ("entity_model", "spec", ["entities", "relationships"]),
            ("metrics", "metrics", ["metrics"]),
            ("marts", "marts", ["marts", "rollups"]),
        ]:
            text = "".join(f"{name}:\n" + "".join(self.sections[name]) for name in names if self.sections[name])
            if text:
                (self.specs / f"{file}.yaml").write_text(f"{version}_version: 1\n{text}")
        if self.sections["marts"]:
            (self.specs / "catalog.yaml").write_text(
                "catalog_version: 1\nvertical: bench\ndate_dimension: {start_year: 2024, end_year: 2024}\n"
            )
        return self


def plain(folder: Path, size: int) -> Project:
    """Entities of 20 columns and 5 assertions, each with its own source; every tenth is SCD2."""
    project = Project(folder)
    for i in range(size):
        project.entity(i, history=i % 10 == 0)
    return project.finish()


def linked(folder: Path, size: int, queries: int | None = None) -> Project:
    """A quarter each of dimensions, facts that refer to them, wide marts, and rollups written as queries."""
    project = Project(folder)
    for group in range(size // 4):
        project.entity(2 * group)
        project.entity(2 * group + 1, owner=2 * group)
        project.mart(2 * group + 1)
        project.rollup(2 * group + 1, as_query=queries is None or group < queries)
    return project.finish()


def measured(folder: Path, facts: int, metrics_each: int) -> Project:
    """Facts with metrics, which all refer to one dimension."""
    project = Project(folder)
    project.entity(0)
    for i in range(1, facts + 1):
        project.entity(i, owner=0)
        project.metrics(i, metrics_each)
    return project.finish()

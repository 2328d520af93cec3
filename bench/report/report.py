"""Writes docs/benchmarks.md and its chart from bench/results."""

import argparse
import statistics
from pathlib import Path

from chart import chart, times
from results import BENCH, Row, Run, load, record

DOCS = BENCH.parent / "docs"

OPENING = """# Benchmarks

`scripts/bench.sh` reruns every benchmark and writes this page; `scripts/bench.sh NAME` reruns one.

Each figure is measured beside its peer in one run, on one thread unless its row says otherwise. A ratio is voxway's
figure divided by the peer's, so below 1 is better. p50 and p99 are percentiles over single queries or frames, and
peak memory is that of the whole process. The real meshes and maps are other people's work and not part of the
project: the benchmarks read them from `../shared/data`, and without them keep their last results.
"""


def figure(value: float | None) -> str:
    if value is None:
        return ""
    return f"{value:,.0f}" if value >= 100 or value == int(value) else f"{value:#.3g}"


def percentiles(p50: float | None, p99: float | None) -> str:
    return "" if p50 is None else f"{figure(p50)} / {figure(p99)}"


def cells(row: Row) -> dict[str, str]:
    return {
        "Case": row.case,
        "Unit": row.unit,
        "voxway": figure(row.ours),
        "Peer": figure(row.peer),
        "Ratio": "" if row.ratio is None else f"**{times(row.ratio)}**",
        "Against": row.peer_name or "",
        "p50 / p99": percentiles(row.p50, row.p99),
        "Peer's p50 / p99": percentiles(row.peer_p50, row.peer_p99),
        "Peak MB": figure(row.peak_mb),
        "Note": row.note or "",
    }


def table(rows: list[dict[str, str]]) -> str:
    """Leaves out the columns that are empty."""
    columns = [name for name in rows[0] if any(row[name] for row in rows)]
    lines = [columns, ["---"] * len(columns), *([row[name] for name in columns] for row in rows)]
    return "".join("| " + " | ".join(cell.replace("|", "\\|") for cell in line) + " |\n" for line in lines)


def mean_ratio(rows: list[Row]) -> float | None:
    """The geometric mean, where the rows are one measurement on several inputs."""
    ratios = [row.ratio for row in rows if row.ratio]
    alike = len({(row.unit, row.peer_name) for row in rows}) == 1
    return statistics.geometric_mean(ratios) if alike and len(ratios) == len(rows) > 3 else None


def group_means(rows: list[Row]) -> list[tuple[str, float]]:
    """Each is labelled like "the 4 buildings"."""
    groups = {row.group: [other for other in rows if other.group == row.group] for row in rows if row.group}
    return [(f"the {len(members)} {name}", mean) for name, members in groups.items() if (mean := mean_ratio(members))]


def charted(rows: list[Row]) -> list[tuple[str, float]]:
    if mean := mean_ratio(rows):
        means = [(str(len(rows)), mean), *group_means(rows)]
        return [(f"geometric mean of {label}, against {rows[0].peer_name}", value) for label, value in means]
    return [(f"{row.case}, against {row.peer_name}", row.ratio) for row in rows if row.ratio]


def section(suite: str, rows: list[Row]) -> str:
    lines = [cells(row) for row in rows]
    shared = []
    for name, wording in ("Against", "Against {}."), ("Note", "{}"):
        if len(rows) > 1 and len({line[name] for line in lines}) == 1 and lines[0][name]:
            shared.append(wording.format(lines[0][name]))
            lines = [{**line, name: ""} for line in lines]
    if mean := mean_ratio(rows):
        shared.append(f"Geometric mean of the ratios: **{times(mean)}**.")
        shared += [f"Of {label} alone: **{times(value)}**." for label, value in group_means(rows)]
    return "\n\n".join(filter(None, [f"### {suite}", " ".join(shared), table(lines)]))


def page(runs: list[Run]) -> str:
    machines = {run.machine: [other.name for other in runs if other.machine == run.machine] for run in runs}
    parts = [OPENING, *(f"Hardware for {', '.join(f'`{name}`' for name in names)}: {machine}.\n" for machine, names in machines.items())]
    parts.append("![Ratios to the peers](benchmarks.svg)\n")
    for run in runs:
        parts.append(f"## `{run.name}`\n\n{run.method}\n")
        parts += [section(suite, rows) for suite, rows in run.suites.items()]
    return "\n".join(parts)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--record", nargs=2, metavar=("NAME", "FILE"), help="first keep what a benchmark printed")
    if new := parser.parse_args().record:
        record(new[0], Path(new[1]))
    runs = load()
    groups: dict[str, list[tuple[str, float]]] = {}
    for suite, rows in (entry for run in runs for entry in run.suites.items()):
        if bars := charted(rows):
            groups.setdefault(suite, []).extend(bars)
    (DOCS / "benchmarks.svg").write_text(chart(groups))
    (DOCS / "benchmarks.md").write_text(page(runs))


if __name__ == "__main__":
    main()

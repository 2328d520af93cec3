"""The last results of each benchmark, kept in bench/results so that one can be rerun without the others."""

import json
import os
import platform
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

BENCH = Path(__file__).resolve().parent.parent
RESULTS = BENCH / "results"


@dataclass
class Row:
    """One measurement. Lower is better for `ours` and `peer`."""

    suite: str
    case: str
    unit: str
    ours: float
    peer: float | None = None
    peer_name: str | None = None
    p50: float | None = None
    p99: float | None = None
    peer_p50: float | None = None
    peer_p99: float | None = None
    peak_mb: float | None = None
    note: str | None = None
    group: str | None = None

    @property
    def ratio(self) -> float | None:
        return self.ours / self.peer if self.peer else None


@dataclass
class Run:
    name: str
    machine: str
    method: str
    rows: list[Row]

    @property
    def suites(self) -> dict[str, list[Row]]:
        by_suite: dict[str, list[Row]] = {}
        for row in self.rows:
            by_suite.setdefault(row.suite, []).append(row)
        return by_suite


def this_machine() -> str:
    model = re.search(r"^model name\s*: (.*)", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    gigabytes = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") / 2**30
    compiler = subprocess.check_output(["g++", "-dumpfullversion"], text=True).strip()
    return (
        f"{model[1] if model else platform.machine()}, {len(os.sched_getaffinity(0))} cores, {gigabytes:.0f} GiB, "
        f"{platform.freedesktop_os_release()['PRETTY_NAME']}, g++ {compiler}"
    )


def method_of(source: Path) -> str:
    """The first paragraph of the comment that opens a benchmark."""
    paragraph = re.match(r"(?:#!.*\n)?((?:(?://|#) \S.*\n)*)", source.read_text())
    return " ".join(line.lstrip("/# ") for line in paragraph[1].splitlines()) if paragraph else ""


def record(name: str, output: Path) -> None:
    """A benchmark that printed nothing, for want of the real files, keeps its last results."""
    lines = output.read_text().splitlines()
    if not [Row(**json.loads(line)) for line in lines]:
        return
    RESULTS.mkdir(exist_ok=True)
    (RESULTS / f"{name}.jsonl").write_text("\n".join([json.dumps({"machine": this_machine()}), *lines]) + "\n")


def load() -> list[Run]:
    runs = []
    for source in sorted([*BENCH.glob("*.cpp"), *BENCH.glob("*.sh")]):
        path = RESULTS / f"{source.stem}.jsonl"
        if path.exists():
            head, *rows = map(json.loads, path.read_text().splitlines())
            runs.append(Run(source.stem, head["machine"], method_of(source), [Row(**row) for row in rows]))
    # Walking is what most readers come for.
    return sorted(runs, key=lambda run: run.name != "walk")

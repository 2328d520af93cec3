"""Runs clang-tidy on the given C++ files, with the compile commands of build/lint.

Much of clang-tidy's time goes into the headers of libraries, so the files that a unity build compiles as one are
checked as one, and so are all the tests. Their text is joined, not included, since some checks look only at the main
file.
"""

import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build/lint"


@dataclass
class Batch:
    files: list[Path]
    flags: list[str]  # Empty for a file that no target of the preset builds: clang-tidy borrows a neighbour's.


def with_tests_joined(units: list[Batch]) -> list[Batch]:
    """The test programs differ only in their definitions and include folders, so one batch can have them all."""
    tests = [unit for unit in units if unit.files[0].is_relative_to(ROOT / "tests")]
    joined = Batch([file for unit in tests for file in unit.files], [flag for unit in tests for flag in unit.flags])
    return [unit for unit in units if unit not in tests] + ([joined] if tests else [])


def batches(files: list[Path]) -> list[Batch]:
    """Each file is in one batch. The largest come first."""
    left = set(files)
    made = []
    for entry in json.loads((BUILD / "compile_commands.json").read_text()):
        unit = Path(entry["file"])
        names = re.findall(r'#include "(.*)"', unit.read_text()) if unit.parent.name == "Unity" else [unit]
        members = [file for name in names if (file := Path(name).resolve()) in left]
        left.difference_update(members)
        if members:
            command = shlex.split(entry["command"])
            made.append(Batch(members, command[1 : command.index("-o")]))
    made = with_tests_joined(made) + [Batch([file], []) for file in sorted(left)]
    return sorted(made, key=lambda batch: -sum(file.stat().st_size for file in batch.files))


def tidy(*arguments: str | Path) -> str:
    """Returns the findings."""
    # Templates that nothing instantiates are left unparsed, which saves a third of the time.
    options = ["--quiet", "--extra-arg=-fdelayed-template-parsing", "--extra-arg=-w"]
    done = subprocess.run(["clang-tidy-19", *options, *arguments], capture_output=True, text=True, check=False)
    return f"{done.stdout}{done.stderr}clang-tidy failed on {arguments[0]}" if done.returncode else ""


def text_to_join(number: int, file: Path) -> str:
    """A file of tests is private throughout, so a namespace of its own keeps its names from those of other folders."""
    text = file.read_text()
    return text.replace("\nnamespace {", f"\nnamespace file_{number} {{") if file.stem.endswith("_test") else text


def tidy_joined(batch: Batch, joined: Path) -> str:
    texts = {file: text_to_join(number, file) for number, file in enumerate(batch.files)}
    joined.write_text("".join(texts.values()))
    places = [f"{file}:{line + 1}" for file, text in texts.items() for line in range(text.count("\n"))]
    findings = tidy(joined, "--", *batch.flags, *{f"-iquote{file.parent}" for file in batch.files})
    return re.sub(rf"{re.escape(str(joined))}:(\d+)", lambda found: places[int(found[1]) - 1], findings)


def passes(number: int, batch: Batch) -> bool:
    if len(batch.files) > 1:
        findings = tidy_joined(batch, BUILD / f"joined_{number}.cpp")
    else:
        findings = tidy(batch.files[0], *(["--", *batch.flags] if batch.flags else ["-p", str(BUILD)]))
    if findings:
        print(findings, flush=True)
    return not findings


if __name__ == "__main__":
    work = batches([Path(name).resolve() for name in sys.argv[1:]])
    with ThreadPoolExecutor(int(os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL", len(os.sched_getaffinity(0))))) as pool:
        clean = all(list(pool.map(passes, range(len(work)), work)))
    print(f"clang-tidy: {len(sys.argv) - 1} files in {len(work)} batches, {'clean' if clean else 'with findings'}")
    sys.exit(0 if clean else 1)

"""Runs clang-tidy on the given C++ files, with the compile commands of build/lint.

Much of clang-tidy's time goes into the headers of libraries, so the files that a unity build compiles as one are
checked as one. Their text is joined, not included, since some checks look only at the main file.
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

BUILD = Path(__file__).resolve().parent.parent / "build/lint"


@dataclass
class Batch:
    files: list[Path]
    flags: list[str]  # Empty for a file that no target of the preset builds: clang-tidy borrows a neighbour's.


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
    made += [Batch([file], []) for file in sorted(left)]
    return sorted(made, key=lambda batch: -sum(file.stat().st_size for file in batch.files))


def tidy(*arguments: str | Path) -> str:
    """Returns the findings."""
    # Templates that nothing instantiates are left unparsed, which saves a third of the time.
    options = ["--quiet", "--extra-arg=-fdelayed-template-parsing", "--extra-arg=-w"]
    done = subprocess.run(["clang-tidy-19", *options, *arguments], capture_output=True, text=True)
    return f"{done.stdout}{done.stderr}clang-tidy failed on {arguments[0]}" if done.returncode else ""


def tidy_joined(batch: Batch, joined: Path) -> str:
    texts = {file: file.read_text() for file in batch.files}
    joined.write_text("".join(texts.values()))
    places = [f"{file}:{line + 1}" for file, text in texts.items() for line in range(text.count("\n"))]
    findings = tidy(joined, "--", *batch.flags, f"-iquote{batch.files[0].parent}")
    return re.sub(rf"{re.escape(str(joined))}:(\d+)", lambda found: places[int(found[1]) - 1], findings)


def passes(number: int, batch: Batch) -> bool:
    if len(batch.files) > 1:
        findings = tidy_joined(batch, BUILD / f"joined_{number}.cpp")
    else:
        findings = tidy(batch.files[0], *(["--", *batch.flags] if batch.flags else ["-p", BUILD]))
    if findings:
        print(findings, flush=True)
    return not findings


if __name__ == "__main__":
    work = batches([Path(name).resolve() for name in sys.argv[1:]])
    with ThreadPoolExecutor(int(os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL", len(os.sched_getaffinity(0))))) as pool:
        clean = all(list(pool.map(passes, range(len(work)), work)))
    print(f"clang-tidy: {len(sys.argv) - 1} files in {len(work)} batches, {'clean' if clean else 'with findings'}")
    sys.exit(0 if clean else 1)

"""Runs clang-tidy on the given C++ files, with the compile commands of build/lint.

Nearly all of clang-tidy's time goes into the headers of libraries, so files of one top folder are joined and checked
as one. If that finds anything, they are checked one by one, which decides the outcome and gives true line numbers.
"""

import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build/lint"
MOST_JOINED = 12
DECLARED = re.compile(
    r"^(?!namespace)(?:(?:struct|class|enum class|using) (\w+)|[\w\[][^(={\n]*[ *&](\w+) ?[(={\[])", re.MULTILINE
)
FLAG = re.compile(r"(?<= )(?:-[ID]|-std=|-isystem )\S+")


@dataclass
class Batch:
    folder: str | None
    files: list[Path] = field(default_factory=list)
    names: set[str] = field(default_factory=set)
    flags: list[str] = field(default_factory=list)


def batches(files: list[Path]) -> list[Batch]:
    """A file is not joined to one that declares the same name, nor at all if it defines macros."""
    entries = json.loads((BUILD / "compile_commands.json").read_text())
    commands = {Path(entry["file"]).resolve(): entry["command"] for entry in entries}
    made: list[Batch] = []
    for file in files:
        text = file.read_text()
        folder = file.relative_to(ROOT).parts[0] if file in commands and "\n#define" not in text else None
        names = {kind or other for kind, other in DECLARED.findall(text)}
        fits = (b for b in made if folder and b.folder == folder and len(b.files) < MOST_JOINED and not b.names & names)
        batch = next(fits, None) or Batch(folder)
        if not batch.files:
            made.append(batch)
        batch.files.append(file)
        batch.names |= names
        batch.flags += [f"-iquote{file.parent}", *shlex.split(" ".join(FLAG.findall(commands.get(file, ""))))]
    return sorted(made, key=lambda batch: -len(batch.files))


def tidy(*arguments: str | Path) -> subprocess.CompletedProcess[str]:
    # Templates that nothing instantiates are left unparsed, which saves a third of the time.
    options = ["--quiet", "--extra-arg=-fdelayed-template-parsing", "--extra-arg=-w"]
    return subprocess.run(["clang-tidy-19", *options, *arguments], capture_output=True, text=True)


def passes_joined(number: int, batch: Batch) -> bool:
    if len(batch.files) == 1:
        return False
    joined = BUILD / f"joined_{number}.cpp"
    joined.write_text("".join(file.read_text() for file in batch.files))
    return tidy(joined, "--", *batch.flags).returncode == 0


def passes(number: int, batch: Batch) -> bool:
    if passes_joined(number, batch):
        return True
    failures = [done for file in batch.files if (done := tidy("-p", BUILD, file)).returncode != 0]
    for done in failures:
        print(done.stdout + done.stderr, flush=True)
    if len(batch.files) > 1 and not failures:
        print(f"Slow: the files of {BUILD}/joined_{number}.cpp pass only when apart.", flush=True)
    return not failures


if __name__ == "__main__":
    work = batches([Path(name).resolve() for name in sys.argv[1:]])
    with ThreadPoolExecutor(int(os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL", len(os.sched_getaffinity(0))))) as pool:
        clean = all(list(pool.map(passes, range(len(work)), work)))
    print(f"clang-tidy: {len(sys.argv) - 1} files in {len(work)} batches, {'clean' if clean else 'with findings'}")
    sys.exit(0 if clean else 1)

"""Runs each sh, cpp, js and python block of README.md and docs/*.md.

A page runs in an empty folder that holds the office.vxw and office.glb of `voxway sample`. Its sh blocks go first,
then its cpp blocks, its js blocks (in Node) and its python blocks. A block of code sees the variables of those before it on the
page, unless it has a main() of its own. Comments on the lines just above a block change what is done with it:

    <!-- not run: REASON -->    It opts out.
    <!-- file: NAME -->         It is saved under this name before anything runs. Any language.
    <!-- given: CODE -->        This code, which the reader does not see, comes before it.
    <!-- status: 1 -->          Its shell commands may exit with this status as well as 0.
"""

import os
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / "build/release"
PAGES = [page for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))] if page.exists()]
LANGUAGES = {"bash": "sh", "shell": "sh", "c++": "cpp", "javascript": "js"}
BLOCK = re.compile(r"((?:^<!--(?:(?!-->).)*-->\n+)*)^```(\S*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


@dataclass
class Block:
    language: str
    line: int
    code: str
    notes: dict


def blocks(page, language=None):
    """With a language, the blocks of it that are to be run."""
    text = page.read_text()
    for match in BLOCK.finditer(text):
        notes = dict(re.findall(r"<!-- (not run|file|given|status):\s*(.*?)\s*-->", match[1], re.DOTALL))
        block = Block(LANGUAGES.get(match[2], match[2]), text.count("\n", 0, match.start(3)) + 1, match[3], notes)
        if language is None or (block.language == language and not notes.keys() & {"not run", "file"}):
            yield block


def cpp_program():
    """Its argument names the page to run."""
    includes, functions, calls = {"#include <string_view>": None}, [], []
    for number, page in enumerate(PAGES):
        programs, statements = [], []
        for block in blocks(page, "cpp"):
            code = f'{block.notes.get("given", "")}\n#line {block.line} "{page}"\n{block.code}'
            includes |= dict.fromkeys(re.findall(r"^#include.*", code, re.MULTILINE))
            code = re.sub(r"^#include.*", "", code, flags=re.MULTILINE)
            if "int main()" in code:
                programs.append(f"example_{number}_{block.line}")
                body, _, rest = code.replace("int main()", "int run()").rpartition("}")
                functions.append(f"namespace {programs[-1]} {{\n{body}return 0; }}{rest}}}")
            else:
                statements.append("{\n" + code)
        run_programs = "".join(f"if ({name}::run() != 0) return 1;\n" for name in programs)
        functions.append(f"int page_{number}() {{\n{run_programs}{''.join(statements)}{'}' * len(statements)}\nreturn 0; }}")
        calls.append(f'if (std::string_view(words[1]) == "{page.name}") return page_{number}();')
    return "\n".join([*includes, *functions, "int main(int, char** words) {", *calls, "return 2; }\n"])


def js_program(page):
    def dynamic(match):
        names = match[1].removeprefix("* as ").replace(" as ", ": ")
        is_default = not match[1].startswith(("{", "*"))
        return f"const {f'{{ default: {names} }}' if is_default else names} = await import({match[2]})"

    parts = [f"{{\n{block.notes.get('given', '')}\n{{\n{block.code}" for block in blocks(page, "js")]
    return re.sub(r"\bimport\s+([^;()]+?)\s+from\s+(['\"].*?['\"])", dynamic, "".join(parts)) + "}}" * len(parts)


def prepare(folder, page):
    subprocess.run([BUILD / "voxway", "sample", "-o", "office.vxw", "-o", "office.glb"], cwd=folder, check=True)
    (folder / "run.sh").write_text(f'#!/bin/sh\n[ $# = 0 ] && exec "{ROOT}/run.sh"\nexec voxway "$@"\n')
    (folder / "run.sh").chmod(0o755)
    (folder / "node_modules").mkdir()
    (folder / "node_modules/voxway").symlink_to(ROOT)
    (folder / "node_modules/three").symlink_to(ROOT / "node_modules/three")
    for block in blocks(page):
        if "file" in block.notes:
            (folder / block.notes["file"]).write_text(block.code)


def commands(folder, page):
    for block in blocks(page, "sh"):
        stop = f"trap 's=$?; [ $s = {block.notes.get('status', 0)} ] || exit $s' ERR"
        script = f"{stop}\n{block.notes.get('given', '')}\n{block.code}\nexit 0"
        yield f"{page.name}:{block.line}", ["bash", "-o", "pipefail", "-c", script]
    if any(blocks(page, "cpp")):
        yield f"{page.name}, C++", [BUILD / "tests/docs/docs_examples", page.name]
    if any(blocks(page, "js")):
        (folder / "examples.mjs").write_text(js_program(page))
        yield f"{page.name}, JavaScript", ["node", "examples.mjs"]
    if program := "".join(block.code for block in blocks(page, "python")):
        yield f"{page.name}, Python", [sys.executable, "-B", "-c", program]


def run_page(page):
    environment = {**os.environ, "PATH": f"{BUILD}:{os.environ['PATH']}"}
    passed = []
    with tempfile.TemporaryDirectory() as name:
        prepare(Path(name), page)
        for label, command in commands(Path(name), page):
            done = subprocess.run(["timeout", "60", *command], cwd=name, env=environment, stdin=subprocess.DEVNULL,
                                  stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace",
                                  check=False)
            passed.append(done.returncode == 0)
            print(f"ok      {label}" if passed[-1] else f"FAILED  {label}: status {done.returncode}\n{done.stdout[-2000:]}")
    return passed


if __name__ == "__main__":
    if sys.argv[1:2] == ["--write-cpp"]:
        Path(sys.argv[2]).write_text(cpp_program())
    else:
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            results = [passed for page in pool.map(run_page, PAGES) for passed in page]
        print(f"docs: {sum(results)} passed, {results.count(False)} failed")
        sys.exit(0 if results and all(results) else 1)

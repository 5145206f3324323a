"""Run the formatters and linters.

usage: lint.py [--format] [FILE ...]     (default: every file that git knows or would add)
"""

import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PASSED = Path(os.environ["LOGITUDE_ENV"]) / "var" / "clang-tidy-passed"
TYPED_FOLDERS = ("python/logitude/", "scripts/", "bench/", "examples/")

# Each folder of src/ may include only itself and those before it.
# The command reaches the engine only through its public headers.
LAYERS = [
    "base", "numeric", "data", "formula", "pass", "design", "family", "fit", "estimates",
    "margins", "analysis", "remote", "saved", "report", "api", "io", "render",
]  # fmt: skip


def project_files() -> list[str]:
    command = ["git", "ls-files", "--cached", "--others", "--exclude-standard"]
    names = subprocess.check_output(command, text=True).splitlines()
    return [name for name in names if Path(name).exists()]


def run(command: list[str], files: list[str]) -> bool:
    return not files or subprocess.run([*command, *files]).returncode == 0


def may_include(file: Path, folder: str) -> bool:
    if folder not in LAYERS or file.parts[0] in ("tests", "bench"):
        return True
    if file.parts[0] == "cli":
        return folder in ("base", "render")
    if file.parts[0] == "python":
        return folder in ("base", "data", "remote", "report")
    return file.parts[0] == "src" and LAYERS.index(folder) <= LAYERS.index(file.parts[1])


def includes_are_in_order(files: list[str]) -> bool:
    faults = [
        f"{file}: may not include {folder}/"
        for file in map(Path, files)
        for folder in re.findall(r'#include "(\w+)/', file.read_text())
        if not may_include(file, folder)
    ]
    for fault in faults:
        print(fault)
    return not faults


def type_names_are_unique() -> bool:
    """Two headers that define one name link without complaint, and then share their members."""
    definition = re.compile(r"^(?:struct|class|enum class|using) (\w+)(?: final)? [{:=]", re.M)
    homes: dict[str, Path] = {}
    unique = True
    for header in sorted([*Path("include").rglob("*.hpp"), *Path("src").rglob("*.hpp")]):
        for name in definition.findall(header.read_text()):
            if homes.setdefault(name, header) != header:
                print(f"{header}: {name} is also defined in {homes[name]}")
                unique = False
    return unique


def system_includes(compiler: str) -> list[str]:
    """The compiler's own C++ and C library folders, which clang-tidy cannot guess."""
    probe = subprocess.run([compiler, "-xc++", "-E", "-v", os.devnull], capture_output=True)
    folders = re.findall(r"^ (/\S+)$", probe.stderr.decode(), re.MULTILINE)
    return [f"-isystem{f}" for f in folders if "c++" in f or "sysroot" in f]


def fingerprint(compiler: str, flags: list[str], source: str) -> str:
    """A digest of all that decides clang-tidy's verdict on one source file."""
    headers = subprocess.check_output([compiler, *flags, "-MM", source], text=True)
    digest = hashlib.sha256(" ".join(flags).replace(str(ROOT), "").encode())
    for name in [".clang-tidy", *headers.replace("\\\n", " ").split()[1:]]:
        digest.update(Path(name).read_bytes())
    return digest.hexdigest()


def tidy(entry: dict[str, str]) -> bool:
    compiler, *words = shlex.split(entry["command"])
    flags = [w for w in words[: words.index("-o")] if not w.startswith("-fvect")]
    stamp = PASSED / fingerprint(compiler, flags, entry["file"])
    if stamp.exists():
        return True
    command = ["clang-tidy", "--quiet", entry["file"], "--", *flags, *system_includes(compiler)]
    result = subprocess.run(command, capture_output=True, text=True)
    if result.returncode:
        print(result.stdout or result.stderr, flush=True)
        return False
    stamp.touch()
    return True


def clang_tidy(files: list[str]) -> bool:
    subprocess.run(["ninja", "--quiet", "-C", "build/release", "build.ninja"], check=True)
    database = json.loads(Path("build/release/compile_commands.json").read_text())
    wanted = {str(ROOT / file) for file in files}
    entries = {entry["file"]: entry for entry in database if entry["file"] in wanted}
    PASSED.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(int(os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL", 1))) as pool:
        return all(list(pool.map(tidy, entries.values())))


def main() -> int:
    os.chdir(ROOT)
    files = [word for word in sys.argv[1:] if word != "--format"] or project_files()
    cpp = [file for file in files if file.endswith((".cpp", ".hpp"))]
    python = [file for file in files if file.endswith((".py", ".pyi"))]
    if "--format" in sys.argv:
        results = [
            run(["clang-format", "-i"], cpp),
            run(["ruff", "check", "--quiet", "--fix-only"], python),
            run(["ruff", "format", "--quiet"], python),
        ]
    else:
        results = [
            run(["clang-format", "--dry-run", "--Werror"], cpp),
            includes_are_in_order(cpp),
            type_names_are_unique(),
            run(["ruff", "format", "--quiet", "--check"], python),
            run(["ruff", "check", "--quiet"], python),
            run(["mypy"], [file for file in python if file.startswith(TYPED_FOLDERS)]),
            clang_tidy(cpp),
        ]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())

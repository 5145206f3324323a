"""Makes installed programs independent of the conda environment that built them.

Every library that they need from it is copied into one folder, and they are told to look there.
The copies get names of their own. Under its usual name, our libcrypto, say, could be handed to
Python's ssl module or to a program that links logitude, and would look for certificates in an
environment that is gone.
"""

import argparse
import json
import os
import shutil
import subprocess
from pathlib import Path

# A process must have only one of each, and a later version serves all who need an earlier one.
RUNTIMES = ("libstdc++.so.6", "libgcc_s.so.1")


def private_name(library: str) -> str:
    return library if library in RUNTIMES else "liblogitude-" + library.removeprefix("lib")


class Bundle:
    def __init__(self, environment: Path, folder: Path) -> None:
        self.environment = environment
        self.folder = folder
        self.originals: dict[str, Path] = {}

    def run(self, tool: str, *words: str | Path) -> str:
        return subprocess.check_output([self.environment / "bin" / tool, *words], text=True)

    def strip(self, file: Path) -> None:
        self.run("x86_64-conda-linux-gnu-strip", "--strip-unneeded", file)

    def adopt(self, file: Path, search: list[str]) -> list[str]:
        """Points `file` at copies of the libraries that it needs, and returns their names."""
        needed = self.run("patchelf", "--print-needed", file).split()
        ours = [name for name in needed if (self.environment / "lib" / name).exists()]
        renames = []
        for name in ours:
            self.copy(name)
            renames += ["--replace-needed", name, private_name(name)]
        if renames:
            self.run("patchelf", *renames, file)
        # Unlike a RUNPATH, an RPATH is searched before the user's LD_LIBRARY_PATH.
        rpath = ":".join(f"$ORIGIN/{folder}" for folder in search)
        self.run("patchelf", "--force-rpath", "--set-rpath", rpath, file)
        return [private_name(name) for name in ours]

    def copy(self, name: str) -> None:
        if name in self.originals:
            return
        self.originals[name] = (self.environment / "lib" / name).resolve()
        copy = self.folder / private_name(name)
        copy.unlink(missing_ok=True)  # A running program may have it mapped.
        shutil.copyfile(self.originals[name], copy)
        if name in RUNTIMES:
            self.strip(copy)  # Nine tenths of them is debugging information.
        else:
            self.run("patchelf", "--set-soname", copy.name, copy)
        self.adopt(copy, ["."])

    def credits(self) -> str:
        copied = {str(path.relative_to(self.environment)) for path in self.originals.values()}
        lines = ["The libraries here come from these conda-forge packages, under these licences.\n"]
        for record in sorted(self.environment.glob("conda-meta/*.json")):
            package = json.loads(record.read_text())
            if copied.intersection(package["files"]):
                lines.append(f"{package['name']} {package['version']}: {package.get('license')}")
        lines.append("The figures' font, IBM Plex Sans: OFL-1.1")
        return "\n".join(lines) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("environment", type=Path)
    parser.add_argument("folder", type=Path, help="holds our modules, and takes the libraries")
    parser.add_argument("command", type=Path)
    parser.add_argument("--search", nargs="+", help="where the folder will be, from the command's")
    parser.add_argument("--extensions", type=Path, help="a folder of Python extension modules")
    given = parser.parse_args()

    bundle = Bundle(given.environment.resolve(), given.folder)
    modules = [*given.folder.glob("liblogitude_*.so")]
    if given.extensions:
        modules += given.extensions.glob("*.so")
    for module in modules:
        bundle.strip(module)
        bundle.adopt(module, [os.path.relpath(given.folder, module.parent)])
    bundle.strip(given.command)
    linked = bundle.adopt(given.command, given.search)
    (given.folder / "THIRD-PARTY.txt").write_text(bundle.credits())
    print(";".join(linked), end="")


if __name__ == "__main__":
    main()

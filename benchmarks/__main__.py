"""Print the benchmarks as Markdown. With no name, all that measure time and memory."""

import os
import platform
import subprocess
import sys
from importlib.metadata import version

import click

TIMINGS = (
    "startup",
    "interactions",
    "stepping",
    "features",
    "sampling",
    "tables",
    "gaps",
    "sweep",
    "scale",
    "inference",
    "article",
)
SLOW = (
    "recovery",
    "estimation",
    "trust",
    "rows",
    "free_recovery",
    "free_trust",
    "classroom",
    "crowding",
)
LIBRARIES = ("numpy", "streamlit", "pandas", "scipy", "pgmpy", "pyagrum")


@click.command(help=f"{__doc__} These are slow, and run only by name: {', '.join(SLOW)}.")
@click.argument("names", nargs=-1, type=click.Choice([*TIMINGS, *SLOW]))
def main(names: tuple[str, ...]) -> None:
    libraries = ", ".join(f"{name} {version(name)}" for name in LIBRARIES)
    machine = f"{platform.system()} on {platform.machine()}, {os.cpu_count()} cores"
    print(f"{machine}; Python {platform.python_version()}, {libraries}.", flush=True)
    # Each has a process of its own, so that none finds another's caches or adds to its memory.
    failed = [
        name
        for name in names or TIMINGS
        if subprocess.run([sys.executable, "-m", f"benchmarks.{name}"]).returncode
    ]
    if failed:
        raise click.ClickException(f"These did not finish: {', '.join(failed)}.")


if __name__ == "__main__":
    main()

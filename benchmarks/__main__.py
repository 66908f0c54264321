"""Runs the benchmarks, one after another. For one's own options: python -m benchmarks.NAME --help"""

import argparse
import subprocess
import sys

NAMES = ("load", "hogs", "tournament", "ranking", "bank", "strategy")


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of {', '.join(NAMES)}; all by default")
    names = parser.parse_args().names or NAMES
    if unknown := set(names) - set(NAMES):
        parser.error(f"there is no benchmark {', '.join(sorted(unknown))}; choose from {', '.join(NAMES)}")
    failed = []
    for name in names:
        print(f"\n## {name}\n", flush=True)
        if subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=False).returncode:
            failed.append(name)
    print(f"\nMissed a target or failed: {', '.join(failed)}" if failed else "\nEvery target was met.")
    return int(bool(failed))


if __name__ == "__main__":
    sys.exit(main())

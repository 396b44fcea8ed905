"""A throwaway PostgreSQL for a benchmark, and the CPU time that it has used."""

import os
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

PORT = 18492
URL = f"postgres://mehman@127.0.0.1:{PORT}/postgres"
SCRIPT = Path(__file__).resolve().parent.parent / ".ci/postgres"


@contextmanager
def postgres() -> Iterator[int]:
    """Yields the server's process id."""
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["bash", SCRIPT, "start", folder, str(PORT)], check=True)
        try:
            yield int(Path(folder, "data/postmaster.pid").read_text().split()[0])
        finally:
            subprocess.run(["bash", SCRIPT, "stop", folder, str(PORT)], check=True)


def cpu_seconds(process: int) -> float:
    """The time that a process and its children have used, whether they still run or not."""
    try:
        fields = Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()
        children = Path(f"/proc/{process}/task/{process}/children").read_text().split()
    except FileNotFoundError:
        return 0
    # These fields are utime, stime, cutime and cstime in proc(5).
    ticks = sum(map(int, fields[11:15]))
    return ticks / os.sysconf("SC_CLK_TCK") + sum(cpu_seconds(int(child)) for child in children)

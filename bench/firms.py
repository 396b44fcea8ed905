#!/usr/bin/env python3
"""Times the web app's list of firms. Every site is a closed port on loopback, so each check ends at once."""

import argparse
import json
import os
import re
import statistics
import subprocess
import tempfile
import time
import urllib.request
from email.message import Message
from pathlib import Path

BINARY = Path(os.environ.get("MEHMAN", "target/release/mehman")).resolve()
PORT = 18491
VIEWS = ["", "?sort=worst", "?sort=name&page=300", "?q=7010001234", "?q=%D0%B5%D0%BB%D0%BA%D0%B0", "?show=watched"]
OPENER = urllib.request.build_opener(urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor())


def sheet(firms: int) -> bytes:
    """A list in which every fifth firm has no site."""
    def row(number: int) -> str:
        site = f"http://127.7.{number // 250}.{number % 250 + 1}:1" if number % 5 else ""
        return f"{['Ёлка', 'Окна', 'Шины'][number % 3]} {number};{site};+7 701 {number:07};Алматы, Абая {number};Перезвонить"

    return "\n".join(["Фирма;Сайт;Телефон;Адрес;Заметка", *map(row, range(firms))]).encode()


def timed(path: str, token: str, body: bytes | None = None) -> tuple[float, Message]:
    request = urllib.request.Request(f"http://127.0.0.1:{PORT}{path}", body, {"Authorization": f"Bearer {token}"})
    start = time.perf_counter()
    with OPENER.open(request, timeout=600) as answer:
        answer.read()
    return time.perf_counter() - start, answer.headers


def measure(token: str, firms: int, checks: int) -> None:
    timed("/sign-in", token, f"token={token}".encode())
    print(f"upload: {timed('/api/sites', token, sheet(firms))[0]:.2f} s")
    while int(timed("/api/sites?q=no-such-firm", token)[1]["X-Waiting-Count"]) > firms * 4 // 5 - checks:
        time.sleep(5)
    for view in VIEWS:
        print(f"page /{view}: {statistics.median(timed('/' + view, token)[0] for _ in range(7)) * 1000:.0f} ms")
    for path in ("/api/sites", "/api/sites.xlsx", "/api/sites.csv"):
        print(f"{path}: {timed(path, token)[0]:.2f} s")
    print(f"the same upload again: {timed('/api/sites', token, sheet(firms))[0]:.2f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--firms", type=int, default=20_000)
    parser.add_argument("--checks", type=int, default=4000, help="how many sites are checked; the rest wait")
    parser.add_argument("--db", help="an empty PostgreSQL database")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "mehman.toml").write_text(f"allow_private = true\npause = 0\n[serve]\norders_per_day = {options.checks}\nopen_orders = 100\n")
        command = [str(BINARY), "--db", options.db or "mehman.db"]
        token = json.loads(subprocess.check_output([*command, "account", "add", "agency", "--json"], cwd=folder))["token"]
        jobs = [["serve", "--listen", f"127.0.0.1:{PORT}"], *([["worker", "--concurrency", "100"]] if options.db else [])]
        processes = [subprocess.Popen(command + words, cwd=folder, stderr=subprocess.DEVNULL) for words in jobs]
        try:
            time.sleep(5)
            measure(token, options.firms, options.checks)
            print("peak memory:", re.findall(r"VmHWM:\s*(.*)", Path(f"/proc/{processes[0].pid}/status").read_text())[0])
        finally:
            for process in processes:
                process.terminate()
                process.wait()


if __name__ == "__main__":
    main()

#!/usr/bin/env python3
"""Crawls invented shops, and prints pace, CPU and memory."""

import argparse
import asyncio
import os
import resource
import signal
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import nullcontext, suppress
from json import loads
from pathlib import Path

import postgres
from shops import (
    ANSWER_SECONDS,
    DEAD_ADDRESS,
    PORT,
    Log,
    Nameserver,
    Shops,
    addresses_of,
    make_certificate,
    small_page,
)

# robots.txt, the home page and the sitemap.
OTHER_REQUESTS = 3


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Words after -- go to the crawling command.")
    parser.add_argument("options", nargs="*")
    parser.add_argument("--pages", type=Path, metavar="FOLDER", help="serve its .html files, in place of pages of 1 KB")
    parser.add_argument("--shops", type=int, default=2000)
    parser.add_argument("--products", type=int, default=16, help="pages of each shop")
    parser.add_argument("--soak", type=float, metavar="MINUTES", help="mix in dead names and shared servers, and stop then")
    parser.add_argument("--pause", type=float, default=3, metavar="SECONDS")
    parser.add_argument("--crawls", type=int, default=1, help="how often to crawl the same, unchanged shops")
    parser.add_argument("--postgres", action="store_true", help="crawl with a worker, on a PostgreSQL of its own")
    parser.add_argument("--binary", type=Path, default=os.environ.get("MEHMAN", "target/release/mehman"))
    return parser.parse_args()


async def watch(process: asyncio.subprocess.Process, log: Log, minutes: float) -> None:
    """Prints a line each minute, and stops the crawl when its time is up."""
    start, earlier_requests = time.monotonic(), 0
    while (elapsed := (time.monotonic() - start) / 60) < minutes:
        await asyncio.sleep(60 * min(1, minutes - elapsed))
        resident_pages = int(Path(f"/proc/{process.pid}/statm").read_text().split()[1])
        mebibytes, rate = resident_pages * resource.getpagesize() >> 20, (log.requests - earlier_requests) // 60
        print(f"minute {elapsed + 1:.0f}: {mebibytes} MiB, {rate} requests a second", flush=True)
        earlier_requests = log.requests
    process.send_signal(signal.SIGINT)


async def peak_mebibytes(process: asyncio.subprocess.Process) -> int:
    """Waits for the process to end. `getrusage` would count the memory that the child shared with this server at its start."""
    peak = 0
    while process.returncode is None:
        with suppress(OSError, IndexError):
            peak = int(Path(f"/proc/{process.pid}/status").read_text().split("VmHWM:")[1].split()[0]) >> 10
        await asyncio.sleep(0.5)
    return peak


def pages_to_serve(args: argparse.Namespace) -> list[bytes]:
    if args.pages is None:
        return [small_page(number) for number in range(args.products)]
    pages = [file.read_bytes() for file in sorted(args.pages.glob("*.html"))]
    return pages or sys.exit(f"{args.pages} has no .html file")


def children_cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def output_of(command: list[str], folder: Path) -> bytes:
    """Runs a short command. It blocks the servers, so it must not be called during a crawl."""
    return subprocess.run(command, cwd=folder, check=True, capture_output=True).stdout


async def crawl(args: argparse.Namespace, folder: Path, log: Log, mehman: list[str], database: int | None) -> None:
    """Crawls once and prints the figures. `database` is the process id of PostgreSQL."""
    command = ["catalog", "--list", "shops.txt"]
    if database:
        output_of([*mehman, *command, "--enqueue"], folder)
        command = ["worker", "--until-empty"]
    earlier_seconds, earlier_database_seconds = children_cpu_seconds(), postgres.cpu_seconds(database) if database else 0
    with (folder / "log").open("w") as log_file:
        process = await asyncio.create_subprocess_exec(*mehman, *command, *args.options, cwd=folder, stdout=log_file, stderr=log_file)
    watchers = [asyncio.create_task(watch(process, log, args.soak))] if args.soak else []
    peak = await peak_mebibytes(process)
    for watcher in watchers:
        watcher.cancel()
    if not log.requests:
        sys.exit(f"no request came: {(folder / 'log').read_text()}")

    milliseconds = 1000 * (children_cpu_seconds() - earlier_seconds) / log.requests
    print(f"{log.requests} requests, {log.product_pages} for product pages; the least pause was {log.least_pause:.3f} s")
    print(f"{milliseconds:.2f} ms of CPU a request, {peak} MiB at most")
    if database:
        milliseconds = 1000 * (postgres.cpu_seconds(database) - earlier_database_seconds) / log.requests
        print(f"{milliseconds:.2f} ms of the database's CPU a request")
    seconds = max(log.last_end.values()) - log.first_start
    print(f"{log.requests / seconds:.0f} requests a second")
    if args.soak is None:
        ceiling = (args.products + OTHER_REQUESTS) * (args.pause + ANSWER_SECONDS) - args.pause
        print(f"{ceiling / seconds:.0%} of the polite ceiling")
    rows = output_of([*mehman, "export", "shops"], folder).splitlines()
    outcomes = Counter(loads(row)["outcome"] for row in rows)
    print(", ".join(f"{count} {outcome or 'unfinished'}" for outcome, count in outcomes.most_common()), flush=True)


async def serve_and_crawl(args: argparse.Namespace, folder: Path, database: int | None) -> None:
    addresses, shops = addresses_of(args.shops, is_mixed=args.soak is not None), Shops(pages_to_serve(args), args.products)
    (folder / "shops.txt").write_text("".join(f"https://{name}:{PORT}\n" for name in addresses))
    live = [address for address in set(addresses.values()) if address and address != DEAD_ADDRESS]
    nameserver = Nameserver(addresses)
    await asyncio.get_running_loop().create_datagram_endpoint(lambda: nameserver, sock=nameserver.socket)
    server = await asyncio.start_server(shops.converse, live, PORT, ssl=make_certificate(folder))

    mehman = [str(args.binary.resolve()), "--allow-private", "--ca-file", "ca.pem", "--db", postgres.URL if database else "mehman.db"]
    mehman += ["--pause", str(args.pause), "--nameserver", f"127.0.0.1:{nameserver.socket.getsockname()[1]}"]
    for _ in range(args.crawls):
        shops.log = Log()
        await crawl(args, folder, shops.log, mehman, database)
    server.close()


def main() -> None:
    args, most_files = arguments(), resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    with tempfile.TemporaryDirectory() as folder, postgres.postgres() if args.postgres else nullcontext() as database:
        asyncio.run(serve_and_crawl(args, Path(folder), database))


if __name__ == "__main__":
    main()

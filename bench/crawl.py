#!/usr/bin/env python3
"""Crawls invented shops that serve the .html files of a folder, and prints pace, CPU and memory."""

import argparse
import asyncio
import os
import resource
import signal
import sys
import tempfile
import time
from collections import Counter
from json import loads
from pathlib import Path

from shops import (
    ANSWER_SECONDS,
    DEAD_ADDRESS,
    PORT,
    Log,
    Nameserver,
    Shops,
    addresses_of,
    make_certificate,
)

PAUSE_SECONDS = 3
# robots.txt, the home page and the sitemap.
OTHER_REQUESTS = 3


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Words after -- go to `mehman catalog`.")
    parser.add_argument("folder", type=Path)
    parser.add_argument("options", nargs="*")
    parser.add_argument("--shops", type=int, default=2000)
    parser.add_argument("--products", type=int, default=16, help="pages of each shop")
    parser.add_argument("--soak", type=float, metavar="MINUTES", help="mix in dead names and shared servers, and stop then")
    parser.add_argument("--binary", type=Path, default=os.environ.get("MEHMAN", "target/release/mehman"))
    return parser.parse_intermixed_args()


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


async def crawl(args: argparse.Namespace, folder: Path) -> Log:
    pages = [file.read_bytes() for file in sorted(args.folder.glob("*.html"))]
    if not pages:
        sys.exit(f"{args.folder} has no .html file")
    addresses, shops = addresses_of(args.shops, is_mixed=args.soak is not None), Shops(pages, args.products)
    (folder / "shops.txt").write_text("".join(f"https://{name}:{PORT}\n" for name in addresses))
    live = [address for address in set(addresses.values()) if address and address != DEAD_ADDRESS]
    nameserver = Nameserver(addresses)
    await asyncio.get_running_loop().create_datagram_endpoint(lambda: nameserver, sock=nameserver.socket)
    server = await asyncio.start_server(shops.converse, live, PORT, ssl=make_certificate(folder))

    command = ["catalog", "--list", "shops.txt", "--json", "--allow-private", "--ca-file", "ca.pem", *args.options]
    command += ["--nameserver", f"127.0.0.1:{nameserver.socket.getsockname()[1]}"]
    with (folder / "results").open("w") as results:
        process = await asyncio.create_subprocess_exec(args.binary.resolve(), *command, cwd=folder, stdout=results)
    watchers = [asyncio.create_task(watch(process, shops.log, args.soak))] if args.soak else []
    await process.wait()
    for watcher in watchers:
        watcher.cancel()
    server.close()
    return shops.log


def main() -> None:
    args, most_files = arguments(), resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    with tempfile.TemporaryDirectory() as name:
        log = asyncio.run(crawl(args, Path(name)))
        outcomes = Counter(loads(line)["outcome"] for line in (Path(name) / "results").read_text().splitlines())
    if not log.requests:
        sys.exit("no request came")
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    print(", ".join(f"{count} {outcome}" for outcome, count in outcomes.most_common()))
    print(f"{log.requests} requests, {log.product_pages} for product pages; the least pause was {log.least_pause:.3f} s")
    print(f"{1000 * (usage.ru_utime + usage.ru_stime) / log.requests:.2f} ms of CPU a request, {usage.ru_maxrss >> 10} MiB at most")
    if args.soak is None:
        ceiling = (args.products + OTHER_REQUESTS) * (PAUSE_SECONDS + ANSWER_SECONDS) - PAUSE_SECONDS
        print(f"{ceiling / (max(log.last_end.values()) - log.first_start):.0%} of the polite ceiling")


if __name__ == "__main__":
    main()

"""Invented shops on loopback, with a DNS server for their names. They answer over TLS, with gzip, in a second."""

import asyncio
import gzip
import ipaddress
import json
import socket
import ssl
import subprocess
import time
import zlib
from dataclasses import dataclass, field
from pathlib import Path

ZONE = "bench.test"
PORT = 18490
# The first byte comes after half of this, and the last after all of it.
ANSWER_SECONDS = 1.0
SHARED_SERVERS = 100
FIRST_ADDRESS = ipaddress.IPv4Address("127.9.0.1")
# Nothing listens here.
DEAD_ADDRESS = "127.8.0.1"


@dataclass
class Log:
    """What the shops have seen."""

    requests: int = 0
    product_pages: int = 0
    first_start: float = float("inf")
    least_pause: float = float("inf")
    last_end: dict[str, float] = field(default_factory=dict)


def addresses_of(count: int, is_mixed: bool) -> dict[str, str | None]:
    """Each name's address. In a mixed list a fifth are dead, and two fifths share a few servers."""
    def address(number: int) -> str | None:
        match number % 10 if is_mixed else None:
            case 0:
                return None
            case 1:
                return DEAD_ADDRESS
            case 2 | 3 | 4 | 5:
                return str(FIRST_ADDRESS + number // 10 % SHARED_SERVERS)
        return str(FIRST_ADDRESS + SHARED_SERVERS + number)

    return {f"shop{number}.{ZONE}": address(number) for number in range(count)}


def make_certificate(folder: Path) -> ssl.SSLContext:
    """Leaves the authority in `folder` as ca.pem."""
    request = ["openssl", "req", "-x509", "-nodes", "-days", "2", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256"]
    authority = ["-subj", "/CN=Bench", "-keyout", "ca.key", "-out", "ca.pem"]
    site = ["-subj", "/CN=Shops", "-keyout", "shops.key", "-out", "shops.pem", "-CA", "ca.pem", "-CAkey", "ca.key"]
    extensions = ["-addext", f"subjectAltName=DNS:*.{ZONE}", "-addext", "basicConstraints=CA:FALSE"]
    for options in (authority, site + extensions):
        subprocess.run(request + options, cwd=folder, check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(folder / "shops.pem", folder / "shops.key")
    return context


class Nameserver(asyncio.DatagramProtocol):
    def __init__(self, addresses: dict[str, str | None]) -> None:
        self.addresses = addresses
        self.socket = socket.socket(type=socket.SOCK_DGRAM)
        self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4 << 20)
        self.socket.bind(("127.0.0.1", 0))

    def datagram_received(self, query: bytes, client: tuple[str, int]) -> None:
        labels, end = [], 12
        while length := query[end]:
            labels.append(query[end + 1 : end + 1 + length].decode().lower())
            end += 1 + length
        address, wants_ipv4 = self.addresses.get(".".join(labels)), query[end + 1 : end + 3] == b"\0\1"
        # A pointer to the question's name, type A, class IN, an hour to live, and four bytes.
        record = bytes.fromhex("c00c 0001 0001 00000e10 0004") + socket.inet_aton(address) if address and wants_ipv4 else b""
        response_code = 0 if address else 3
        header = query[:2] + bytes([0x81, 0x80 | response_code, 0, 1, 0, bool(record), 0, 0, 0, 0])
        self.socket.sendto(header + query[12 : end + 5] + record, client)


def small_page(number: int) -> bytes:
    product = {"@type": "Product", "name": f"Kettle {number}", "sku": f"K-{number}"}
    markup = json.dumps({**product, "offers": {"@type": "Offer", "price": 1000 * (number + 1), "priceCurrency": "IRR"}})
    links = '<a href="/">Home</a>' * 20
    return f'{links}<h1>Kettle {number}</h1><script type="application/ld+json">{markup}</script>'.encode()


class Shops:
    def __init__(self, pages: list[bytes], products: int) -> None:
        self.pages = [gzip.compress(page, 6) for page in pages]
        self.products = products
        self.log = Log()

    def body(self, origin: str, path: str) -> tuple[str, bytes]:
        """The media type and the compressed body."""
        if path.startswith("/product/"):
            self.log.product_pages += 1
            place = zlib.crc32(origin.encode()) + int(path.removeprefix("/product/"))
            return "text/html; charset=utf-8", self.pages[place % len(self.pages)]
        if path == "/robots.txt":
            return "text/plain", gzip.compress(f"Sitemap: {origin}/sitemap.xml".encode())
        if path == "/sitemap.xml":
            entries = "".join(f"<url><loc>{origin}/product/{number}</loc></url>" for number in range(self.products))
            return "application/xml", gzip.compress(f"<urlset>{entries}</urlset>".encode())
        return "text/html", gzip.compress(b"<title>A shop</title>")

    async def answer(self, request: str, writer: asyncio.StreamWriter) -> None:
        host, start = request.partition("Host: ")[2].split()[0], time.monotonic()
        self.log.requests += 1
        self.log.first_start = min(self.log.first_start, start)
        self.log.least_pause = min(self.log.least_pause, start - self.log.last_end.get(host, float("-inf")))
        # A request that came now would overlap this one.
        self.log.last_end[host] = start + ANSWER_SECONDS
        media_type, body = self.body(f"https://{host}", request.split()[1])
        head = f"HTTP/1.1 200 OK\r\nContent-Type: {media_type}\r\nContent-Encoding: gzip\r\nContent-Length: {len(body)}\r\n\r\n"
        for part in (head.encode() + body[: len(body) // 2], body[len(body) // 2 :]):
            await asyncio.sleep(ANSWER_SECONDS / 2)
            self.log.last_end[host] = time.monotonic()
            writer.write(part)

    async def converse(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        try:
            while True:
                await self.answer((await reader.readuntil(b"\r\n\r\n")).decode(), writer)
        except (asyncio.IncompleteReadError, OSError):
            writer.close()

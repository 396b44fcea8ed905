"""An SMTP server on loopback that wants TLS and a password. It prints its port, and then each message as JSON."""

import asyncio
import email
import email.policy
import json
import ssl
import sys
from typing import Any

from aiosmtpd.smtp import SMTP, AuthResult


class Handler:
    async def handle_RCPT(self, _server: Any, _session: Any, envelope: Any, address: str, _options: Any) -> str:
        if address.startswith("nobody@"):
            return "550 No such mailbox"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, _server: Any, _session: Any, envelope: Any) -> str:
        message = email.message_from_bytes(envelope.content, policy=email.policy.default)
        print(json.dumps({"to": envelope.rcpt_tos, "subject": message["subject"], "text": message.get_content()}), flush=True)
        return "250 OK"


def authenticate(_server: Any, _session: Any, _envelope: Any, _mechanism: str, login: Any) -> Any:
    return AuthResult(success=(login.login, login.password) == (b"mehman", b"MAIL-SECRET"), handled=False)


async def serve(security: str, certificate: str) -> None:
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    tls.load_cert_chain(certificate)
    is_upgraded = security == "starttls"
    upgrade = {"tls_context": tls, "require_starttls": True} if is_upgraded else {"auth_require_tls": False}
    server = await asyncio.get_running_loop().create_server(
        lambda: SMTP(Handler(), hostname="mail.test", authenticator=authenticate, auth_required=True, **upgrade),
        "127.0.0.1",
        0,
        ssl=None if is_upgraded else tls,
    )
    print(server.sockets[0].getsockname()[1], flush=True)
    await server.serve_forever()


asyncio.run(serve(*sys.argv[1:]))

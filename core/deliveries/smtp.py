"""The mail server that the environment names, and handing one message to it."""

import re
import smtplib
import ssl
from contextlib import closing, suppress
from dataclasses import dataclass, field
from email.errors import HeaderParseError
from email.headerregistry import Address
from email.message import EmailMessage
from email.utils import parseaddr
from typing import Literal
from urllib.parse import unquote, urlsplit

from core.deliveries.failures import DeliveryError
from core.text import printable

SECONDS = 15
"""For each step of the exchange."""
_PORTS = {"smtp": 587, "smtps": 465}


@dataclass(frozen=True)
class MailServer:
    host: str
    port: int
    tls: Literal["implicit", "starttls", "off"]
    user: str
    password: str = field(repr=False)


def read_server(url: str) -> MailServer:
    try:
        parts = urlsplit(url.strip())
        port = parts.port or _PORTS[parts.scheme]
        options = {"", "tls=off"} if parts.scheme == "smtp" else {""}
        extra = parts.path.strip("/") or parts.fragment or parts.query not in options
        if extra or not parts.hostname or parts.scheme not in _PORTS:
            raise ValueError
    except (KeyError, ValueError):
        raise ValueError(
            "Write SIGNALBOX_SMTP_URL as smtp://user:password@host:587 or smtps://…, with "
            "any / ? # or % in the password percent-encoded"
        ) from None
    return MailServer(
        parts.hostname,
        port,
        "implicit" if parts.scheme == "smtps" else "off" if parts.query else "starttls",
        unquote(parts.username or ""),
        unquote(parts.password or ""),
    )


def read_sender(typed: str) -> Address:
    name, address = parseaddr(typed)
    with suppress(ValueError, HeaderParseError):
        if typed.isprintable() and re.fullmatch(r"[!-~]+@[\w.-]+", address, re.ASCII):
            return Address(name, addr_spec=address)
    raise ValueError("Set SIGNALBOX_SMTP_FROM, as in help@example.com or Acme <help@example.com>")


def _connect(server: MailServer, trusted: ssl.SSLContext) -> smtplib.SMTP:
    if server.tls == "implicit":
        return smtplib.SMTP_SSL(server.host, server.port, timeout=SECONDS, context=trusted)
    return smtplib.SMTP(server.host, server.port, timeout=SECONDS)


def _exchange(server: MailServer, message: EmailMessage) -> None:
    trusted = ssl.create_default_context()
    with closing(_connect(server, trusted)) as smtp:
        smtp.ehlo_or_helo_if_needed()
        if server.tls == "starttls" and smtp.has_extn("starttls"):
            smtp.starttls(context=trusted)
        elif server.tls == "starttls" and server.user:
            raise DeliveryError("The mail server offers no STARTTLS, so the password was not sent.")
        if not (server.user + server.password).isascii():
            raise DeliveryError("Python's smtplib needs a user name and password in ASCII.")
        if server.user:
            smtp.login(server.user, server.password)
        smtp.send_message(message)
        # The message is accepted. Failing now would send it twice.
        with suppress(OSError):
            smtp.quit()


def _refusal(code: int, said: bytes | str, *, final: bool) -> DeliveryError:
    words = said.decode(errors="replace") if isinstance(said, bytes) else said
    shown = printable(words[:200])
    return DeliveryError(f"The mail server answered {code}: {shown}", final=final and code >= 500)


def hand_over(server: MailServer, message: EmailMessage) -> None:
    """A refusal of this recipient or message is final. What an admin can put right is not."""
    try:
        _exchange(server, message)
    except smtplib.SMTPRecipientsRefused as error:
        code, said = next(iter(error.recipients.values()))
        # A missing sign-in or a denied relay is told only now, and is no fault of the address.
        ours = code == 530 or said.startswith(b"5.7.")
        raise _refusal(code, said, final=not ours) from None
    except smtplib.SMTPAuthenticationError:
        raise DeliveryError("The mail server refused the user name or password.") from None
    except smtplib.SMTPResponseException as error:
        final = isinstance(error, smtplib.SMTPDataError)
        raise _refusal(error.smtp_code, error.smtp_error, final=final) from None
    except smtplib.SMTPNotSupportedError as error:
        raise DeliveryError(f"The mail server cannot take this. {error}") from None
    except ssl.SSLCertVerificationError as error:
        raise DeliveryError(
            f"The mail server's certificate is not trusted: {error.verify_message}"
        ) from None
    except OSError as error:
        raise DeliveryError(
            f"The mail server could not be reached ({type(error).__name__})."
        ) from None

"""A real SMTP server on loopback."""

from contextlib import contextmanager
from email import message_from_bytes, policy

from aiosmtpd.controller import Controller

from bench.postgres import free_port


class Mailbox:
    def __init__(self, replies):
        self.replies, self.messages, self.recipients = list(replies), [], []
        self.port = free_port()

    async def handle_DATA(self, server, session, envelope):
        self.messages.append(message_from_bytes(envelope.content, policy=policy.default))
        self.recipients += envelope.rcpt_tos
        return self.replies.pop(0) if self.replies else "250 OK"


@contextmanager
def mailbox(*replies, **options):
    """Answers the first messages with `replies`, and accepts the rest."""
    box = Mailbox(replies)
    server = Controller(box, "127.0.0.1", box.port, server_hostname="localhost", **options)
    server.start()
    try:
        yield box
    finally:
        server.stop()

"""Meta's side of WhatsApp: a customer's phone, and the Graph API on loopback."""

import hashlib
import hmac
import itertools
import json

from core import clock
from core.deliveries import courier
from core.whatsapp.incoming import receive
from graphs.routing.chat import catch_up
from tests.endpoint import answers

NUMBER, TOKEN, SECRET = "1055", "EAAG-t0ken", "app-s3cret"
PHONE = "628123456789"
REF = f"{PHONE}@whatsapp"
_ids = itertools.count()


def accepts(request):
    answers(200, json.dumps({"messages": [{"id": f"wamid.out{next(_ids)}"}]}))(request)


def refuses(status, code):
    return answers(status, json.dumps({"error": {"code": code, "message": f"Bad {TOKEN}"}}))


def message(text=None, kind="text", **more):
    return {
        "from": PHONE,
        "id": f"wamid.in{next(_ids)}",
        "timestamp": str(int(clock.now().timestamp())),
        "type": kind,
        kind: {"body": text} if kind == "text" else text or {},
    } | more


def tap(sent, place=0):
    button = sent["interactive"]["action"]["buttons"][place]["reply"]
    return message({"type": "button_reply", "button_reply": button}, "interactive")


def status(sent, name, code=None, wamid="wamid.out"):
    errors = {"errors": [{"code": code, "title": "Failed"}]} if code else {}
    ours = sent["biz_opaque_callback_data"]
    return {"id": wamid, "status": name, "biz_opaque_callback_data": ours} | errors


def delivery(*messages, statuses=(), number=NUMBER):
    value = {
        "messaging_product": "whatsapp",
        "metadata": {"display_phone_number": "62811000", "phone_number_id": number},
        "contacts": [{"profile": {"name": "Budi"}, "wa_id": PHONE}],
        "messages": list(messages),
        "statuses": list(statuses),
    }
    entry = {"id": "1", "changes": [{"field": "messages", "value": value}]}
    return json.dumps({"object": "whatsapp_business_account", "entry": [entry]}).encode()


def sign(body, secret=SECRET):
    return "sha256=" + hmac.new(secret.encode(), body, hashlib.sha256).hexdigest()


def flush(desk):
    for lane in courier.due_lanes(desk.services):
        courier.clear_lane(desk.services, lane)


def deliver(desk, *messages, **more):
    """As the route and the worker do it, but waiting for both."""
    body = delivery(*messages, **more)
    for conversation_id in receive(desk.services, body, sign(body)):
        catch_up(desk, conversation_id)
    flush(desk)


def sent(graph):
    return [json.loads(body) for _, _, body in graph.requests if body]


def texts(graph):
    return [
        one["text"]["body"] if "text" in one else one["interactive"]["body"]["text"]
        for one in sent(graph)
    ]

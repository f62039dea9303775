"""Interrupt values, as outside apps send them."""

ALL = ["approve", "edit", "respond", "reject"]
ARGS = {
    "order": "00417",
    "amount": 20.0,
    "items": 2,
    "ledger_id": 2**70 + 1,
    "notify": True,
    "coupon": None,
    "note": "  Dear Ana,\r\n\r\n\tsorry.  \r\n",
    "tags": ["damaged", 1, 1.0],
    "address": {"zip": "01234", "floor": 3},
}


def inbox_request(args=ARGS, description="Damaged", **config):
    flags = dict.fromkeys(["allow_accept", "allow_edit", "allow_respond", "allow_ignore"], True)
    return {
        "action_request": {"action": "refund", "args": args},
        "config": flags | config,
        "description": description,
    }


def batch(*calls, allowed=ALL, schema=None):
    """Each call is (name, args)."""
    return {
        "action_requests": [{"name": name, "args": args} for name, args in calls],
        "review_configs": [
            {"action_name": name, "allowed_decisions": allowed, "args_schema": schema}
            for name, _ in calls
        ],
    }


def per_call(args=ARGS):
    return {"type": "tool_approval", "tool_call_id": "call_1", "name": "refund", "args": args}

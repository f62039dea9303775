"""A LangGraph agent that asks a person in Signalbox before it refunds an order.

SIGNALBOX_KEY=sbx_… python examples/refund_agent.py http://127.0.0.1:8501 acme
"""

import os
import sys
from typing import Any, TypedDict
from uuid import uuid4

import httpx2
from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, StateGraph
from langgraph.types import Command, Interrupt, interrupt


class State(TypedDict, total=False):
    refund: dict[str, Any]
    result: str


def refund(state: State) -> State:
    request = {
        "action_request": {"action": "refund", "args": state["refund"]},
        "config": dict.fromkeys(
            ["allow_accept", "allow_edit", "allow_respond", "allow_ignore"], True
        ),
        "description": "The customer says that the parcel arrived **damaged**.",
    }
    [answer] = interrupt([request])
    if answer["type"] in {"accept", "edit"}:
        args = answer["args"]["args"]
        return {"result": f"Refunded {args['amount']:.2f} for order {args['order']}."}
    return {"result": f"No refund. {answer['args'] or ''}"}


def ask_a_person(signalbox: httpx2.Client, pause: Interrupt, thread_id: str) -> Any:
    body = {"id": pause.id, "value": pause.value, "thread_id": thread_id, "app": "Refund agent"}
    review = signalbox.post("/interrupts", json=body).raise_for_status().json()
    print(f"Waiting for review {review['id']}", flush=True)
    while review["status"] == "pending":
        polled = signalbox.get(f"/interrupts/{review['id']}", params={"wait": 30})
        review = polled.raise_for_status().json()
    if review["status"] != "decided":
        sys.exit(f"No decision: the review is {review['status']}.")
    return review["resume"]


def main(url: str, client: str) -> None:
    signalbox = httpx2.Client(
        base_url=f"{url}/api/v1/clients/{client}",
        headers={"Authorization": f"Bearer {os.environ['SIGNALBOX_KEY']}"},
        timeout=40,
    )
    agent = StateGraph(State).add_node(refund).add_edge(START, "refund").compile(InMemorySaver())
    thread_id = str(uuid4())
    config: RunnableConfig = {"configurable": {"thread_id": thread_id}}
    state = agent.invoke({"refund": {"order": "00417", "amount": 49.9}}, config)
    while pauses := state.get("__interrupt__"):
        state = agent.invoke(Command(resume=ask_a_person(signalbox, pauses[0], thread_id)), config)
    print(state["result"])


if __name__ == "__main__":
    main(*sys.argv[1:])

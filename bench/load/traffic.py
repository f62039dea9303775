"""Latency under a steady load with a slow model, and the most turns a second without one."""

import random
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from itertools import count
from statistics import median, quantiles

import httpx2
import psutil

from bench.load.model import slow_model
from bench.servers import Server, Stage
from bench.turn import MESSAGES, Figures, floor_of
from core.accounts.access import SYSTEM
from core.clients.templates import create_client
from core.ids import new_id
from graphs.desk import Desk

CONVERSATIONS = 200
_SENDERS = 8


def say(http: httpx2.Client, number: int, conversations: int, slug: str = "bench") -> bool:
    """Whether it was answered in full. A conversation that repeats itself would go to a person."""
    nth, conversation = divmod(number, conversations)
    body = {
        "conversation_id": f"{nth // len(MESSAGES)}-{conversation}",
        "text": MESSAGES[(nth + conversation) % len(MESSAGES)],
    }
    try:
        response = http.post(f"/clients/{slug}/messages", json=body)
    except httpx2.TransportError:
        return False
    turn = response.json() if response.status_code == 200 else {}
    return bool(turn.get("citations")) and not turn.get("degraded")


def _warm_up(http: httpx2.Client) -> None:
    """One conversation, since a process's first follow-up loads something too."""
    conversation = new_id()
    for text in MESSAGES:
        http.post("/clients/bench/messages", json={"conversation_id": conversation, "text": text})


def latency(stage: Stage, seconds: float, processes: int, rate: float) -> Figures:
    """Arrivals are random and wait for nobody. Each is timed from when it was due."""
    create_client(stage.services, SYSTEM, "bench", "saas")
    with ExitStack() as stack:
        url, model_times = stack.enter_context(slow_model())
        env, apis = {"SIGNALBOX_MODEL": "slow", "OPENAI_BASE_URL": url}, []
        if processes > 1:
            stack.enter_context(Server(stage, "worker", env))
        for part in ["api"] * processes if processes > 1 else ["all"]:
            server = stack.enter_context(Server(stage, part, env))
            apis.append(stack.enter_context(server.client()))
            _warm_up(apis[-1])
        pool = stack.enter_context(ThreadPoolExecutor(CONVERSATIONS))
        model_times.clear()

        def timed(number: int, due: float) -> tuple[bool, float]:
            return say(apis[number % processes], number, CONVERSATIONS), time.perf_counter() - due

        chance, due, sent = random.Random(1), time.perf_counter(), []
        for number in range(int(seconds * rate)):
            due += chance.expovariate(rate)
            time.sleep(max(0, due - time.perf_counter()))
            sent.append(pool.submit(timed, number, due))
        answered, times = zip(*(one.result() for one in sent), strict=True)
    p95 = quantiles(times, n=20)[-1]
    return {
        "messages": len(times),
        "errors": answered.count(False),
        "model_calls": len(model_times),
        "model_ms": median(model_times) * 1000,
        "p50_ms": median(times) * 1000,
        "p95_ms": p95 * 1000,
        "p95_over_model": p95 / median(model_times),
    }


def throughput(stage: Stage, seconds: float) -> Figures:
    """Over HTTP, with the background work that turns cause. The floor runs in one thread."""
    create_client(stage.services, SYSTEM, "bench", "saas")
    with ExitStack() as stack:
        server = stack.enter_context(Server(stage))
        http = stack.enter_context(server.client())
        _warm_up(http)
        process, numbers = psutil.Process(server.process.pid), count()
        before, began = sum(process.cpu_times()[:2]), time.perf_counter()

        def keep_sending(_: int) -> list[bool]:
            done = []
            while time.perf_counter() - began < seconds:
                done.append(say(http, next(numbers), CONVERSATIONS))
            return done

        with ThreadPoolExecutor(_SENDERS) as pool:
            answered = [one for done in pool.map(keep_sending, range(_SENDERS)) for one in done]
        rate = len(answered) / (time.perf_counter() - began)
        spent = sum(process.cpu_times()[:2]) - before

    with closing(Desk(stage.services.settings)) as desk:
        floor, began, rounds = floor_of(desk, checkpointed=False), time.perf_counter(), 300
        for number in range(rounds):
            floor(number, MESSAGES[number % len(MESSAGES)])
        floor_rate = rounds / (time.perf_counter() - began)
    return {
        "errors": answered.count(False),
        "turns_a_second": rate,
        "floor_a_second": floor_rate,
        "turns_over_floor": rate / floor_rate,
        "server_cpu_ms_a_turn": spent / len(answered) * 1000,
    }

"""The README's screenshots, of the demo."""

from playwright.sync_api import Browser

from bench.console.pages import demo_console, settle
from bench.console.stage import window
from bench.servers import ROOT
from core import clock
from core.accounts.access import Actor, Role
from core.config import drafts
from core.experiments.simulated import with_effect
from core.reviews.inbox import list_reviews

_CLIENT = "demo-saas"


def take(browser: Browser) -> None:
    with demo_console() as (desk, url, cookie):
        services, admin = desk.services, Actor("admin", Role.ADMIN)
        waiting = list_reviews(services, admin, "pending", slug=_CLIENT)
        review = next((one for one in waiting if one.cause == "no_answer"), waiting[0])
        drafts.stage(services, admin, _CLIENT, changes={("interest", "threshold"): 2})
        key = with_effect(clock.now()).key
        views = {
            "inbox": (f"inbox?review={review.id}", "Approve"),
            "trace": (f"traces?trace={review.trace_id}", "action_router"),
            "what-if": (f"config?client={_CLIENT}&tab=Review", "Replayed"),
            "experiment": (f"experiments?client={_CLIENT}&experiment={key}", "Primary metric"),
        }
        page = window(browser, url, cookie)
        for name, (path, text) in views.items():
            page.goto(f"/{path}")
            page.get_by_text(text).first.wait_for(state="attached")
            settle(page)
            if name == "what-if":
                page.get_by_role("heading", name="What if").evaluate("e => e.scrollIntoView()")
            page.wait_for_timeout(1000)
            page.screenshot(path=ROOT / "docs/images" / f"{name}.png")

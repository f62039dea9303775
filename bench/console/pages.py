"""Every page at 1280×720 in light and dark: what axe finds, and whether anything sticks out."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import Browser, Page

from bench.console.stage import serving, sign_up, wait_until_idle, window
from bench.scratch import scratch_desk
from core.accounts.access import Role
from graphs.demo import load_demo
from graphs.desk import Desk

SCHEMES: tuple[Literal["light", "dark"], ...] = ("light", "dark")
# Streamlit's and Plotly's own markup is not ours to mend.
_OURS = '[data-testid="stHtml"], [data-testid="stBidiComponentRegular"]'
_OVERFLOWS = """() => { const main = document.querySelector('.stMain');
  return main.scrollWidth > main.clientWidth + 1; }"""


@contextmanager
def demo_console() -> Iterator[tuple[Desk, str, str]]:
    """The demo's desk, the URL and an admin's cookie."""
    with scratch_desk() as desk:
        load_demo(desk)
        with serving(desk.services.home) as url:
            yield desk, url, sign_up(desk.services, "admin", Role.ADMIN)


def settle(page: Page) -> None:
    for _ in range(2):
        page.wait_for_timeout(400)
        wait_until_idle(page)


def faults(page: Page) -> list[str]:
    found = ["it shows an exception"] * page.locator('[data-testid="stException"]').count()
    if page.evaluate(_OVERFLOWS):
        found.append("it scrolls sideways")
    for rule in Axe().run(page, _OURS).response["violations"]:
        if rule["impact"] in {"serious", "critical"}:
            found.append(f"{rule['id']} in {rule['nodes'][0]['html'][:160]}")
    return found


def measure(browser: Browser, shots: Path | None = None) -> None:
    with demo_console() as (_, url, cookie):
        for scheme in SCHEMES:
            page = window(browser, url, cookie, scheme)
            page.goto("/inbox")
            links = page.locator('[data-testid="stSidebarNavLink"]')
            links.first.wait_for()
            faulty, total = 0, links.count()
            for place in range(total):
                name = str(links.nth(place).get_attribute("href")).rpartition("/")[2]
                links.nth(place).click()
                settle(page)
                if shots:
                    page.screenshot(path=shots / f"{name}-{scheme}.png")
                if found := faults(page):
                    faulty += 1
                    print(f"  {name}, {scheme}: {'; '.join(found)}")
            print(f"{scheme}: {faulty} of {total} pages have a fault (target 0)")
            page.context.close()

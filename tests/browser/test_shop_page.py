"""A manager imports a menu, serves an order and cancels a booking."""

from contextlib import closing
from datetime import timedelta

from playwright.sync_api import expect

from core import clock
from core.accounts.access import SYSTEM
from core.commerce.editing import save_item
from core.services import Services
from core.settings import Settings
from tests.browser.console import PASSWORD
from tests.till import Buyer

NAME = "<b>Ana</b> ![](x.png) 5$-10$"


def test_import_serve_and_cancel(console, server):
    server.cli("person", "add", "mia", "--role", "manager", stdin=PASSWORD)
    mia = console(server).sign_in("mia", "shop?client=other&part=Products")
    page, dialog = mia.page, mia.page.get_by_role("dialog")
    mia.click("Import")
    menu = {"name": "menu.csv", "mimeType": "text/csv", "buffer": b"Nom;Prix\nTea;12,50\n"}
    dialog.locator("input[type=file]").set_input_files(menu)
    dialog.get_by_role("button", name="Import", exact=True).click()
    mia.sees("$12.50")

    page.get_by_text("Orders", exact=True).click()
    mia.sees("No open orders")
    tomorrow = clock.now().replace(hour=10, minute=0, second=0, microsecond=0) + timedelta(days=1)
    with closing(Services(Settings(home=server.home))) as services:
        save_item(services, SYSTEM, "other", "resource", None, {"name": "Court"})
        ana = Buyer(services, "c", NAME)
        ana.order(tea=2), ana.book("court", tomorrow)
    mia.sees(NAME)
    mia.click("Start preparing")
    mia.click("Mark ready")
    mia.sees("The customer is told")
    mia.click("Export")
    with page.expect_download() as download:
        mia.click("CSV")
    assert '"2 × Tea","25"' in download.value.path().read_text("utf-8-sig")
    page.keyboard.press("Escape")

    page.get_by_text("Calendar", exact=True).click()
    if tomorrow.weekday() == 0:
        mia.click("Later")
    page.locator(".sb-booked", has_text=NAME).click()
    dialog.get_by_text("Cancel it").click()
    mia.click("Cancel this booking")
    expect(page.locator(".sb-booked")).to_have_count(0)

    page.get_by_role("link", name="Playground", exact=True).click()
    mia.sees("they take stock and slots")

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser import chromium, server
from tests.browser.visit import Visit

expect.set_options(timeout=60_000)


@pytest.fixture(scope="session")
def base(site):
    with server.serve(site) as address:
        yield address


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield chromium.launch(playwright, bare=True)


@pytest.fixture
def new_visit(browser, base):
    """Opens tabs. A test fails if any of them logs an error or contacts another host."""
    visits = []

    def make(address=base, **options):
        options = {"viewport": {"width": 1280, "height": 800}, "reduced_motion": "reduce"} | options
        visits.append(Visit(browser.new_context(**options), address))
        return visits[-1]

    yield make
    for visit in visits:
        visit.context.close()
    assert [fault for visit in visits for fault in visit.faults] == []


@pytest.fixture
def visit(new_visit):
    return new_visit()

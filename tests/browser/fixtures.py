"""The browser, and tabs in it."""

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser import chromium, server
from tests.browser.visit import CLIPBOARD, LongVisit, Visit

DESKTOP = {"viewport": {"width": 1280, "height": 800}, "reduced_motion": "reduce"}

expect.set_options(timeout=60_000)


@pytest.fixture(scope="session")
def base(site):
    with server.serve(site) as address:
        yield address


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="session")
def browser(playwright):
    return chromium.launch(playwright, bare=True)


@pytest.fixture(scope="session")
def long_visit(playwright, base):
    browser = chromium.launch(playwright, bare=True, optimising=True)
    return LongVisit(browser.new_context(**DESKTOP, **CLIPBOARD), base)


@pytest.fixture
def warm(long_visit):
    """A tab that many tests share, so that Python has already started. Each opens its page anew."""
    yield long_visit
    faults, long_visit.faults[:] = long_visit.faults[:], []
    assert faults == []


@pytest.fixture
def new_visit(browser, base):
    """Opens tabs. A test fails if any of them logs an error or contacts another host."""
    visits = []

    def make(address=base, **options):
        options = DESKTOP | options
        visits.append(Visit(browser.new_context(**options), address))
        return visits[-1]

    yield make
    for visit in visits:
        visit.context.close()
    assert [fault for visit in visits for fault in visit.faults] == []


@pytest.fixture
def visit(new_visit):
    return new_visit()


@pytest.fixture
def cold(new_visit):
    """A tab in which no Python ever starts."""
    return new_visit().with_no_python()

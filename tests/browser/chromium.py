"""Find a browser for the tests and benchmarks. Run as a script, it installs one if need be."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import Browser, Playwright

SHELL = "chromium-headless-shell"
NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")


def find() -> str | None:
    """The browser in CARTLAB_BROWSER, else one on the PATH, else None for Playwright's own."""
    if setting := os.environ.get("CARTLAB_BROWSER"):
        return shutil.which(setting) or sys.exit(f"CARTLAB_BROWSER is not a program: {setting}")
    return next(filter(None, map(shutil.which, NAMES)), None)


def launch(playwright: Playwright, *, bare: bool = False, optimising: bool = False) -> Browser:
    """`bare` has no browser around the page. It suits short visits, unless it is `optimising`."""
    shell = shutil.which(SHELL) if bare and "CARTLAB_BROWSER" not in os.environ else None
    flags = ["--disable-quic", *(["--js-flags=--liftoff-only"] if bare and not optimising else [])]
    return playwright.chromium.launch(executable_path=shell or find(), args=flags)


def install_from_debian(*packages: str) -> bool:
    """Whether that could be done: it takes root, on Debian."""
    release = Path("/etc/os-release")
    if not (release.exists() and "ID=debian" in release.read_text().split() and os.geteuid() == 0):
        return False
    subprocess.check_call(["apt-get", "update", "-qq"])
    subprocess.check_call(["apt-get", "install", "-y", "-qq", *packages])
    return True


if __name__ == "__main__" and not find() and not install_from_debian("chromium", SHELL):
    subprocess.check_call([sys.executable, "-m", "playwright", "install", "chromium"])

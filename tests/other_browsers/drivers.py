"""Firefox and WebKit by WebDriver. Run as a script, this installs whatever is missing."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver

from tests.browser.chromium import install_from_debian
from tests.conftest import ROOT

GECKODRIVER = ROOT / ".cache" / "geckodriver"
PACKAGES = {"firefox-esr": "firefox-esr", "WebKitWebDriver": "webkit2gtk-driver", "Xvfb": "xvfb"}


def geckodriver():
    return shutil.which("geckodriver") or shutil.which("geckodriver", path=GECKODRIVER / "bin")


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr")
    options.add_argument("-headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(geckodriver())) as driver:
        yield driver


@contextmanager
def webkit():
    """It has no headless mode, so it gets a screen of its own."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1400x1100x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            settings = os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}"}
            options = webdriver.WebKitGTKOptions()
            options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
            options.add_argument("--automation")
            service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"), env=settings)
            with webdriver.WebKitGTK(options, service) as driver:
                yield driver
        finally:
            screen.terminate()


if __name__ == "__main__":
    missing = [package for program, package in PACKAGES.items() if not shutil.which(program)]
    if missing and not install_from_debian(*missing):
        sys.exit(f"Install these packages first: {', '.join(missing)}")
    if not geckodriver():  # Debian has none
        if not shutil.which("micromamba"):
            sys.exit("Put geckodriver on the PATH, or micromamba to fetch it from conda-forge.")
        command = ["micromamba", "create", "-qy", "-p", GECKODRIVER, "-c", "conda-forge"]
        subprocess.check_call([*command, "geckodriver"])

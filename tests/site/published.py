"""All that links and progress can name. Run on a built site, this adds what is new to the list."""

import json
import re
import sys
from pathlib import Path

from cartlab.course.catalog import find_figure
from cartlab.figures import Choice

LIST = Path(__file__).with_name("published.txt")
FOR_DEVELOPERS = [
    f"/reference/{name}/"
    for name in ("architecture", "building", "engine", "performance", "writing")
]
"""These pages' sections may come and go."""
OPTION = r'<label class="cart-option"><input name="([^"]+)"(?:.*?)>(.*?)</label>'


def names_in(site):
    names = set()
    for file in site.rglob("index.html"):
        page = "/" + file.relative_to(site).as_posix().removesuffix("index.html")
        html = file.read_text("utf-8")
        anchors = re.findall(r'<(?:h[23]|cart-\w+)(?: [^>]*)? id="([^"]+)"', html)
        # Saved progress remembers an answer by its words.
        for question, words in re.findall(OPTION, html, re.DOTALL):
            names.add(f"{page}#{question} offers {' '.join(re.sub('<.*?>', '', words).split())}")
        if page not in FOR_DEVELOPERS:
            names |= {page, *(f"{page}#{anchor}" for anchor in anchors if "." not in anchor)}
    for entry in json.loads((site / "figures.json").read_text()):
        for control in find_figure(entry["id"]).controls:
            # A link leaves out the values that are the default, so those are part of its meaning.
            name = f"/{entry['page']}?{entry['id']}.{control.name}"
            values = control.options if isinstance(control, Choice) else [control.allowed]
            names |= {
                f"{name} is {json.dumps(control.default)}",
                *(f"{name} takes {v}" for v in values),
            }
    return names


if __name__ == "__main__":
    known = {*LIST.read_text("utf-8").splitlines(), *names_in(Path(sys.argv[1]))}
    LIST.write_text("".join(f"{name}\n" for name in sorted(known)), "utf-8")

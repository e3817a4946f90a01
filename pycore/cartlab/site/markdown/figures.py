"""The `figure` block, and the `step` blocks inside it."""

import json
from typing import Any
from xml.etree.ElementTree import Element

from cartlab.course.catalog import find_figure
from cartlab.figures.scene import encode
from cartlab.site.markdown.course import CourseBlockBase, add, as_given, as_list
from cartlab.site.markdown.listings import commands_of


class FigureBlock(CourseBlockBase):
    """`//// figure | id`: a caption, then any steps and tasks."""

    NAME = "figure"
    ARGUMENT = True
    OPTIONS = {"check": ([], as_list)}  # noqa: RUF012

    def on_create(self, parent: Element) -> Element:
        self.id: str = self.argument
        with self.course.blaming(f"figure {self.id}"):
            self.figure = find_figure(self.id)
            self.state = self.figure.state({})
            self.opening = self.course.scene(self.id, {})
            self.course.require(self.options["check"], self.opening.facts)
        self.prepared = {encode(self.state): {"state": self.state, "scene": self.opening}}
        self.solutions: dict[str, Any] = {}
        self.tracker["open"] = self
        story = add(parent, "div", kind="cart-story")
        self.course.facts[story] = self.opening.facts
        return story

    def on_end(self, block: Element) -> None:
        self.tracker["open"] = None
        cards = [child for child in block if "cart-card" in child.get("class", "")]
        caption = [child for child in block if child not in cards]
        if not caption:
            self.course.fail(f"figure {self.id} has no caption")
        block[:] = []
        self._add_figure(block, caption)
        if cards:
            block.set("class", "cart-story has-steps")
            steps = add(block, "cart-steps", **{"for": self.id})
            steps.extend(cards)
            pager = add(steps, "div", kind="cart-pager")
            add(pager, "span")
            for label, turn in (("Back", "-1"), ("Next", "1")):
                add(pager, "button", label, type="button", kind="cart-button", data_turn=turn)
        self.course.figures.append(
            {"id": self.id, "page": self.course.url, "tasks": self.solutions}
        )

    def _add_figure(self, story: Element, caption: list[Element]) -> None:
        element = add(
            story, "cart-figure", id=self.id, data_state="preview", data_build=self.course.build_id
        )
        source = self.figure.describe() | {
            "help": commands_of(self.figure),
            "prepared": list(self.prepared.values()),
        }
        # Material runs inline scripts, even JSON ones, so the scenes go in a template.
        add(element, "template", self.literal(encode(source)), data_search_exclude="")
        figure = add(element, "figure")
        add(figure, "div", kind="cart-stage")
        add(figure, "figcaption").extend(caption)
        add(element, "div", kind="cart-share")
        details = add(element, "details", kind="cart-as-text", open="", data_search_exclude="")
        add(details, "summary", "This figure as text")
        add(details, "pre", self.literal(self.opening.text), kind="cart-block", tabindex="0")


class StepBlock(CourseBlockBase):
    """`/// step | Title`: what to predict, a rule, then what the figure shows."""

    NAME = "step"
    ARGUMENT = True
    OPTIONS = {  # noqa: RUF012
        "set": ({}, as_given),
        "reset": (False, as_given),
        "check": ([], as_list),
        "button": ("Try it", str),
        "panel": (0, int),
    }

    def on_create(self, parent: Element) -> Element:
        owner: FigureBlock = self.inside("figure")
        with self.course.blaming(f"figure {owner.id}, step “{self.argument}”"):
            before: dict[str, Any] = {} if self.options["reset"] else owner.state
            owner.state = owner.figure.state(before | self.options["set"])
            scene = self.course.scene(owner.id, owner.state)
            if not self.options["check"]:
                raise ValueError("it needs a check of what it says about the figure")
            self.course.require(self.options["check"], scene.facts)
        owner.prepared[encode(owner.state)] = {"state": owner.state, "scene": scene}
        step = add(parent, "section", kind="cart-card cart-step", data_set=json.dumps(owner.state))
        step.set("data-title", self.argument)  # progress knows a step by its title
        if self.options["panel"]:
            step.set("data-panel", str(self.options["panel"]))
        self.course.facts[step] = scene.facts
        return step

    def on_end(self, block: Element) -> None:
        parts = list(block)
        rule = next((i for i, part in enumerate(parts) if part.tag == "hr"), len(parts))
        if not parts[rule + 1 :]:
            self.course.fail(f"step “{self.argument}” needs a prompt, a --- line and an outcome")
        block[:] = []
        add(block, "p", self.argument, kind="cart-step-title")
        add(block, "div", kind="cart-prompt").extend(parts[:rule])
        add(block, "button", self.options["button"], type="button", kind="cart-button cart-try")
        add(block, "div", kind="cart-outcome", aria_live="polite").extend(parts[rule + 1 :])

"""Bring the Vietnamese catalogue up to date with the source, and compile it.

Run it after changing a message, translate what it lists (in Qt Linguist, or by hand, removing
type="unfinished"), and run it again. Qt's own lupdate does not know `trn`, nor our one context.
"""

import ast
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

import PySide6

ROOT = Path(__file__).resolve().parents[1]
CATALOGUE = ROOT / "resources" / "translations" / "vi.ts"
CONTEXT = "kmdesk"  # the other contexts hold Qt's own messages, and are kept by hand
_LITERALS = {
    "tr": 1,
    "later": 1,
    "refused": 1,
    "trn": 2,
}  # how many of a call's arguments are messages
_HEAD = """<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<!-- Model-translated, and not reviewed by a native speaker. -->
"""


def messages_in(code: str, place: str) -> Iterator[str]:
    for node in ast.walk(ast.parse(code)):
        if not isinstance(node, ast.Call):
            continue
        name = getattr(node.func, "id", getattr(node.func, "attr", ""))
        for argument in node.args[: _LITERALS.get(name, 0)]:
            if not (isinstance(argument, ast.Constant) and isinstance(argument.value, str)):
                raise SystemExit(f"{place}, line {node.lineno}: {name}() needs literal text.")
            yield argument.value


def source_messages() -> set[str]:
    return {
        message
        for path in (ROOT / "kmdesk").rglob("*.py")
        for message in messages_in(path.read_text("utf-8"), str(path.relative_to(ROOT)))
    }


def merge(catalogue: Element, wanted: set[str]) -> list[str]:
    """Add new messages and drop dead ones. Returns those that still need translating."""
    context = next(each for each in catalogue if each.findtext("name") == CONTEXT)
    known = {each.findtext("source"): each.find("translation") for each in context.iter("message")}
    del context[1:]
    missing = []
    for source in sorted(wanted):
        message = SubElement(context, "message")
        SubElement(message, "source").text = source
        translation = known.get(source)
        if translation is None or not translation.text:
            translation = Element("translation", type="unfinished")
        message.append(translation)
        if translation.get("type"):
            missing.append(source)
    return missing


def main() -> int:
    catalogue = ElementTree.parse(CATALOGUE).getroot()
    missing = merge(catalogue, source_messages())
    ElementTree.indent(catalogue)
    text = _HEAD + ElementTree.tostring(catalogue, encoding="unicode") + "\n"
    CATALOGUE.write_text(text, encoding="utf-8", newline="\n")
    lrelease = Path(PySide6.__file__).with_name("lrelease")
    subprocess.run([lrelease, "-silent", CATALOGUE], check=True)
    for source in missing:
        print(f"To translate in {CATALOGUE.relative_to(ROOT)}: {source!r}")
    return 1 if missing else 0


if __name__ == "__main__":
    sys.exit(main())

"""The one exception that users are meant to see."""

from collections.abc import Collection

from kmdesk.text import tr


class Refusal(ValueError):
    """Input that cannot be used. The message is one line naming the cause, place and remedy."""


def check_choice(name: str, value: object, choices: Collection[str]) -> None:
    if not isinstance(value, str) or value not in choices:
        raise Refusal(
            tr(
                "{name} cannot be {value}. Choose one of: {choices}.",
                name=name,
                value=repr(value),
                choices=", ".join(choices),
            )
        )

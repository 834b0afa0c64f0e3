"""`kmdesk [FILE]` opens the window; `kmdesk COMMAND ...` works without one."""

import gc
import sys
from pathlib import Path

from kmdesk.cli.main import COMMANDS, run
from kmdesk.memory import fit_under_cap


def main() -> int:
    fit_under_cap()
    arguments = sys.argv[1:]
    if len(arguments) > 1 or any(word in COMMANDS or word.startswith("-") for word in arguments):
        gc.set_threshold(50_000)  # collecting as often as usual slows the imports by a tenth
        status = run(arguments)
        gc.freeze()  # or Python would search all that is loaded for garbage as it exits
        return status
    gc.disable()  # the application collects on a timer of its own
    from kmdesk.ui.app import launch

    return launch(Path(arguments[0]) if arguments else None)


if __name__ == "__main__":
    sys.exit(main())

"""Which moments of a run an animation shows, and its frames as a GIF."""

import io
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from kmdesk.engine.core.steps import Event
from kmdesk.model.run import Run

MOST_STEPS = 100
_MOST_FRAMES = 240
_GLIDE_FRAMES, _GLIDE_MS = 8, 50
_LAST_MS = 3000
_STILL = (Event.START, Event.SWAP_TRIED, Event.STOP)


@dataclass(frozen=True)
class Moment:
    index: int  # of the step
    phase: float
    milliseconds: int


def moments(runs: Sequence[Run]) -> list[Moment]:
    """Every step, or of a long run an even choice of them."""
    length = max(len(run.steps) for run in runs)
    chosen = np.linspace(0, length - 1, min(length, MOST_STEPS)).round().astype(int).tolist()
    glide = min(_GLIDE_FRAMES, _MOST_FRAMES // len(chosen))
    rest = max(200, min(1100, 24_000 // len(chosen)))
    found = []
    for index in chosen:
        if any(index < len(run.steps) and run.steps[index].event not in _STILL for run in runs):
            found += [Moment(index, frame / glide, _GLIDE_MS) for frame in range(1, glide)]
        found.append(Moment(index, 1.0, _LAST_MS if index == length - 1 else rest))
    return found


def gif(frames: Iterable[tuple[bytes, int]], size: tuple[int, int]) -> bytes:
    """Each frame is rows of RGBX pixels, and how many milliseconds it stays."""
    from PIL import Image

    def reduced(pixels: bytes, milliseconds: int) -> Image.Image:
        picture = Image.frombytes("RGB", size, pixels, "raw", "RGBX")
        picture = picture.quantize(method=Image.Quantize.FASTOCTREE)
        picture.info["duration"] = milliseconds
        return picture

    pictures, file = (reduced(*frame) for frame in frames), io.BytesIO()
    next(pictures).save(file, "GIF", save_all=True, append_images=pictures, loop=0, optimize=False)
    return file.getvalue()

"""Colours, always as #rrggbb."""

from __future__ import annotations

WHITE = "#ffffff"


def parse_colour(text: str) -> str | None:
    """Any opaque CSS colour."""
    from tinycss2.color3 import RGBA, parse_color

    colour = parse_color(text) if len(text) < 100 else None
    if not isinstance(colour, RGBA) or colour.alpha != 1:
        return None
    return _written([255 * min(1, max(0, part)) for part in colour[:3]])


def _written(parts: list[float]) -> str:
    return "#" + "".join(f"{round(part):02x}" for part in parts)


def mix(colour: str, other: str, share: float) -> str:
    """`colour` with a `share` of `other`."""
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return _written([one + (two - one) * share for one, two in pairs])


def luminance(colour: str) -> float:
    parts = [part / 255 for part in bytes.fromhex(colour[1:])]
    red, green, blue = (part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in parts)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(colour: str, other: str) -> float:
    """As WCAG defines it: from 1 to 21."""
    darker, lighter = sorted([luminance(colour), luminance(other)])
    return (lighter + 0.05) / (darker + 0.05)


def legible_on(ground: str, ink: str) -> str:
    return max(ink, WHITE, key=lambda colour: contrast(colour, ground))


def black_or_white(colour: str) -> str:
    """What is left of a fill when ink is saved: only what was nearly black."""
    return "#000000" if luminance(colour) < 0.045 else WHITE

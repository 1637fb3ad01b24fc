"""Colours, always as #rrggbb."""

WHITE = "#ffffff"


def parse_colour(text: str) -> str | None:
    """Convert an opaque CSS colour to #rrggbb. Anything else gives None."""
    from tinycss2.color3 import RGBA, parse_color

    colour = parse_color(text) if len(text) < 100 else None
    if not isinstance(colour, RGBA) or colour.alpha != 1:
        return None
    return _hex([255 * min(1, max(0, part)) for part in colour[:3]])


def _hex(parts: list[float]) -> str:
    return "#" + "".join(f"{round(part):02x}" for part in parts)


def mix(colour: str, other: str, share: float) -> str:
    """Blend towards `other`: a `share` of 0 gives `colour`, and 1 gives `other`."""
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return _hex([start + (end - start) * share for start, end in pairs])


def luminance(colour: str) -> float:
    parts = [part / 255 for part in bytes.fromhex(colour[1:])]
    red, green, blue = (part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in parts)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(colour: str, other: str) -> float:
    """The WCAG contrast ratio, from 1 to 21."""
    darker, lighter = sorted([luminance(colour), luminance(other)])
    return (lighter + 0.05) / (darker + 0.05)


def legible_on(ground: str, ink: str) -> str:
    return max(ink, WHITE, key=lambda colour: contrast(colour, ground))


def black_or_white(colour: str) -> str:
    """A fill in ink-saver mode: black if it is nearly black, otherwise white."""
    return "#000000" if luminance(colour) < 0.045 else WHITE

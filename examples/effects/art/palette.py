"""The one palette of every picture, as ramps of indices, and its variants."""

from collections.abc import Callable
from pathlib import Path

Ramp = range  # From dark to light, unless it is cycled.
COLOURS = [0x000000]  # Index 0 is clear.


def ramp(*colours: int) -> Ramp:
    COLOURS.extend(colours)
    return range(len(COLOURS) - len(colours), len(COLOURS))


# The gallery and the golden scenes know these four by number: 1, 6, 14 and 22.
CLOTH = ramp(0x5C1C3C, 0x9C2840, 0xDC4044, 0xFA7858, 0xFFB488)
FALL = ramp(0x3C8CD0, 0x3480C4, 0x4CA4DC, 0x64BCE8, 0x84D4F0, 0xB4ECF8, 0xF4FFFF, 0x74C8EC)
RIPPLE = ramp(0x2870B4, 0x2870B4, 0x2870B4, 0x2C7CBC, 0x3C94CC, 0x6CC0E4, 0xC4F0F8, 0x3C94CC)
FOAM = ramp(0x94D8F0, 0xC4F0F8, 0xFFFFFF, 0xE4FCFF)

INK = ramp(0x1C1830)[0]
LINEN = ramp(0x6C5C84, 0xA894A8, 0xDCC8C0, 0xF8ECD4, 0xFFFCF0)
ROCK = ramp(0x282440, 0x3C3854, 0x585068, 0x7C6C7C, 0xA49090, 0xCCB8A4)
LEAF = ramp(0x14343C, 0x1C5444, 0x2C7C48, 0x50A448, 0x88C84C, 0xCCE474)
PINE = ramp(0x1C3C50, 0x245860, 0x347870, 0x549C7C)
WOOD = ramp(0x40283C, 0x6C4040, 0xA06844, 0xD09C5C)
PEAK = ramp(0x5C74B0, 0x7490C4, 0x94B0D8, 0xBCD0EC, 0xF0F8FF)
CLOUD = ramp(0xA8C4EC, 0xCCE0F8, 0xECF4FF, 0xFFFFFF)
WATER = ramp(0x1C4484, 0x205898, 0x2870B4, 0x3C94CC, 0x6CC0E4)
SAND = ramp(0x783C48, 0xA8544C, 0xD07850, 0xEC9C5C, 0xF8C474, 0xFFE4A0)
GOLD = ramp(0xB86C2C, 0xE8A030, 0xFFD048, 0xFFF4B0)
ROAD = ramp(0x44445C, 0x50506A, 0x5C5C76)
DUSK = ramp(0x14142C, 0x201C40, 0x302858, 0x48386C, 0x684C84, 0x946498, 0xC888A4)


def mix(first: int, second: int, amount: float) -> int:
    pairs = zip(first.to_bytes(3, "big"), second.to_bytes(3, "big"))
    return int.from_bytes(bytes(round(a + (b - a) * amount) for a, b in pairs), "big")


def toned(dark: int, light: int, amount: float) -> list[int]:
    """Each colour, moved toward the one of its brightness between two."""
    def brightness(colour: int) -> float:
        red, green, blue = colour.to_bytes(3, "big")
        return (.3 * red + .55 * green + .15 * blue) / 255

    return [mix(colour, mix(dark, light, brightness(colour) ** 1.6), amount) for colour in COLOURS]


def swapped(indices: Ramp, *colours: int) -> list[int]:
    return COLOURS[:indices.start] + list(colours) + COLOURS[indices.stop:]


VARIANTS: dict[str, Callable[[], list[int]]] = {
    "day": lambda: COLOURS,
    "night": lambda: toned(0x04041C, 0x6078D8, .93),
    "deep": lambda: toned(0x042858, 0x58E0D8, .8),
    "autumn": lambda: swapped(LEAF, 0x3C203C, 0x74303C, 0xAC4C34, 0xD87C34, 0xF0AC44, 0xFFE07C),
    "blue": lambda: swapped(CLOTH, 0x202464, 0x2844A4, 0x3874DC, 0x60ACF4, 0xA8E0FF),
    "green": lambda: swapped(CLOTH, 0x104048, 0x147060, 0x20A870, 0x68D884, 0xC0F8B0),
    "gold": lambda: swapped(CLOTH, 0x703820, 0xB86820, 0xF0A424, 0xFFD44C, 0xFFF4A8),
    "violet": lambda: swapped(CLOTH, 0x341C5C, 0x5C2C98, 0x9048CC, 0xC478EC, 0xECB8FF),
    "handheld": lambda: [0x182C28, 0x3C6848, 0x90B05C, 0xE4F0B4],
    "eight": lambda: [0x181428, 0x34489C, 0x28784C, 0x8C5C60, 0x58ACE8, 0x9CD050, 0xD8B8A0,
                      0xF8FCFF],
}


def write(folder: Path) -> None:
    for name, colours in VARIANTS.items():
        (folder / f"{name}.hex").write_text("".join(f"{colour:06x}\n" for colour in colours()))

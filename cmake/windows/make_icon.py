"""Writes rastile.ico, the icon of a game that names none: a tile of grass and earth."""
from pathlib import Path

from PIL import Image

COLORS = {
    ".": (0, 0, 0, 0), "#": (34, 32, 52, 255), "L": (170, 230, 96, 255), "G": (92, 184, 72, 255),
    "D": (48, 126, 66, 255), "e": (176, 112, 66, 255), "s": (128, 76, 54, 255),
    "p": (222, 166, 104, 255),
}
ROWS = """
.##############.
#LLLLLLLLLLLLLL#
#LGGLGGGGLGGGLG#
#GGGGGGGGGGGGGG#
#GGDGGGDGGGGDGG#
#DDsDGDsDDGDsDD#
#ssesDsessDsess#
#eeeeseeeeseeee#
#eeppeeeeeeeeee#
#eesseeeeeppeee#
#eeeeeeeeesseee#
#eeeeeppeeeeeee#
#epeeesseeeeepe#
#eseeeeeeeeeese#
#ssssssssssssss#
.##############.
""".split()


def main() -> None:
    tile = Image.new("RGBA", (16, 16))
    tile.putdata([COLORS[letter] for row in ROWS for letter in row])
    # Each size is drawn, since Windows would blur the ones that it had to scale.
    largest, *others = (tile.resize((side, side), Image.Resampling.NEAREST)
                        for side in (256, 64, 48, 32, 16))
    largest.save(Path(__file__).with_name("rastile.ico"), append_images=others,
                 sizes=[image.size for image in (largest, *others)])


if __name__ == "__main__":
    main()

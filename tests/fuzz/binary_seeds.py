"""The fuzzer's seeds that are not text, each a small valid file."""

import io
import zlib
from struct import pack

from PIL import Image


def picture(kind: str, mode: str, size: tuple[int, int], **options: object) -> bytes:
    noise = bytes(i * 37 % 256 for i in range(size[0] * size[1] * 4))
    stream = io.BytesIO()
    Image.frombytes("RGBA", size, noise).convert(mode).save(stream, kind, **options)
    return stream.getvalue()


def png_rows(bits: int, kind: int, channels: int, interlaced: int) -> bytes:
    """What the target `png` takes: 6 x 5 pixels, with every filter."""
    length = (6 * bits * channels + 7) // 8
    rows = b"".join(bytes([y % 5]) + bytes(i % 5 for i in range(length)) for y in range(12))
    return pack(">IIBBxxB", 6, 5, bits, kind, interlaced) + bytes(range(14)) + rows


def bmp(bits: int, compression: int, table: bytes, pixels: bytes) -> bytes:
    colors = len(table) // 4 if bits <= 8 else 0
    header = pack("<IiiHHIIiiII", 40, 4, 2, 1, bits, compression, len(pixels), 0, 0, colors, 0)
    start = 14 + len(header) + len(table)
    return b"BM" + pack("<III", start + len(pixels), 0, start) + header + table + pixels


def aseprite(depth: int) -> bytes:
    def chunk(kind: int, body: bytes) -> bytes:
        return pack("<IH", len(body) + 6, kind) + body

    def frame(*chunks: bytes) -> bytes:
        body = b"".join(chunks)
        return pack("<IHHHxxI", len(body) + 16, 0xF1FA, len(chunks), 100, len(chunks)) + body

    def layer(kind: int, level: int, blend: int) -> bytes:
        return chunk(0x2004, pack("<HHH4xHB3xHcI", 1, kind, level, blend, 255, 1, b"a", 0))

    def cel(index: int, kind: int, body: bytes) -> bytes:
        return chunk(0x2005, pack("<HhhBHh5x", index, 1, 0, 255, kind, 0) + body)

    pixels = bytes(i % 3 for i in range(4 * depth // 8))
    tiles = zlib.compress(pixels * 2, 0)
    masks = pack("<HHHIIII10x", 1, 1, 32, 0x1FFFFFFF, 1 << 31, 1 << 30, 1 << 29)
    frames = frame(
        chunk(0x0004, pack("<HBB3B", 1, 0, 1, 9, 9, 9)),
        chunk(0x2019, pack("<III8xH4BH4B", 2, 0, 1, 0, 0, 0, 0, 0, 0, 200, 0, 0, 255)),
        chunk(0x2023, pack("<IIIHH16xHI", 0, 2, 2, 2, 2, 0, len(tiles)) + tiles),
        layer(0, 0, 0), layer(1, 0, 0), layer(0, 1, 0 if depth == 8 else 12), layer(2, 0, 0),
        cel(0, 0, pack("<HH", 2, 2) + pixels),
        cel(2, 2, pack("<HH", 2, 2) + zlib.compress(pixels)),
        cel(3, 3, masks + zlib.compress(pack("<I", 1))),
        chunk(0x2018, pack("<H8xHHBH10xHc", 1, 0, 1, 2, 0, 1, b"t")),
        chunk(0x2022, pack("<II4xHc11i", 1, 3, 1, b"s", 0, 0, 0, 3, 3, 1, 1, 1, 1, 2, 2)),
    ) + frame(cel(0, 1, pack("<H", 0)))
    header = pack("<IHHHHHIH", 128 + len(frames), 0xA5E0, 2, 4, 4, depth, 3, 100)
    return header.ljust(128, b"\0") + frames


def binary_font() -> bytes:
    glyphs = b"".join(pack("<IHHHHhhhBB", code, 0, 0, 3, 4, 0, 1, 4, 0, 15) for code in (65, 66))
    blocks = [bytes(15), pack("<5H5x", 9, 7, 16, 16, 1), b"tiles.png\0", glyphs,
              pack("<IIh", 65, 66, -1)]
    return b"BMF\3" + b"".join(pack("<BI", kind, len(block)) + block
                               for kind, block in enumerate(blocks, 1))


def make() -> dict[str, bytes]:
    """The files by name."""
    return {
        "tiles.png": picture("PNG", "RGBA", (16, 16)),
        **{f"{mode}.bmp": picture("BMP", mode, (5, 3)) for mode in ("1", "P", "RGB", "RGBA")},
        "rle8.bmp": bmp(8, 1, bytes(range(8)), b"\2\1\0\2\1\0\0\0\0\3\1\0\1\0\0\1"),
        "rle4.bmp": bmp(4, 2, bytes(range(8)), b"\4\1\0\0\0\4\x10\1\0\1"),
        "masks.bmp": bmp(16, 3, pack("<III", 0xF800, 0x7E0, 0x1F), bytes(range(16))),
        **{f"depth{depth}.aseprite": aseprite(depth) for depth in (8, 16, 32)},
        **{f"{n}.rows": png_rows(*form) for n, form in enumerate(
            [(8, 6, 4, 0), (8, 2, 3, 0), (8, 3, 1, 0), (16, 4, 2, 0), (2, 0, 1, 0), (8, 6, 4, 1)])},
        **{f"{mode}-{runs}.tga": picture("TGA", mode, (5, 3), rle=runs)
           for mode in ("L", "P", "RGB", "RGBA") for runs in (False, True)},
        "plain.gif": picture("GIF", "P", (5, 3), transparency=1),
        "lossy.webp": picture("WEBP", "RGBA", (5, 3)),
        "lossless.webp": picture("WEBP", "RGBA", (5, 3), lossless=True),
        "moving.webp": picture("WEBP", "RGBA", (5, 3), save_all=True,
                               append_images=[Image.new("RGBA", (5, 3))]),
        "binary.fnt": binary_font(),
    }

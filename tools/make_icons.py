"""Write the program's icon for Linux, Windows and macOS, and the installer's image, to packaging/icons.

Run: python -m tools.make_icons
"""

import struct
from pathlib import Path

from PySide6.QtCore import QBuffer, QSize
from PySide6.QtGui import QGuiApplication, QImage

from engine.cards import parse_cards
from euchre_qt.graphics.canvas import GOLD, make_rect, open_canvas
from euchre_qt.graphics.cards import render_card, render_shadow
from euchre_qt.graphics.felt import render_felt
from euchre_qt.graphics.icon import render_icon
from euchre_qt.graphics.style import DeckStyle, Felt

OUTPUT_DIRECTORY = Path(__file__).parent.parent / "packaging" / "icons"

# Qt writes only one size to an .ico or .icns file. Both formats are a list of PNG images.
ICO_SIZES = (16, 24, 32, 48, 64, 128, 256)
ICNS_SIZES = {b"ic11": 32, b"ic12": 64, b"ic07": 128, b"ic08": 256, b"ic09": 512, b"ic10": 1024}


def encode_png(size: int) -> bytes:
    buffer = QBuffer()
    render_icon(size).save(buffer, "PNG")
    return bytes(buffer.data().data())


def encode_ico() -> bytes:
    directory = struct.pack("<3H", 0, 1, len(ICO_SIZES))
    images = b""
    for size in ICO_SIZES:
        image = encode_png(size)
        offset = 6 + 16 * len(ICO_SIZES) + len(images)
        directory += struct.pack("<4B2H2I", size % 256, size % 256, 0, 0, 1, 32, len(image), offset)
        images += image
    return directory + images


def encode_icns() -> bytes:
    def pack_chunk(kind: bytes, data: bytes) -> bytes:
        return kind + struct.pack(">I", len(data) + 8) + data

    return pack_chunk(
        b"icns", b"".join(pack_chunk(kind, encode_png(size)) for kind, size in ICNS_SIZES.items())
    )


def render_installer_image() -> QImage:
    """Return an image of the best hand in hearts, at twice the size of the installer's side panel."""
    width = 328
    height = 628
    pixmap = render_felt(Felt.GREEN, QSize(width, height), 1).copy()
    with open_canvas(pixmap, width, height) as canvas:
        canvas.painter.setRenderHint(canvas.painter.RenderHint.SmoothPixmapTransform)
        canvas.stroke_path(make_rect(14 - width / 2, 14 - height / 2, width - 28, height - 28, 14), GOLD, 2)
        for offset, card in enumerate(parse_cards("Qh Kh Ah Jd Jh"), start=-2):
            with canvas.transform_to(9 * offset, 76 * offset - 4, scale=0.5, rotation=7 * offset):
                for layer in (render_shadow(320, 1), render_card(card, 320, 1, DeckStyle())):
                    canvas.painter.drawPixmap(-layer.width() // 2, -layer.height() // 2, layer)
    return pixmap.toImage().convertToFormat(QImage.Format.Format_RGB888)


def main(output_directory: Path = OUTPUT_DIRECTORY) -> None:
    for suffix, data in (("png", encode_png(512)), ("ico", encode_ico()), ("icns", encode_icns())):
        (output_directory / f"euchre-qt.{suffix}").write_bytes(data)
    render_installer_image().save(str(output_directory / "installer.bmp"))


if __name__ == "__main__":
    application = QGuiApplication(["make_icons", "-platform", "offscreen"])
    main()

"""Tests that the page's images match the window's. Regenerate them with `python -m tools.make_page_art`."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage

from tools.make_page_art import OUTPUT_DIRECTORY, build_shapes_module, build_style_sheet, render_images


def downsample_image(image):
    """Return a thumbnail small enough to hide compression artefacts and antialiasing differences."""
    image = image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)
    small = image.scaledToWidth(28, Qt.TransformationMode.SmoothTransformation)
    return np.frombuffer(small.constBits(), np.uint8).astype(int)


def test_page_images_match_window_rendering(qapp):
    rendered = dict(render_images())
    stored = {path.relative_to(OUTPUT_DIRECTORY).as_posix() for path in OUTPUT_DIRECTORY.rglob("*.*")}
    assert stored == {*rendered, "art.css", "shapes.js"}
    errors = {
        name: abs(downsample_image(image) - downsample_image(QImage(str(OUTPUT_DIRECTORY / name)))).max()
        for name, image in rendered.items()
    }
    assert {name: error for name, error in errors.items() if error > 32} == {}


def test_page_style_sheet_matches_generated(qapp):
    assert (OUTPUT_DIRECTORY / "art.css").read_text(encoding="utf-8") == build_style_sheet()


def test_page_shapes_module_matches_generated(qapp):
    assert (OUTPUT_DIRECTORY / "shapes.js").read_text(encoding="utf-8") == build_shapes_module()

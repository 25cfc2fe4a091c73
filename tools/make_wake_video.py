"""Generates the video that keeps a phone's screen on: `python -m tools.make_wake_video`. Needs ffmpeg.

It is black, with a silent audio track: WebKit lets the screen sleep during a video that has none. It is a
`data:` URL, because WebKit loads media over HTTP only from a server that answers Range requests.
"""

import base64
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

OUTPUT_PATH = Path(__file__).parents[1] / "resources" / "page" / "wake_video.js"
_FFMPEG_ARGUMENTS = (
    *("-f", "lavfi", "-i", "color=black:size=16x16:rate=1"),
    *("-f", "lavfi", "-i", "anullsrc=sample_rate=8000:channel_layout=mono"),
    *("-t", "4"),
    *("-c:v", "libx264", "-profile:v", "baseline", "-pix_fmt", "yuv420p"),
    *("-bsf:v", "filter_units=remove_types=6"),  # the encoder's version and options
    *("-c:a", "aac"),
    *("-fflags", "+bitexact", "-flags", "+bitexact", "-movflags", "+faststart"),
)


def encode_video() -> bytes:
    with TemporaryDirectory() as directory:
        path = Path(directory) / "video.mp4"
        subprocess.run(["ffmpeg", "-v", "error", *_FFMPEG_ARGUMENTS, path], check=True)
        return path.read_bytes()


def main() -> None:
    url = f"data:video/mp4;base64,{base64.b64encode(encode_video()).decode()}"
    source = f'// Written by tools/make_wake_video.py.\n\nexport const WAKE_VIDEO_URL =\n  "{url}";\n'
    OUTPUT_PATH.write_text(source, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()

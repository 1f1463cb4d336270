"""Reading a picture, and encoding it again as a small square, which leaves its metadata behind."""

import io
import struct
import warnings

from PIL import Image, ImageOps

from forcerules.refusal import Refusal

MOST_BYTES = 15 * 1024 * 1024
MOST_PIXELS = 52_000_000
SIDE = 256
FORMATS = ("JPEG", "PNG", "WEBP", "GIF")


def as_portrait(picture: bytes) -> bytes:
    if len(picture) > MOST_BYTES:
        raise Refusal(f"A portrait may be up to {MOST_BYTES // 2**20} MB.")
    too_large = Refusal(f"A portrait may have up to {MOST_PIXELS // 10**6} million pixels.")
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(io.BytesIO(picture), formats=FORMATS) as image,
        ):
            # Only the header has been read so far.
            if image.width * image.height > MOST_PIXELS:
                raise too_large
            return _encode(image)
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError, EOFError, struct.error):
        raise Refusal("That is not a picture that can be read. Use a JPEG, PNG, WebP or GIF.") from None


def _encode(image: Image.Image) -> bytes:
    image.draft("RGB", (2 * SIDE, 2 * SIDE))
    # Faces are usually above the middle.
    square = ImageOps.fit(ImageOps.exif_transpose(image).convert("RGBA"), (SIDE, SIDE), centering=(0.5, 0.25))
    flat = Image.new("RGB", square.size, "#222a3d")
    flat.paste(square, mask=square)
    encoded = io.BytesIO()
    flat.save(encoded, "JPEG", quality=80, optimize=True)
    return encoded.getvalue()

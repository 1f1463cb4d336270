import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from characters import portraits
from forcerules.refusal import Refusal
from tests.pages import address, tap


def picture(size=(600, 400), kind="PNG", mode="RGB", **options):
    encoded = io.BytesIO()
    Image.new(mode, size).save(encoded, kind, **options)
    return encoded.getvalue()


@pytest.mark.parametrize("kind", portraits.FORMATS)
def test_any_usual_picture_becomes_a_small_square_jpeg(kind):
    made = Image.open(io.BytesIO(portraits.as_portrait(picture(kind=kind))))
    assert (made.format, made.size) == ("JPEG", (256, 256))


def test_what_a_camera_wrote_into_it_is_left_behind():
    exif = Image.Exif()
    exif[0x010E] = "Taken at home"
    assert b"Taken at home" not in portraits.as_portrait(
        picture(kind="JPEG", exif=exif, comment="Taken at home")
    )


@pytest.mark.parametrize("data", [b"", b"<svg onload='x'/>", picture()[:60], picture(kind="BMP")], ids=len)
def test_what_is_no_picture_is_refused(data):
    with pytest.raises(Refusal, match="not a picture"):
        portraits.as_portrait(data)


def test_a_small_file_of_too_many_pixels_is_refused():
    with pytest.raises(Refusal, match="million pixels"):
        portraits.as_portrait(picture((8000, 8000), mode="1"))


def test_a_player_hangs_a_portrait_and_an_undo_brings_back_the_last(d6):
    ana = d6.add("Ana")
    phone, tags = d6.phone(ana), []
    for _ in range(2):
        tap(phone, address(d6, "play", "hang-portrait", ana), picture=SimpleUploadedFile("me.txt", picture()))
        tags.append(d6[ana].portrait)
    d6.undo(d6.campaign.entries.latest("id"))
    assert d6[ana].portrait == tags[0] != tags[1]
    assert phone.get(address(d6, "play", "portrait", tags[0]))["Content-Type"] == "image/jpeg"

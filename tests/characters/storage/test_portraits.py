"""Pictures of every format, colour mode and size."""

import struct
import subprocess
import sys
import zlib
from io import BytesIO
from pathlib import Path

import pytest
import pyvips
from PIL import Image, ImageCms

from characters.storage.portraits import Allowance, kept_portrait, portrait_from
from rules.engine.base.errors import RuleError

ORANGE, GREY = (200, 100, 40, 255), (128, 128, 128, 255)


def saved(picture, kind, **options):
    output = BytesIO()
    picture.save(output, kind, **options)
    return output.getvalue()


def flat(mode, colour, kind, size=(40, 40), **options):
    return saved(Image.new(mode, size, colour), kind, **options)


def streamed(width, height, suffix, bands=3):
    return (pyvips.Image.black(width, height, bands=bands) + 128).cast("uchar").write_to_buffer(suffix)


def deep(*samples, kind="rgb16", suffix=".png"):
    picture = (pyvips.Image.black(40, 40, bands=len(samples)) + [257 * each for each in samples]).cast("ushort")
    return picture.copy(interpretation=kind).write_to_buffer(suffix)


def png_claiming(width, height, depth=8, interlace=0):
    header = b"IHDR" + struct.pack(">IIBBBBB", width, height, depth, 6, 0, 0, interlace)
    return (whole := flat("RGBA", 0, "PNG"))[:12] + header + struct.pack(">I", zlib.crc32(header)) + whole[33:]


def jpeg_claiming(width, height, mode="RGB", **options):
    size = struct.pack(">BHH", 8, 40, 40)
    return flat(mode, 0, "JPEG", **options).replace(size, struct.pack(">BHH", 8, height, width))


def shown(content):
    return Image.open(BytesIO(portrait_from(content))).convert("RGBA")


COLOURS = {
    **{kind: (flat("RGB", ORANGE[:3], kind), ORANGE) for kind in ("JPEG", "PNG", "WEBP", "GIF", "AVIF")},
    "grey JPEG": (flat("L", 128, "JPEG"), GREY),
    "1-bit": (flat("1", 1, "PNG"), (255, 255, 255, 255)),
    "grey with alpha": (flat("LA", (128, 100), "PNG"), (128, 128, 128, 100)),
    "alpha": (flat("RGBA", (200, 100, 40, 100), "PNG"), (200, 100, 40, 100)),
    "palette": (saved(Image.new("RGB", (40, 40), ORANGE[:3]).quantize(), "PNG"), ORANGE),
    "16-bit grey": (flat("I;16", 128 * 257, "PNG"), GREY),
    "16-bit grey with alpha": (deep(128, 100, kind="grey16"), (128, 128, 128, 100)),
    "16-bit colour": (deep(200, 100, 40), ORANGE),
    "16-bit colour with alpha": (deep(200, 100, 40, 100), (200, 100, 40, 100)),
    "10-bit AVIF": (deep(200, 100, 40, suffix=".avif[bitdepth=10]"), ORANGE),
    "Display P3": (
        pyvips.Image.new_from_buffer(flat("RGB", ORANGE[:3], "PNG"), "").icc_transform("p3").write_to_buffer(".jpg"),
        ORANGE,
    ),
    "a damaged profile": (flat("RGB", ORANGE[:3], "JPEG", icc_profile=b"nonsense" * 40), ORANGE),
    "grey with a colour profile": (
        flat("L", 128, "JPEG", icc_profile=ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()),
        GREY,
    ),
}


@pytest.mark.parametrize("mode", COLOURS)
def test_each_colour_mode_keeps_its_colour(mode):
    content, colour = COLOURS[mode]
    assert shown(content).getpixel((20, 20)) == pytest.approx(colour, abs=5)


def test_cmyk_is_not_inverted():
    red, green, blue, _ = shown(flat("CMYK", (0, 255, 255, 0), "JPEG")).getpixel((20, 20))
    assert red > 200 > 70 > max(green, blue)


@pytest.mark.parametrize(("mode", "kind"), [("P", "GIF"), ("P", "PNG"), ("L", "PNG"), ("I;16", "PNG")])
def test_a_transparent_colour_stays_transparent(mode, kind):
    assert shown(flat(mode, 0, kind, transparency=0)).getpixel((20, 20))[3] == 0


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "AVIF"])
def test_a_photo_taken_sideways_is_turned_and_cropped_near_its_top(kind):
    picture, exif = Image.new("RGB", (1200, 600), "blue"), Image.Exif()
    picture.paste("red", (0, 0, 300, 600))
    exif[0x0112] = 6
    square = shown(saved(picture, kind, exif=exif))
    assert square.size == (512, 512)
    assert [square.getpixel((500, y))[0] > 128 for y in (115, 140)] == [True, False]


@pytest.mark.parametrize(("size", "side"), [((1, 1), 1), ((300, 900), 300), ((513, 700), 512), ((10_000, 2), 2)])
def test_a_small_picture_is_not_enlarged(size, side):
    assert shown(flat("RGB", 0, "PNG", size)).size == (side, side)


@pytest.mark.parametrize("size", [(8160, 6144), pytest.param((16_320, 12_240), marks=pytest.mark.slow)])
def test_a_phone_photo_is_taken(size):
    assert shown(streamed(*size, ".jpg")).getpixel((511, 511)) == pytest.approx(GREY, abs=3)


NOISE = Image.effect_noise((200, 200), 60).convert("RGB")
REFUSED = {
    "JPEG": (jpeg_claiming(16_000, 14_000), "210 megapixels"),
    "progressive JPEG": (jpeg_claiming(8000, 7000, progressive=True), "52 megapixels"),
    "progressive CMYK": (jpeg_claiming(6000, 5000, "CMYK", progressive=True), "26 megapixels"),
    "PNG": (png_claiming(8000, 7000), "52 megapixels"),
    "interlaced 16-bit PNG": (png_claiming(6000, 5000, 16, 1), "26 megapixels"),
    "a ribbon": (png_claiming(1_000_000, 9), "pixels wide or high"),
    "endless scans": (flat("L", 0, "JPEG", progressive=True) + b"\xff\xda" * 501, "not a whole"),
    "TIFF": (flat("RGB", 0, "TIFF"), "not a whole"),
    "SVG": (b'<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>', "not a whole"),
    "empty": (b"", "not a whole"),
    **{f"cut {kind}": (saved(NOISE, kind)[:-2000], "not a whole") for kind in ("JPEG", "PNG", "WEBP", "GIF", "AVIF")},
}


@pytest.mark.parametrize("case", REFUSED)
def test_a_costly_or_broken_picture_is_refused_beside_its_field(case):
    content, cause = REFUSED[case]
    with pytest.raises(RuleError, match=cause) as refusal:
        portrait_from(content)
    assert refusal.value.field == "portrait"


def test_only_a_whole_bare_portrait_is_kept_as_it_is():
    made = portrait_from(saved(NOISE, "PNG"))
    assert kept_portrait(made) == made
    assert kept_portrait(older := saved(NOISE, "WEBP")) == older
    assert b"my address" not in kept_portrait(saved(NOISE, "WEBP", xmp=b"my address"))
    moving = saved(NOISE, "WEBP", save_all=True, append_images=[NOISE.rotate(90)])
    assert not Image.open(BytesIO(kept_portrait(moving))).is_animated
    with pytest.raises(RuleError, match="not a whole"):
        kept_portrait(made[:-500])


def test_the_portraits_of_one_import_are_limited_together_but_for_our_own():
    allowance, picture = Allowance(pixels=2 * 40 * 40), flat("L", 0, "PNG")
    kept_portrait(picture, allowance)
    made = kept_portrait(picture, allowance)
    with pytest.raises(RuleError, match="megapixels in all"):
        kept_portrait(picture, allowance)
    assert kept_portrait(made, allowance) == made


AT_ONCE = """
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from characters.storage.pictures import Picture

content = sys.stdin.buffer.read()
list(ThreadPoolExecutor(4).map(lambda _: Picture(content).square(512), range(4)))
print(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0])
"""


@pytest.mark.slow
@pytest.mark.skipif(not Path("/proc/self/status").exists(), reason="reads Linux's count of memory")
@pytest.mark.parametrize(("suffix", "megabytes"), [(".webp[effort=0]", 120), (".jpg[interlace]", 350)])
def test_four_huge_uploads_at_once_take_the_memory_of_one(suffix, megabytes):
    run = subprocess.run([sys.executable, "-c", AT_ONCE], input=streamed(7064, 7064, suffix), capture_output=True)
    assert int(run.stdout) < megabytes * 1024

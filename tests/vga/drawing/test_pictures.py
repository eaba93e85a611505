import sys

import numpy as np
import pytest
from PIL import Image

from tests.vga.cards import card_in, noise
from vga import Canvas, VGAError


def shown(mode, source, **options):
    """The picture as the monitor shows it, and its colour numbers."""
    card = card_in(mode)
    canvas = Canvas(card)
    image, mask = canvas.load_picture(source, **options)
    canvas.put_image(0, 0, image, mask)
    return card.screen()[: image.shape[0], : image.shape[1]], image


@pytest.mark.parametrize("suffix", ["png", "pcx", "gif", "bmp"])
@pytest.mark.parametrize(("mode", "colors"), [(0x04, 4), (0x12, 16), (0x13, 256)])
def test_a_file_keeps_its_numbers_and_its_palette(tmp_path, suffix, mode, colors):
    numbers, palette = noise(1, (40, 60), colors), noise(2, (colors, 3))
    image = Image.fromarray(numbers)
    image.putpalette(palette.tobytes())
    image.save(file := tmp_path / f"title.{suffix}", optimize=False)
    picture, loaded = shown(mode, file, own_palette=True)
    assert np.array_equal(loaded, numbers)
    assert np.array_equal(picture >> 2, palette[numbers] >> 2)


@pytest.mark.parametrize(("mode", "colors"), [(0x0F, 4), (0x12, 16)])
def test_rgb_with_few_colours_keeps_them_all(mode, colors):
    rgb = noise(3, (colors, 3))[noise(4, (30, 30), colors)]
    assert np.array_equal(shown(mode, rgb, own_palette=True)[0] >> 2, rgb >> 2)


@pytest.mark.parametrize(("mode", "colors"), [(0x04, 4), (0x12, 16), (0x13, 256)])
def test_fitting_takes_the_nearest_colour(mode, colors):
    rgb = noise(5, (80, 80, 3))
    palette = card_in(mode).scan().palette[:colors].astype(int) >> 2
    nearest = (((rgb >> 2)[:, :, None] - palette) ** 2).sum(axis=3).argmin(axis=2)
    assert np.array_equal(shown(mode, Image.fromarray(rgb))[1], nearest)


def test_a_picture_is_fitted_while_the_screen_is_off():
    card = card_in(0x12)
    card.outw(0x3C4, 0x2101)
    assert Canvas(card).load_picture(np.uint8([[(255, 255, 85)]]))[0] == 14


def test_dithering_keeps_the_average():
    grey = Image.new("L", (64, 64), 64)
    assert shown(0x11, grey)[0].mean() == 0
    assert shown(0x11, grey, dither=True)[0].mean() == pytest.approx(64, abs=3)


@pytest.mark.parametrize("kind", ["RGBA", "P"])
def test_transparency_becomes_the_mask(tmp_path, kind):
    image = Image.fromarray(np.uint8([[(255, 255, 85, 255), (9, 9, 9, 0)]]))
    image.convert(kind).save(tmp_path / "sprite.png")
    image, mask = Canvas(card_in(0x12)).load_picture(str(tmp_path / "sprite.png"))
    assert (image[0, 0], mask.tolist()) == (14, [[True, False]])


def test_a_photo_is_upright_and_deep_grey_is_scaled(tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6
    Image.fromarray(np.uint16([[0, 0xAAAA]])).save(tmp_path / "photo.png", exif=exif)
    assert shown(0x12, tmp_path / "photo.png")[1].tolist() == [[0], [7]]


def test_what_is_no_picture_is_named(tmp_path):
    Image.new("1", (5000, 5000)).save(tmp_path / "huge.png")
    Image.fromarray(noise(6, (99, 99))).save(cut := tmp_path / "cut.png")
    cut.write_bytes(cut.read_bytes()[:900])
    (tmp_path / "words.png").write_text("no picture")
    causes = {
        "huge": "not 5000x5000",
        "cut": "truncated",
        "words": "cannot identify",
        "none": "(No such|not found)",
    }
    for name, cause in causes.items():
        with pytest.raises(VGAError, match=f"{name}.png.*{cause}"):
            shown(0x12, tmp_path / f"{name}.png", own_palette=True)
    with pytest.raises(VGAError, match="a path, a Pillow image or a uint8 RGB array, not int"):
        shown(0x12, 5)


def indexed(numbers, colors):
    image = Image.fromarray(np.uint8(numbers))
    image.putpalette(np.uint8(colors).tobytes())
    return image


def test_an_opaque_picture_has_a_mask_too():
    _, mask = Canvas(card_in(0x13)).load_picture(noise(1, (2, 3, 3)))
    assert (mask.dtype, mask.tolist()) == (bool, [[True] * 3] * 2)


@pytest.mark.parametrize(
    ("key", "opaque"), [(0, [0, 1, 1]), (np.uint8(2), [1, 1, 0]), ((255, 0, 255), [0, 0, 1])]
)
@pytest.mark.parametrize("options", [{}, {"own_palette": True}, {"add_colors": True}])
def test_a_colour_key_is_a_number_or_a_colour(key, opaque, options):
    sprite = indexed([[0, 1, 2]], [(255, 0, 255), (252, 0, 252), (9, 9, 9)])
    assert Canvas(card_in(0x13)).load_picture(sprite, color_key=key, **options)[1].tolist() == [opaque]


@pytest.mark.parametrize("kind", ["L", "1"])
def test_a_file_of_greys_has_colour_numbers(tmp_path, kind):
    Image.fromarray(np.uint8([[0, 255]])).convert(kind).save(tmp_path / "grey.pcx")
    _, mask = Canvas(card_in(0x13)).load_picture(tmp_path / "grey.pcx", color_key=0)
    assert mask.tolist() == [[False, True]]


@pytest.mark.parametrize(("mode", "count"), [(0x12, 4), (0x13, 60)])
def test_later_pictures_take_the_free_entries_and_change_nothing_else(mode, count):
    canvas = Canvas(card := card_in(mode))
    sources = [indexed(noise(seed, (30, 30), count), noise(seed + 9, (count, 3))) for seed in range(3)]
    images = [canvas.load_picture(sources[0], own_palette=True)]
    canvas.fill_rect(100, 0, 9, 9, drawn := len(card.palette.colors) - 2)
    before = card.screen()[0, 100].tolist()
    images += [canvas.load_picture(source, add_colors=True) for source in sources[1:]]
    for source, (image, mask) in zip(sources, images, strict=True):
        canvas.put_image(0, 0, image, mask)
        assert np.array_equal(card.screen()[:30, :30] >> 2, np.asarray(source.convert("RGB")) >> 2)
    assert (canvas.get_pixel(100, 0), card.screen()[0, 100].tolist()) == (drawn, before)


def test_sprites_with_one_palette_share_their_entries():
    canvas, colors = Canvas(card := card_in(0x13)), noise(1, (100, 3))
    for seed in range(5):
        image, _ = canvas.load_picture(
            indexed(numbers := noise(seed, (30, 30), 100), colors), add_colors=True
        )
        assert np.array_equal(card.palette.colors[image], colors[numbers] >> 2)


def test_a_picture_is_reduced_to_the_entries_that_are_left():
    canvas = Canvas(card := card_in(0x13))
    blues = [(0, 0, 0), (255, 255, 255), *((0, level // 4, level) for level in range(246))]
    canvas.load_picture(indexed([range(248)], blues), own_palette=True)
    reds = np.uint8([[(level, 0, 0) for level in range(256)]])
    image, _ = canvas.load_picture(reds, add_colors=True)
    assert np.array_equal(card.palette.colors[:248], np.uint8(blues) >> 2)
    assert abs(card.palette.colors[image].astype(int) - (reds >> 2)).max() <= 4


def test_added_colours_stay_out_of_a_cycle():
    canvas = Canvas(card := card_in(0x13))
    card.palette.cycle(8, 248)
    image, _ = canvas.load_picture(np.uint8([[(255, 255, 85), (1, 200, 3)]]), add_colors=True)
    card.tick()
    assert card.palette.colors[image].tolist() == [[[63, 63, 21], [0, 50, 0]]]


def test_a_key_does_not_bleed_into_the_dithering():
    rgb, canvas, results = noise(1, (20, 20, 3)), Canvas(card_in(0x11)), []
    for key in (0, 0, 0), (255, 0, 255):
        rgb[::2] = key
        results.append(canvas.load_picture(rgb, color_key=key, dither=True)[0][1::2])
    assert np.array_equal(*results)


@pytest.mark.parametrize("shape", [(1, 1), (1, 9), (9, 1), (12, 17)])
def test_dithering_is_that_of_floyd_and_steinberg(shape):
    grey = noise(7, shape, 64)
    wanted, expected = np.pad(grey.astype(float), 1), np.zeros(shape, int)
    for y, x in np.ndindex(shape):
        value = np.clip(wanted[y + 1, x + 1], 0, 63)
        expected[y, x] = round(value) > 31
        wanted[y + 1 : y + 3, x : x + 3] += (
            (value - 63 * expected[y, x]) * np.array([[0, 0, 7], [3, 5, 1]]) / 16
        )
    assert np.array_equal(shown(0x11, np.dstack([grey << 2] * 3), dither=True)[1], expected)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"color_key": 0}, "has no palette"),
        ({"color_key": (1, 2)}, "red, green, blue"),
        ({"color_key": "pink"}, "whole numbers"),
        ({"own_palette": True, "add_colors": True}, "choose one"),
    ],
)
def test_a_bad_option_is_named_and_changes_nothing(options, message):
    card = card_in(0x13)
    before = card.save_state()
    with pytest.raises(VGAError, match=message):
        Canvas(card).load_picture(noise(1, (2, 2, 3)), **{"own_palette": True} | options)
    assert card.save_state() == before


def test_only_files_need_pillow(tmp_path, monkeypatch):
    Image.new("P", (1, 1)).save(tmp_path / "title.pcx")
    monkeypatch.setitem(sys.modules, "PIL", None)
    assert shown(0x12, noise(1, (9, 9, 3)), own_palette=True, dither=True)[1].max() == 15
    with pytest.raises(VGAError, match=r"title\.pcx.*needs Pillow"):
        shown(0x13, tmp_path / "title.pcx")

import io
import json
import shutil
import unicodedata
import zipfile
from collections import Counter
from pathlib import Path

import pytest
from PIL import Image

from boards.pack import pack_to_zip, read_pack, reading, sources
from boards.pack.manifest import open_manifest, pack_files, parse_pack
from common.errors import InputError


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def edit(folder, **changes):
    manifest = folder / "pack.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | changes))


def refusal(source):
    with pytest.raises(InputError) as error:
        read_pack(source)
    assert "\n" not in str(error.value)
    return str(error.value)


def test_the_version_1_pack_opens_for_ever():
    pack = read_pack(Path(__file__).parents[1] / "data" / "pack-v1")
    assert (pack.name, str(pack.grid), pack.board.pixels.shape) == ("Small sample", "3x2", (600, 900, 3))
    assert Counter(card.colour for card in pack.cards) == {"green": 10, "blue": 6, "purple": 4, "yellow": 4}
    for card in pack.cards:
        place = card.places[0]
        assert pack.card_at(place.x, place.y) == card and pack.zone_of(place.x, place.y) == card.zone


def test_a_pack_opens_by_its_manifest_and_with_unknown_keys(tiny, folder):
    edit(folder, added_later=[1])
    assert read_pack(folder / "pack.json") == tiny


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_manifest_saved_by_notepad_opens(tiny, folder, encoding):
    (folder / "pack.json").write_text((folder / "pack.json").read_text(), encoding)
    assert read_pack(folder) == tiny


def test_a_newer_format_says_to_update(folder):
    edit(folder, format=2, cards="of another shape")
    assert "newer format 2" in refusal(folder)


def test_a_missing_or_broken_picture_is_named(folder):
    card = folder / "cards" / "002.png"
    card.write_bytes(card.read_bytes()[:200])
    assert "cards/002.png" in refusal(folder)
    card.unlink()
    assert "'cards/002.png' is missing" in refusal(folder)


def test_what_is_no_pack_says_so(tiny, tmp_path):
    assert "no such pack" in refusal(tmp_path / "absent")
    assert "no pack.json" in refusal(tmp_path)
    assert "no pack.json" in refusal(zipped({"photo.jpg": b""}))
    for data in (b"", b"text", pack_to_zip(tiny)[:-300]):
        assert "not a pack" in refusal(data)


@pytest.mark.parametrize(
    "text", [b"", b"{", b"[]", b"null", b"7", b"\xff\xfe\xfd", b"[" * 100_000, b"9" * 9000]
)
def test_a_manifest_that_is_no_object_is_refused(folder, text):
    (folder / "pack.json").write_bytes(text)
    assert "pack.json" in refusal(folder)


def slots(value):
    for key, child in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(child, dict | list):
            yield from slots(child)


@pytest.mark.parametrize(
    "wrong", [float("nan"), float("inf"), True, [[]], -(10**400)], ids=lambda value: str(value)[:5]
)
def test_no_value_of_the_manifest_goes_unchecked(tiny, wrong):
    files = pack_files(tiny)
    manifest = json.loads(files["pack.json"])
    manifest["cards"][0].pop("yellow_kind")  # read on yellow cards only
    for holder, key in list(slots(manifest)):
        right, holder[key] = holder[key], wrong
        with pytest.raises(InputError, match=r"pack\.json"):
            parse_pack(open_manifest(json.dumps(manifest).encode()), lambda _: tiny.board, files.__getitem__)
        holder[key] = right


@pytest.mark.parametrize(("key", "value"), [("id", 1), ("zone", 5), ("places", []), ("yellow_kind", None)])
def test_a_card_that_cannot_be_played_is_refused(folder, key, value):
    cards = json.loads((folder / "pack.json").read_text())["cards"]
    cards[1][key] = value
    edit(folder, cards=cards)
    assert f"cards[1]: {key}" in refusal(folder)


@pytest.mark.parametrize(
    "path", ["../outside.png", "cards/../../outside.png", "..\\outside.png", "C:outside.png", "ABSOLUTE"]
)
def test_a_path_may_not_leave_the_pack(tiny, folder, path):
    outside = shutil.copy(folder / "board.png", folder.parent / "outside.png")
    path = path.replace("ABSOLUTE", str(outside))
    edit(folder, board=path)
    assert "outside the pack" in refusal(folder)
    assert "outside the pack" in refusal(zipped(pack_files(tiny) | {path: b""}))


@pytest.mark.parametrize("linked", ["board.png", "cards", "pack.json"])
def test_a_link_may_not_leave_the_pack(folder, linked):
    moved = (folder / linked).rename(folder.parent / linked)
    try:
        (folder / linked).symlink_to(moved)
    except OSError:
        pytest.skip("this user may not make links")
    assert "outside the pack" in refusal(folder)


def test_limits_are_checked_before_anything_is_unpacked(tiny, monkeypatch):
    bomb = zipped(pack_files(tiny) | {"padding": bytes(2_000_000)})
    monkeypatch.setattr(sources, "MAX_MEGABYTES", 1)
    monkeypatch.setattr(zipfile.ZipFile, "open", None)
    assert "limit of 1 MB" in refusal(bomb)
    monkeypatch.setattr(sources, "MAX_ZIP_ENTRIES", 3)
    assert "limit of 3 files" in refusal(bomb)


def test_too_many_pixels_are_refused_from_the_headers(folder, monkeypatch):
    Image.new("1", (1100, 1000)).save(folder / "board.png")
    monkeypatch.setattr(reading, "MAX_MEGAPIXELS", 1)
    monkeypatch.setattr(reading, "_picture", None)
    assert "limit of 1 megapixels" in refusal(folder)


def test_a_zip_that_lies_about_a_size_is_refused(tiny):
    data = bytearray(zipped(pack_files(tiny)))
    size = data.rindex(b"PK\x01\x02") + 24
    data[size : size + 4] = (10).to_bytes(4, "little")
    assert "damaged" in refusal(bytes(data))


def test_a_locked_zip_says_so(tiny):
    data = bytearray(zipped(pack_files(tiny)))
    data[data.rindex(b"PK\x01\x02") + 8] |= 1
    assert "password" in refusal(bytes(data))


def test_zips_from_macos_and_windows_open(tiny):
    files, name = pack_files(tiny), unicodedata.normalize("NFD", "Zoé's board")
    litter = {
        f"__MACOSX/{name}/._pack.json": b"\0",
        f"__MACOSX/{name}/pack.json": b"\0",
        f"{name}/.DS_Store": b"\0",
        f"{name}/": b"",
    }
    assert read_pack(zipped({f"{name}/{path}": data for path, data in files.items()} | litter)) == tiny
    assert (
        read_pack(zipped({f"my/board/{path}".replace("/", "\\"): data for path, data in files.items()}))
        == tiny
    )


def test_a_zip_of_two_packs_is_not_guessed_at(tiny):
    assert "2 packs" in refusal(
        zipped({f"{top}/{path}": data for top in "ab" for path, data in pack_files(tiny).items()})
    )


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_location_data_does_not_survive_reading(folder, kind):
    exif = Image.Exif()
    exif[0x0112] = 6
    exif.get_ifd(0x8825)[0x001C] = "Secret Street"
    Image.new("RGB", (100, 120), "red").save(folder / "board.png", kind, exif=exif)
    assert b"Secret Street" in (folder / "board.png").read_bytes()
    pack = read_pack(folder)
    assert (pack.width, pack.height) == (120, 100)
    assert not any(b"Secret Street" in data for data in pack_files(pack).values())


@pytest.mark.parametrize("kind", ["JPEG", "PNG"])
def test_what_follows_a_pictures_end_does_not_survive_reading(folder, kind):
    picture = io.BytesIO()
    Image.new("RGB", (100, 100), "red").save(picture, kind)
    (folder / "board.png").write_bytes(picture.getvalue() + b"Secret Street")
    assert b"Secret Street" not in read_pack(folder).board.data


def test_a_zip_entry_with_no_name_is_passed_over(tiny):
    assert read_pack(zipped({zipfile.ZipInfo(""): b""} | pack_files(tiny))) == tiny

"""The small pack as a real game: printed, laid on a table and photographed."""

import pytest


@pytest.fixture(scope="session")
def photographed_game(app_pack, tmp_path_factory):
    """A folder with `board.png` (a scan), and `first.jpg` and `second.jpg`: cards 1 to 6, and 5 to 8."""
    import numpy as np
    from PIL import Image

    from benchmarks.importing.camera import photograph_cards
    from boards.card_face import draw_card_face

    folder, rng = tmp_path_factory.mktemp("game"), np.random.default_rng(1)
    Image.fromarray(app_pack.board.pixels).save(folder / "board.png", compress_level=1)
    faces = [draw_card_face(card, 375) for card in app_pack.cards[:8]]
    (folder / "first.jpg").write_bytes(photograph_cards(faces[:6], "oak", rng, 1400).jpeg)
    (folder / "second.jpg").write_bytes(photograph_cards(faces[4:], "red checks", rng, 1200).jpeg)
    return folder


@pytest.fixture(scope="session")
def pack_to_review(app_pack):
    """The small pack with a doubt on card 3, and a card 25 that was not placed."""
    from boards.importing.locating import NOT_THERE, WEAK
    from boards.pack import Picture
    from boards.review import Review, Unplaced

    portrait = Picture.from_pixels(app_pack.board.pixels[:160, :120], photo=True).data
    lost = Unplaced(25, "<b>table</b>.jpg", NOT_THERE, "blue", app_pack.cards[0].picture.data)
    return Review(
        {3: (WEAK,)}, (lost,), ("notes.txt is not a picture",), {3: portrait, 25: portrait}
    ).attached_to(app_pack)

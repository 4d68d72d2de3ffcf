from fractions import Fraction

import av
import numpy as np
import pytest

from boards.referee.recording import Recording
from boards.referee.video import video_frames
from common.errors import InputError

CODECS = {
    "webm": ("libvpx", "libopus"),
    "mkv": ("h264", "libopus"),
    "mp4": ("h264", "aac"),
    "avi": ("mpeg4", "pcm_s16le"),
}


def film(path, times, *, sound_seconds=0, live=False):
    """Noise at these milliseconds. `live` states no length, as a browser's recorder does."""
    video_codec, sound_codec = CODECS[path.suffix[1:]]
    options = {"live": "1"} if live else {"movflags": "faststart"}
    rng = np.random.default_rng(0)
    with av.open(str(path), "w", container_options=options) as file:
        video = file.add_stream(video_codec, 10, width=64, height=48, pix_fmt="yuv420p")
        sound = file.add_stream(sound_codec, 48000, layout="mono") if sound_seconds else None
        for at in times:
            frame = av.VideoFrame.from_ndarray(rng.integers(0, 256, (48, 64, 3), np.uint8), format="rgb24")
            frame.pts, frame.time_base = at, Fraction(1, 1000)
            file.mux(video.encode(frame))
        file.mux(video.encode())
        for start in range(0, 48000 * sound_seconds, 4800):
            silence = av.AudioFrame.from_ndarray(np.zeros((1, 4800), np.int16), layout="mono")
            silence.sample_rate, silence.pts = 48000, start
            file.mux(sound.encode(silence))
    return path


@pytest.mark.parametrize("kind", CODECS)
def test_a_video_whose_sound_is_longer_is_whole(tmp_path, kind):
    video = film(tmp_path / f"game.{kind}", range(0, 1000, 100), sound_seconds=3)
    assert [at for _, at in video_frames(video)] == pytest.approx(np.arange(10) / 10, abs=0.01)


@pytest.mark.parametrize("live", [False, True])
def test_a_video_with_uneven_frames_is_whole(tmp_path, live):
    times = [0, 100, 900, 1000, 2500, 2600]
    video = film(tmp_path / "game.webm", times, live=live)
    assert [1000 * at for _, at in video_frames(video)] == pytest.approx(times)


@pytest.mark.parametrize("kind", CODECS)
@pytest.mark.parametrize("sound_seconds", [0, 4])
def test_half_a_video_is_cut_off(tmp_path, kind, sound_seconds):
    video = film(tmp_path / f"game.{kind}", range(0, 4000, 100), sound_seconds=sound_seconds)
    video.write_bytes(video.read_bytes()[: video.stat().st_size // 2])
    with pytest.raises(InputError, match=r"cut off, after [12]\.\d s of 4\.\d s"):
        list(video_frames(video))


def test_a_phones_video_is_turned_upright(tmp_path):
    picture = np.zeros((48, 64, 3), np.uint8)
    picture[:8] = 255
    recording = Recording(tmp_path / "phone.mp4")
    recording.add(picture, 0)
    recording.close()
    level, clockwise = (
        np.array([a << 16, b << 16, 0, -b << 16, a << 16, 0, 0, 0, 1 << 30], ">i4").tobytes()
        for a, b in ((1, 0), (0, 1))
    )
    movie, _, rest = (tmp_path / "phone.mp4").read_bytes().rpartition(level)  # The track's matrix is last.
    (tmp_path / "phone.mp4").write_bytes(movie + clockwise + rest)
    ((frame, _),) = video_frames(tmp_path / "phone.mp4")
    assert frame.shape == (64, 48, 3) and frame[:, -6:].min() > 200 > frame[:, :30].max()


def test_a_recording_of_any_size_keeps_its_colours_and_its_speed(tmp_path):
    recording = Recording(tmp_path / "seen.mp4", 10)
    for at, colour in ((5.0, (200, 30, 30)), (5.01, (0, 0, 0)), (5.3, (30, 30, 200))):
        recording.add(np.full((721, 1281, 3), colour, np.uint8), at)
    recording.close()
    frames = list(video_frames(tmp_path / "seen.mp4"))
    assert [at for _, at in frames] == pytest.approx([0, 0.1, 0.2, 0.3])
    assert frames[0][0][9, 9] == pytest.approx((200, 30, 30), abs=4)
    assert frames[3][0][9, 9] == pytest.approx((30, 30, 200), abs=4)

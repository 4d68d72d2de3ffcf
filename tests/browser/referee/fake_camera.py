"""A video file that Chromium plays, over and over, as its camera."""

import cv2

RATE = 10


def fake_camera(folder, clips):
    """Chromium's flags for a camera that shows each RGB frame of `clips` for its number of seconds.

    Calling it again changes the video from the next time that a page opens the camera.
    """
    height, width = clips[0][0].shape[:2]
    path = folder / "camera.y4m"
    with path.with_suffix(".new").open("wb") as video:
        video.write(f"YUV4MPEG2 W{width} H{height} F{RATE}:1 Ip A1:1 C420jpeg\n".encode())
        for frame, seconds in clips:
            video.write(
                (b"FRAME\n" + cv2.cvtColor(frame, cv2.COLOR_RGB2YUV_I420).tobytes()) * round(seconds * RATE)
            )
    path.with_suffix(".new").replace(path)
    return ["--use-fake-device-for-media-stream", f"--use-file-for-fake-video-capture={path}"]

"""A video file that Chromium plays, over and over, as its camera."""

import base64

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


def show_instead(page, frame):
    """Makes the open page see this frame from now on, as when somebody reaches in or turns the page."""
    page.evaluate(
        """async ([width, height, pixels]) => {
          const bytes = Uint8ClampedArray.from(atob(pixels), (letter) => letter.charCodeAt(0));
          const frame = await createImageBitmap(new ImageData(bytes, width, height));
          const draw = CanvasRenderingContext2D.prototype.drawImage;
          CanvasRenderingContext2D.prototype.drawImage = function (_, ...place) {
            draw.call(this, frame, ...place);
          };
        }""",
        [*frame.shape[1::-1], base64.b64encode(cv2.cvtColor(frame, cv2.COLOR_RGB2RGBA)).decode()],
    )

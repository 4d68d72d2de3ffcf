"""What `zoomin doctor` checks for ZOOMIES!"""


def _voice() -> tuple[str, str]:
    from games.zoomies.voice.spotter import can_listen  # The doctor must start where OpenCV cannot.

    if can_listen():
        return "ok", "the speech model is installed"
    return (
        "note",
        'ZOOMIES! has buttons only. For shouting: `python run.py voice`, or `pip install ".[voice]"`',
    )


CHECKS = {"voice": _voice}

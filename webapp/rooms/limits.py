"""The limits on rooms. docs/limits.md states them."""

MAX_ROOMS = 100
MAX_STREAMS = 400
MAX_STREAMS_PER_DEVICE = 4
MAX_WAITING_INPUTS = 40
REMEMBERED_REQUESTS = 500
WRONG_CODES_A_MINUTE = 10
GUEST_ROOMS_A_MINUTE = 20
MAX_LAG_MS = 800
IDLE_SECONDS = 15 * 60
KEPT_DAYS = 14
ALWAYS_KEPT = 100  # The latest rooms are kept at any age, since the computer's date may be wrong.

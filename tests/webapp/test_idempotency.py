from tests.webapp.devices import GUEST_ADDRESS, Device

KEY = {"Idempotency-Key": "1"}


def add(device, name, headers=KEY):
    return device.http.post("/api/profiles", json={"name": name}, headers=headers)


def visitor(app):
    device = Device(app, GUEST_ADDRESS)
    device.http.get("/train")
    return device


def test_a_repeated_request_gets_the_first_reply_and_another_device_does_not(app):
    ana = visitor(app)
    first, again = add(ana, "Ana"), add(ana, "Ana")
    assert (again.status_code, again.json) == (200, first.json)
    assert add(ana, "Ana", {"Idempotency-Key": "2"}).status_code == 400
    assert [each["name"] for each in add(visitor(app), "Ben").json["profiles"]] == ["Ben"]


def test_a_refused_request_may_be_tried_again(app):
    ana = visitor(app)
    assert [add(ana, name).status_code for name in ("", "Ana")] == [400, 200]

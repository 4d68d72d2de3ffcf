"""An iPhone's rules for sound, as WebKit's source has them, played by Chromium."""

from tests.browser.playing import STILL, button, shown_card
from tests.browser.voices import FAKE_VOICES

IPHONE = """
Object.defineProperty(navigator, "vendor", { value: "Apple Computer, Inc." });
navigator.audioSession = { type: "auto" };
let locked = true;
speechSynthesis.speak = (utterance) => {
  if (["touchend", "click", "keydown"].includes(window.event?.type)) locked = false;
  if (locked) return;
  spoken.push(utterance.text);
  utterance.dispatchEvent(new Event("end"));
};
navigator.mediaDevices.getUserMedia = async () => {
  if (navigator.audioSession.type === "playback") throw new DOMException("", "InvalidStateError");
  return new MediaStream();
};
"""
SESSIONS = """async () => {
  const { openMicrophone, setMuted } = await import("/static/js/sound.js");
  const types = [navigator.audioSession.type];
  const note = () => types.push(navigator.audioSession.type);
  const { close } = await openMicrophone({});
  document.body.click(), note();
  close(), close(), note();
  setMuted(true), note();
  return types;
}"""


def test_an_iphone_speaks_and_sounds_despite_its_silent_switch_and_can_still_listen(
    open_page, live, app_pack
):
    page = open_page("phone", **STILL)
    page.add_init_script(FAKE_VOICES + IPHONE)
    page.goto(f"{live}/train")
    page.locator("[data-mode=untimed]").tap()
    button(page, "Start").tap()
    card = shown_card(page, app_pack)
    assert page.evaluate("spoken") == [" ", f"Find the {card.name}, and tap it"]
    assert page.evaluate(SESSIONS) == ["playback", "play-and-record", "playback", "auto"]

from tests.browser.voices import FAKE_VOICES

SAY = "async () => (await import('/static/js/speech.js')).say('Right, Anna!')"


def test_only_a_voice_of_the_device_itself_speaks(laptop, live):
    laptop.add_init_script(FAKE_VOICES)
    laptop.goto(f"{live}/about")
    laptop.evaluate(SAY)
    assert laptop.evaluate("[spoken, voicesUsed]") == [["Right, Anna!"], ["Local"]]
    laptop.evaluate("voices.pop()")
    laptop.evaluate(SAY)
    assert laptop.evaluate("voicesUsed") == ["Local"]

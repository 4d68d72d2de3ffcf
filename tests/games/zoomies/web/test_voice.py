"""Bursts, whose shout it was, and the words."""

import numpy as np
import pytest

from benchmarks.zoomies.shouts import recording, stream
from benchmarks.zoomies.talk import HELD_OUT_SCRIPT, TUNING_SCRIPT
from benchmarks.zoomies.voices import HELD_OUT, TUNING
from games.zoomies.art.pet import Pet
from games.zoomies.rules.cards import Word
from games.zoomies.voice.bursts import BurstFinder
from games.zoomies.voice.microphones import Microphones
from games.zoomies.voice.sound import RATE
from games.zoomies.voice.spotter import decide, spoken_name, spotter
from tests.games.zoomies.web.sounds import VOICE, hum, needs_a_voice, track


def credited(shouts, spot=lambda sound: Word.PACK):
    return [(call.device, call.word, call.at) for shout in shouts for call in shout.calls(spot)]


@pytest.mark.parametrize("stretch", [77, 1920, 48_000])
def test_a_burst_is_timed_from_its_soft_start_however_the_sound_arrives(stretch):
    sound, finder = track(3000, (hum(90), 1000, 0.005), (hum(300), 1090, 0.3)), BurstFinder()
    pieces = range(0, len(sound), stretch)
    (burst,) = (each for at in pieces for each in finder.add(sound[at : at + stretch], 5000 + at // 16))
    assert burst.began == pytest.approx(6000, abs=15)


@pytest.mark.parametrize("ms", [30, 2500])
def test_a_click_or_a_sentence_is_no_burst(ms):
    assert stream([track(4000, (hum(ms), 600, 0.3))]) == []


@pytest.mark.parametrize("seed", range(4))
def test_a_low_voice_is_found_10_db_over_the_noise(seed):
    vowel = np.sin(np.arange(3200) * 0.2).astype(np.float32)
    assert len(stream([recording(vowel, 10, np.random.default_rng(seed))])) == 1


def test_a_burst_ends_though_the_noise_has_swollen():
    sound = track(1500, (hum(300), 700, 0.008))
    sound[RATE:] *= 1.4
    assert len(stream([sound])) == 1


def test_a_shout_over_talk_is_timed_from_the_shout():
    sound = track(4000, (hum(3000), 600, 0.02), (hum(300), 1500, 0.4))
    assert credited(stream([sound])) == [("0", Word.PACK, pytest.approx(1500, abs=15))]


def test_one_shout_at_three_phones_counts_once_for_the_loudest():
    phones = [track(2000, (hum(300), 700, gain), seed=seed) for seed, gain in enumerate([0.1, 0.3, 0.25])]
    assert credited(stream(phones, [-40, 0, 40])) == [("1", Word.PACK, pytest.approx(700, abs=15))]


def test_of_two_who_shout_the_same_word_the_earlier_is_credited_though_the_later_is_louder():
    first = track(2000, (hum(400), 700, 0.2), (hum(400), 920, 0.1))
    second = track(2000, (hum(400), 700, 0.06), (hum(400), 920, 0.4))
    (one, _, sooner), (other, _, later) = credited(stream([first, second], [0, 0]))
    assert (one, other, sooner < later) == ("0", "1", True)


def test_two_words_at_once_go_each_to_its_own_phone():
    phones = [track(2000, (hum(ms), 700, 0.3)) for ms in (200, 600)]
    calls = credited(stream(phones, [0, 0]), lambda sound: Word.PACK if len(sound) < 12_000 else Word.MINE)
    assert {call[:2] for call in calls} == {("0", Word.PACK), ("1", Word.MINE)}


def test_a_stalled_phone_holds_nobody_up_and_is_not_credited_later():
    sound, microphones = track(2500, (hum(300), 700, 0.3)), Microphones()
    microphones.hear("slow", sound[:8000], 0)
    assert len(microphones.hear("quick", sound, 0)) == 1
    assert microphones.hear("slow", sound[8000:], 500) == []


def test_a_new_games_clock_starts_the_listening_afresh():
    sound, microphones = track(1500, (hum(300), 700, 0.3)), Microphones()
    assert [len(microphones.hear("0", sound, 0)) for _ in range(2)] == [1, 1]


def test_a_false_call_must_be_clearer_than_a_right_one():
    faint = dict.fromkeys(Word, -3.0) | {Word.MINE: 0.5}
    assert [decide(faint, right) for right in (Word.MINE, Word.PACK, None)] == [Word.MINE, None, None]
    assert decide(faint | {Word.MINE: 1.1}, Word.PACK) == Word.MINE


@pytest.mark.parametrize(
    ("pet", "spoken"),
    [
        (Pet("ZOË 2"), "Zoe"),
        (Pet("mr. o'hara"), "Mr O'hara"),
        (Pet("ポチ"), ""),
        (Pet("ポチ", None, "pochi"), "Pochi"),
    ],
)
def test_how_a_name_is_listened_for(pet, spoken):
    assert spoken_name(pet) == spoken


def test_what_is_held_out_was_not_learnt_from():
    tuning, held_out = (
        {*script.exclamations, *script.sentences, *script.names, *voices}
        for script, voices in ((TUNING_SCRIPT, TUNING), (HELD_OUT_SCRIPT, HELD_OUT))
    )
    assert not tuning & held_out


@needs_a_voice
@pytest.mark.parametrize("pitch", [0.1, 0.23, 0.52])
def test_the_games_own_beeps_are_no_calls(pitch):
    beep = np.sin(np.arange(4800) * pitch) * np.geomspace(1, 0.02, 4800)
    (shout,) = stream([track(1500, (beep.astype(np.float32), 600, 0.3))])
    scores = spotter().scores(shout.bursts[0][1].sound, "Pepper")
    assert not any(decide(scores, right) for right in Word)


@needs_a_voice
@pytest.mark.parametrize(
    ("said", "word"),
    [
        ("Pack!", Word.PACK),
        ("Mine!", Word.MINE),
        ("Zoomies!", Word.ZOOMIES),
        ("Pepper!", Word.NAME),
        ("Ha ha ha!", None),
        ("Oh no!", None),
        ("I think that one was mine, actually.", None),
    ],
)
def test_calls_are_heard_and_laughter_and_talk_are_not(said, word):
    shouts = stream([recording(VOICE.say(said), 25, np.random.default_rng(0))])
    calls = credited(shouts, spotter().for_card("Pepper", word or Word.MINE))
    assert [call[1:] for call in calls] == ([(word, pytest.approx(600, abs=80))] if word else [])

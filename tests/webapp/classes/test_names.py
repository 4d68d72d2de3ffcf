import random

import pytest

from webapp.classes.names import read_names
from webapp.inputs import clean_name

WHOLE = ["Ana Lee", "Ben Okafor", "Zoë O'Neill"]


@pytest.mark.parametrize(
    "pasted",
    [
        "Ana Lee\nBen Okafor\nZoë O'Neill",
        "\ufeff  Ana\u00a0 Lee \r\n\r\nBen Okafor\rZoe\u0308 O'Neill\u200b\r\n",
        "Ana Lee, Ben Okafor, Zoë O'Neill",
        "Ana Lee,Ben Okafor,Zoë O'Neill,",
        "Ana Lee,\nBen Okafor,\nZoë O'Neill",
        "Ana Lee\tBen Okafor\tZoë O'Neill",
        "Ana Lee <ana@school.test>; Ben Okafor <ben@school.test>; Zoë O'Neill <zoe@school.test>",
        "Lee, Ana; Okafor, Ben; O'Neill, Zoë",
        "Lee, Ana\nOkafor, Ben\nO'Neill, Zoë",
        '"Lee, Ana"\n"Okafor, Ben"\n"O\'Neill, Zoë"',
        "1. Ana Lee\n2) Ben Okafor\n10 Zoë O'Neill",
        "1.\tAna Lee\n2.\tBen Okafor\n3.\tZoë O'Neill",
        "Class 3B\n• Ana Lee\n- Ben Okafor\n* Zoë O'Neill\nTotal: 3",
        "Name\nAna Lee\nBen Okafor\nName\nZoë O'Neill",
        "Ana\tLee\nBen\tOkafor\nZoë\tO'Neill",
        "Ana,Lee\nBen,Okafor\nZoë,O'Neill",
        "17\tAna\tLee\tF\t03/04/2018\n18\tBen\tOkafor\tM\t05/06/2018\n19\tZoë\tO'Neill\tF\t07/08/2018",
        "3B\tAna Lee\tJo Lee\n3B\tBen Okafor\tAda Okafor\n3B\tZoë O'Neill\tPat O'Neill",
        "Lee, Ana\tPresent\nOkafor, Ben\tAbsent\nO'Neill, Zoë\tLate",
        "Ana Lee, 7\nBen Okafor, 8\nZoë O'Neill, 7",
        "Oak School\nUPN\tLegal Surname\tForename(s)\nA1\tLee\tAna\nA2\tOkafor\tBen\n\t\t\nA3\tO'Neill\tZoë",
        "Class\tParent name\tPupil's name\n3B\tJo\tLee, Ana\n3B\tAda\tOkafor, Ben\n3B\tPat\tO'Neill, Zoë",
        "Class,Name\nYear 3,Ana Lee\nYear 3,Ben Okafor\nYear 3,Zoë O'Neill",
        "last_name,first_name,Preferred name\nLee,Anastasia,Ana\nOkafor,Ben,\nO'Neill,Zoë,",
        "Full name\tFirst name\nAna Lee\tAna\nBen Okafor\tBen\nZoë O'Neill\tZoë",
        "Name;Vorname;Klasse\nLee;Ana;3b\nOkafor;Ben;3b\nO'Neill;Zoë;3b",
        "Last, First\nLee, Ana\nOkafor, Ben\nO'Neill, Zoë",
        "Name (Last, First)\tAge\nLee, Ana\t7\nOkafor, Ben\t8\nO'Neill, Zoë\t7",
        'Student\tNotes\nAna Lee\t"Sits at\nthe front"\nBen Okafor\t\nZoë O\'Neill\t',
        "\"Ana Lee\tF\nBen Okafor\tM\nZoë O'Neill\tF",
    ],
)
def test_a_list_is_read_however_it_was_kept(pasted):
    assert read_names(pasted) == WHOLE


@pytest.mark.parametrize(
    ("pasted", "names"),
    [
        ("Oliver\noliver\nOliver", ["Oliver", "oliver 2", "Oliver 3"]),
        ("Pupil 1\nPupil 2", ["Pupil 1", "Pupil 2"]),
        ("Pupil 1, Pupil 2", ["Pupil 1", "Pupil 2"]),
        ("Ben 2", ["Ben 2"]),
        ("Ana, Ben, Cy\nDi, Ed", ["Ana", "Ben", "Cy", "Di", "Ed"]),
        ("Lee, Ana\nKing, Martin, Jr.\nOkafor, Ben", ["Ana Lee", "Martin King Jr.", "Ben Okafor"]),
        ("Ana Lee\nBen Child\nLast\nCy", ["Ana Lee", "Ben Child", "Last", "Cy"]),
        ("李明\nمحمد علي\nNguyễn Văn An", ["李明", "محمد علي", "Nguyễn Văn An"]),
        ("Ana\tOak\nBen\tElm\nCy\tOak\nDi\tElm", ["Ana", "Ben", "Cy", "Di"]),
        ("Ana\t\nBen\tK\nBen\tT", ["Ana", "Ben K", "Ben T"]),
        ("Maria del Carmen Fernández García", ["Maria García"]),
        ("Alexandrina Featherstonehaugh-Smythe", ["Alexandrina F."]),
        (f"{'A' * 30}\n{'A' * 30}", ["A" * 24, "A" * 22 + " 2"]),
        ("", []),
        ("Name\n\n12\n---", []),
    ],
)
def test_awkward_names(pasted, names):
    assert read_names(pasted) == names


def test_any_text_gives_names_that_a_seat_can_have():
    rng = random.Random(0)
    parts = [*'\t\n\r,;" \0.1@-\u202e', "Name", "Ana", "Surname", "x" * 30, "Ben Lee"]
    for _ in range(1500):
        names = read_names("".join(rng.choices(parts, k=rng.randrange(25))))
        assert [clean_name(name) for name in names] == names
        assert len({name.casefold() for name in names}) == len(names)

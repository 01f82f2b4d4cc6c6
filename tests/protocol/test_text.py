"""Names, chat lines and room codes, as people type them."""

import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tablee_protocol.codecs import read_request
from tablee_protocol.errors import Refusal
from tablee_protocol.text import clean, fold, is_code, tidy_code

DIRECTIONS = "\u061c\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"


def name(typed):
    return read_request({"type": "hello", "name": typed}).name


def line(typed):
    return read_request({"type": "say", "room": "ABCDEF", "text": typed}).text


@pytest.mark.parametrize(
    "typed",
    [
        "Léa",
        "Le\u0301a",
        "李小龙",
        "أحمد",
        "علی\u200cرضا",
        "अर्जुन",
        "👩\u200d👩\u200d👧",
        "❤\ufe0f",
        "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f",
        "<b>x</b>",
        "__proto__",
        "O'Neil Jr.",
        "😀" * 24,
    ],
)
def test_a_name_keeps_its_accents_script_and_emoji(typed):
    assert name(typed) == typed


@pytest.mark.parametrize("unsafe", [*DIRECTIONS, *"\x00\x07\x1b\n\x7f\x85\x9b\u2028\u2029\ufeff"])
def test_a_name_loses_control_and_direction_characters(unsafe):
    assert name(f"{unsafe} Lé{unsafe}a {unsafe}") == "Léa"
    assert name("x" * 24 + unsafe) == "x" * 24


@pytest.mark.parametrize("typed", ["", " ", "\xa0\u3000", "\u200d", "\u3164", "\u2800", "\u0301"])
def test_a_name_that_shows_nothing_is_refused(typed):
    with pytest.raises(Refusal, match="name: must not be blank"):
        name(typed)


def test_a_text_that_is_too_long_is_refused_with_its_length():
    with pytest.raises(Refusal, match="at most 24 characters, not 25"):
        name("é" * 25)
    with pytest.raises(Refusal, match="at most 300 characters, not 301"):
        line("é" * 301)
    assert line("é" * 300) == "é" * 300


def test_a_pasted_paragraph_becomes_one_line():
    assert line("well\r\nplayed\tall\u2028of\x0byou\n") == "well played all of you"


@given(st.text(st.characters() | st.sampled_from(DIRECTIONS + " \x1b")))
def test_a_cleaned_text_is_safe_to_print_and_stays_as_it_is(text):
    cleaned = clean(text)
    assert not {unicodedata.category(c) for c in cleaned} & {"Cc", "Cs", "Zl", "Zp"}
    assert not set(cleaned) & set(DIRECTIONS)
    assert clean(cleaned) == cleaned


@pytest.mark.parametrize("typed", ["abc234", " ABC 234\n", "abc-234", "ABC\u2011234", "ABC\xa0234"])
def test_case_spaces_and_dashes_do_not_matter_in_a_code(typed):
    assert tidy_code(typed) == "ABC234"


def test_a_code_has_no_look_alikes():
    assert [c for c in "0O1IL2" if is_code(c * 6)] == ["2"]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Élodie", "elodie"),
        ("E\u0301LODIE", "élodie"),
        ("STRASSE", "Straße"),
        ("Łukasz Sørensen, CŒUR", "lukasz sorensen, coeur"),
        ("İPEK Işık", "ipek isik"),
        ("ΟΔΥΣΣΕΎΣ", "οδυσσευς"),
        ("ЁЖИК", "ежик"),
        ("مُحَمَّد", "محمد"),
        ("\uff21\U0001d40d\u24ddª", "anna"),
        ("a\u200dn\u00adn\ufe0f\u3164\u034fa\x07", "anna"),
        ("a\u0336n\u0336\u0489na\u0321\u035c", "anna"),
        ("\u1112\u1161\u11ab", "한"),
        ("ｶﾞ", "ガ"),
    ],
)
def test_folding_sees_through_case_accents_forms_and_invisible_characters(one, other):
    assert fold(one) == fold(other)


@pytest.mark.parametrize(
    ("part", "whole"), [("하", "한"), ("か", "が"), ("कल", "कुल"), ("ab", "a b")]
)
def test_folding_keeps_what_spells_another_word(part, whole):
    assert fold(part) not in fold(whole)


@given(st.text())
def test_folding_does_not_depend_on_how_a_text_is_composed(text):
    assert fold(unicodedata.normalize("NFD", text)) == fold(unicodedata.normalize("NFC", text))

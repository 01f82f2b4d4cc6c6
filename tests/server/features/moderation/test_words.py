"""Which texts a list of words refuses."""

import pytest

from tablee_server.features.moderation.blocklist import RESERVED_NAMES
from tablee_server.features.moderation.words import WordList

LIST = WordList(
    ["con", "Pute", "cunt", "sale type", "merd*", "*nazi*", "1488", "🖕", "馬鹿", "дурак"],
    RESERVED_NAMES,
)


@pytest.mark.parametrize(
    "text",
    [
        *("con", "CON", "cOn", "Cön", "co\u0308n", "c\u200do\u00adn", "c\u034fon", "ＣＯＮ", "𝐜𝐨𝐧"),
        *("gros con", "Gros_CON", "GrosCon", "GROSCon", "con99", "xX-con-Xx", "quel con!", "l'con"),
        *("c.o.n", "c o n", "gros\u2800con", "con😀", "\u0441\u043en", "Sale  Type", "saletype"),
        *(
            "merdeux",
            "Néonazis",
            "a1488",
            "toi🖕🏻",
            "この馬鹿が",
            "ДУРАК",
            "PU\u0422E",
            "\u039d\u0391\u0396\u0399",
            "co\U000e0080n",
        ),
    ],
)
def test_a_listed_word_is_found_however_it_is_written(text):
    assert LIST.refuses(text) and LIST.refuses_name(text)


@pytest.mark.parametrize(
    "text",
    [
        *("Constance", "CONRAD", "Bacon", "Mâcon", "Falcon 9", "Con\u00adstance", "Scunthorpe"),
        *("j'ai pu te dire", "Député", "Marc On", "salé", "Emmerdale", "114880", "Дураков", "😀"),
        *("Badminton", "Admin Anna", "Le Serveur Fou", "Ada"),
    ],
)
def test_a_text_that_merely_contains_one_is_not(text):
    assert not LIST.refuses(text) and not LIST.refuses_name(text)


@pytest.mark.parametrize(
    "name",
    ["Admin", "ADMIN", "[admin]", "Ädmin 2", "A d m i n", "Ad\u200dmin", "\u0410dmin", "★Tablee★"],
)
def test_a_reserved_name_is_refused_as_a_name_and_not_in_chat(name):
    assert LIST.refuses_name(name) and not LIST.refuses(name)

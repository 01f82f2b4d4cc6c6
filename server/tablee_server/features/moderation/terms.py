"""What a player is told of a ban or a mute, in English."""

from datetime import UTC, datetime

from tablee_server.features.moderation.store import Sanction


def terms(sanction: Sanction) -> str:
    """Its end and the operator's note, if it has those. Never its reason."""
    sentences = []
    if sanction.until is not None:
        end = datetime.fromtimestamp(sanction.until / 1000, UTC)
        sentences.append(f"This ends on {end:%Y-%m-%d at %H:%M} UTC.")
    if sanction.note:
        sentences.append(f"They say: {sanction.note}")
    return " ".join(sentences)


def ends_ms(sanction: Sanction, date: int) -> int | None:
    return None if sanction.until is None else max(0, sanction.until - date)


def holds(sanction: Sanction, date: int) -> bool:
    return ends_ms(sanction, date) != 0

"""Messages that are nearly valid."""

from hypothesis import strategies as st

from tablee_protocol.messages import REQUESTS

FIELDS = sorted({field for model in REQUESTS.values() for field in model.model_fields})
EDGES = [0, 1, -1, 1.0, 2**31, 2**53 + 1, -(2**63), 2**64 - 1, "", "1", "\0\x1b\u202e", "x" * 5000]

keys = st.sampled_from([*FIELDS, "kind", "__proto__", "self"]) | st.text(max_size=8)
values = st.recursive(
    st.none()
    | st.booleans()
    | st.sampled_from(EDGES)
    | st.integers(-(2**63), 2**64 - 1)
    | st.floats()
    | st.text(max_size=30),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(keys, inner, max_size=3),
    max_leaves=6,
)


@st.composite
def changed(draw, value):
    """The same value but for one place, at any depth."""
    if not isinstance(value, dict | list) or not value:
        return draw(values)
    value = value.copy()
    place = draw(st.sampled_from(list(value) if isinstance(value, dict) else range(len(value))))
    match draw(st.sampled_from(["change", "change", "drop", "add"])):
        case "drop":
            del value[place]
        case "add" if isinstance(value, dict):
            value[draw(keys)] = draw(values)
        case _:
            value[place] = draw(changed(value[place]))
    return value


def with_one_wrong_byte(frame):
    for at in range(len(frame)):
        for byte in b'\x00"\\1\x81\x91\xc0\xc1\xc4\xc7\xcb\xd6\xdb\xdd\xed\xff':
            yield frame[:at] + bytes([byte]) + frame[at + 1 :]

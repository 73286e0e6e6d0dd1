import pytest

from tickproof.client.address import Address


@pytest.mark.parametrize(
    ("written", "password"),
    [(text, text) for text in ("Tr0ub#dor", "a/b?c", "a@b:c", "[x]", "100%")] + [("%2541", "%41")],
)
def test_an_rcon_password_may_hold_any_character(written, password):
    address = Address.parse(f"rcon://:{written}@[::1]:25575", "tp_x")

    assert (address.password, address.host, address.port) == (password, "::1", 25575)

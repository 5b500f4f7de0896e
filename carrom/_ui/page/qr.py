"""A link as a QR code."""

from functools import lru_cache

from carrom._text import say


@lru_cache(maxsize=1)
def qr_code(link: str) -> str:
    import segno  # not before it is wanted, as it would slow the first board

    code = segno.make_qr(link)
    return code.svg_inline(omitsize=True, light="#fff", border=3, title=say("share.qr_code"))

"""A position, a stroke or a puzzle as a link. All of it is in the part after the #."""

from carrom.links._format import from_link, to_link

__all__ = ["from_link", "to_link"]

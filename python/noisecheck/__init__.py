"""Declares the subjects of a gate file, for pytest and for `noisecheck gate`."""

from ._subjects import subject

__all__ = ["subject"]

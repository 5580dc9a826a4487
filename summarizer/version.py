"""The version of the library and of the site, which are released together."""

__version__ = "0.3.0"

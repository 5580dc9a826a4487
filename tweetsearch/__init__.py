def __getattr__(name: str) -> str:
    """`__version__`, on demand: the library loads numpy, which `cli` must configure first."""
    if name != "__version__":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from summarizer.version import __version__

    return __version__

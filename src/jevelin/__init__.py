"""A browser agent that proves it arrived.

>>> import jevelin
>>> jevelin.run("What is the price of the Trail bottle?", "https://shop.example").answer
"""

TYPE_CHECKING = False  # Importing `typing` would take a third of the time of `jevelin --help`.

if TYPE_CHECKING:
    from jevelin.api import *  # noqa: F403

    __version__: str
else:
    # Loaded on first use, so that `jevelin --help` does not pay for the library.
    def __getattr__(name: str) -> object:
        import importlib
        from importlib.machinery import PathFinder

        if name == "__version__":
            return importlib.import_module("importlib.metadata").version("jevelin")
        folders = globals()["__path__"]  # `from jevelin import exits` asks here before it looks in these.
        may_be_public = name == "__all__" or not (name.startswith("_") or PathFinder.find_spec(name, folders))
        api = importlib.import_module("jevelin.api") if may_be_public else None
        if api and name in ("__all__", *api.__all__):
            return getattr(api, name)
        raise AttributeError(f"module 'jevelin' has no attribute '{name}'")

    def __dir__() -> list[str]:
        return list(__getattr__("__all__"))

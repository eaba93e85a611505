"""The errors that misuse raises."""


class VGAError(ValueError):
    """An unsupported mode or function, a wrong buffer or a value out of range. The card is unchanged."""


class RefusedCallError(VGAError):
    """The BIOS has no such function or mode. Under DOS the call would do nothing."""


class HostError(Exception):
    """A window cannot be opened, or a host was given a value that it cannot use."""

"""What a Python gate file imports. `noisecheck gate` supplies this module, so there is nothing to install."""

_subjects = []


def subject(kind, name=None, knownFailure=None, timeout=None, **conventions):
    """Declares the function below as a subject. It is called with keyword arguments, and is returned unchanged."""
    if not isinstance(kind, str):
        raise TypeError('give the kind, as in @subject("auc")')

    def declare(function):
        if not callable(function):
            raise TypeError(f"@subject needs a function, not {function!r}")
        declaration = {
            "name": name or getattr(function, "__name__", None),
            "kind": kind,
            "conventions": conventions,
            "knownFailure": knownFailure,
            "timeout": timeout,
        }
        _subjects.append((declaration, function))
        return function

    return declare

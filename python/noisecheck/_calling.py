"""One call of a subject, under its conventions. The worker and the snippets both call it this way."""

from __future__ import annotations

import importlib
import inspect
import re
from collections.abc import Mapping
from typing import Any

from ._arrays import as_array, plain
from ._subjects import Function, Subject, camel_case

DIFFERENTIATED = ("logits", "probabilities", "scores")


class SetUpError(Exception):
    """The subject is declared wrongly, and no input is at fault."""


def body_of(function: Function) -> Function:
    """A PyTorch module takes any arguments, and hands them to `forward`."""
    return getattr(function, "forward", function)


class Caller:
    def __init__(self, subject: Subject, reference: bool = False) -> None:
        self.function = subject.reference if reference and subject.reference else subject.function
        self.title = f'{"the reference of " if reference else ""}subject "{subject.name}"'
        self.library = str(subject.conventions.get("arrays") or "lists")
        self.precision = subject.conventions.get("precision") or "float64"
        self.gradient = bool(subject.conventions.get("gradient")) and not reference
        try:
            self.signature: inspect.Signature | None = inspect.signature(body_of(self.function))
        except (TypeError, ValueError):  # Compiled code may have none.
            self.signature = None
        parameters = list(self.signature.parameters) if self.signature else []
        self.spellings = {camel_case(name): name for name in parameters if camel_case(name) not in parameters}
        if self.library in ("numpy", "torch"):
            try:
                importlib.import_module(self.library)
            except ImportError as error:
                raise SetUpError(f'{self.title} has arrays="{self.library}", but: {error}') from error

    def __call__(self, data: Mapping[str, Any]) -> Any:
        inputs = {name: self.converted(value) for name, value in data.items()}
        result = self.with_autograd(inputs) if self.gradient and self.library == "torch" else self.call(inputs)
        if self.gradient and isinstance(result, (tuple, list)) and len(result) == 2:
            result = {"value": result[0], "gradient": result[1]}
        return plain(result)

    def converted(self, value: Any) -> Any:
        if self.library == "lists" or not isinstance(value, list):
            return value
        return as_array(value, self.library, self.precision)

    def call(self, inputs: Mapping[str, Any]) -> Any:
        arguments = {self.spellings.get(name, name): value for name, value in inputs.items()}
        try:
            result = self.function(**arguments)
        except TypeError:
            # Only now, since a decorator may supply what the signature seems to lack.
            self.check_parameters(arguments)
            raise
        except RuntimeError as error:
            self.check_precision(error)
            raise
        if inspect.iscoroutine(result):
            return importlib.import_module("asyncio").run(result)
        return result

    def check_parameters(self, arguments: Mapping[str, Any]) -> None:
        if self.signature is None:
            return
        try:
            self.signature.bind(**arguments)
        except TypeError as error:
            takes = ", ".join(self.signature.parameters)
            raise SetUpError(
                f"{self.title} takes ({takes}), but its inputs are ({', '.join(arguments)}), passed by name: {error}"
            ) from None

    def check_precision(self, error: RuntimeError) -> None:
        """PyTorch's default is float32, the gate's is float64, and PyTorch will not multiply one by the other."""
        mixed = {"double", "float"} <= set(re.findall(r"\w+", str(error).lower()))
        if mixed and (self.library, self.precision) == ("torch", "float64"):
            raise SetUpError(
                f'{self.title} gets float64 tensors, but has float32 ones of its own: declare precision="float32". '
                f"PyTorch says: {error}"
            ) from error

    def with_autograd(self, inputs: Mapping[str, Any]) -> Any:
        """A loss that is cut off from the graph has the gradient 0, as it has in training."""
        torch = importlib.import_module("torch")
        name = next(name for name in DIFFERENTIATED if name in inputs)
        leaf = inputs[name].requires_grad_()
        with torch.enable_grad():
            # A model's output is no leaf, so a loss may change it in place.
            loss = self.call({**inputs, name: leaf.clone()})
            if isinstance(loss, (tuple, Mapping)):
                return loss
            if getattr(loss, "requires_grad", False):
                loss.sum().backward()
        return loss, torch.zeros_like(leaf) if leaf.grad is None else leaf.grad

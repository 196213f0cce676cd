"""One call of a subject, under its conventions. The worker and the snippets both call it this way."""

from __future__ import annotations

import importlib
import inspect
import re
from collections.abc import Mapping
from typing import Any

from ._arrays import as_array, plain
from ._subjects import Subject, camel_case, signature_of

DIFFERENTIATED = ("logits", "probabilities", "scores")
LOSS_KINDS = re.compile(r"[a-z]+-(loss|entropy|risk)")
GIVEN_UNDER = {
    "weights": "weights=True",
    "classWeights": "class_weights=True",
    "probabilities": 'input="probabilities"',
    "targets": 'targets="soft"',
}


class SetUpError(Exception):
    """The subject is declared wrongly, and no input is at fault."""


class Caller:
    def __init__(self, subject: Subject, reference: bool = False) -> None:
        self.function = subject.reference if reference and subject.reference else subject.function
        self.title = f'{"the reference of " if reference else ""}subject "{subject.name}"'
        self.library = str(subject.conventions.get("arrays") or "lists")
        self.precision = subject.conventions.get("precision") or "float64"
        declared = subject.conventions.get("gradient")
        is_loss = LOSS_KINDS.fullmatch(str(subject.declaration["kind"])) is not None
        self.gradient = is_loss and self.library == "torch" if declared is None else bool(declared)
        self.may_lack_gradient = reference or declared is None
        self.is_reference = reference
        self.listed: Any = subject.conventions.get("inputs")
        self.signature = signature_of(self.function)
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
        is_pair = isinstance(result, tuple if self.is_reference else (tuple, list)) and len(result) == 2
        if self.gradient and is_pair:
            result = {"value": result[0], "gradient": result[1]}
        return plain(result)

    def converted(self, value: Any) -> Any:
        if self.library == "lists" or not isinstance(value, list):
            return value
        return as_array(value, self.library, self.precision)

    def call(self, inputs: Mapping[str, Any]) -> Any:
        arguments = {self.spellings.get(name, name): value for name, value in inputs.items()}
        # `inputs` also gives the order, for a function whose parameters have other names.
        by_place = self.listed and not (self.signature and self.binds(arguments))
        try:
            result = self.function(*(inputs[name] for name in self.listed)) if by_place else self.function(**arguments)
        except TypeError:
            # Only now, since a decorator may supply what the signature seems to lack.
            if not by_place:
                self.check_parameters(arguments)
            raise
        except RuntimeError as error:
            self.check_precision(error)
            raise
        if inspect.iscoroutine(result):
            return importlib.import_module("asyncio").run(result)
        return result

    def binds(self, arguments: Mapping[str, Any]) -> bool:
        try:
            return self.signature is not None and bool(self.signature.bind(**arguments))
        except TypeError:
            return False

    def check_parameters(self, arguments: Mapping[str, Any]) -> None:
        if self.signature is None:
            return
        try:
            self.signature.bind(**arguments)
        except TypeError as error:
            takes = ", ".join(self.signature.parameters)
            lacking = [camel_case(name) for name in self.signature.parameters if name not in arguments]
            hints = [f". For {name}, declare {GIVEN_UNDER[name]}" for name in lacking if name in GIVEN_UNDER]
            raise SetUpError(
                f"{self.title} takes ({takes}), but its inputs are ({', '.join(arguments)}), passed by name: {error}"
                + "".join(hints)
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
        leaf = inputs[name].clone().requires_grad_()
        with torch.enable_grad():
            try:
                # A model's output is no leaf, so a loss may change it in place.
                loss = self.call({**inputs, name: leaf.clone()})
            except RuntimeError as error:
                # Code that leaves PyTorch, as through `numpy()`, refuses a tensor that is tracked.
                loss = self.call(inputs) if self.may_lack_gradient and "grad" in str(error) else None
                if loss is None or (torch.is_tensor(loss) and not self.is_reference):
                    raise
            if isinstance(loss, (tuple, Mapping)):
                return loss
            if getattr(loss, "requires_grad", False):
                loss.sum().backward()
            elif self.is_reference or (self.may_lack_gradient and not torch.is_tensor(loss)):
                return {"value": loss, "untracked": True}
        return loss, torch.zeros_like(leaf) if leaf.grad is None else leaf.grad

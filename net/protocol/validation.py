"""Rejects values that have the right types but break their `bounds` or `invariants`.

An error names the field and never quotes a string, so it cannot hold a card, a PIN or a token.
"""

from collections.abc import Callable, Sized
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin, get_type_hints

from engine.actions import Action
from engine.board import SeatCard
from engine.cards import Card
from net.protocol.bounds import LOCAL_ONLY, Bound
from net.protocol.errors import WireError
from net.protocol.invariants import ENGINE_FIELD_TYPES, INVARIANTS, check_update
from net.protocol.replies import Reply, Update

Validator = Callable[[Any], None]

_FULLY_PARSED_TYPES = (NoneType, bool, Enum, Card, Action)  # conversion leaves nothing to check


def validate_value(value: Any) -> None:
    """Raise WireError unless the dataclass `value` and everything in it is valid."""
    _build_class_validator(value.__class__)(value)


def validate_reply(reply: Reply, previous_update: Update | None) -> None:
    """Validate `reply`, skipping the fields that it shares with the connection's `previous_update`."""
    if not isinstance(reply, Update):
        validate_value(reply)
        return
    for name, validate_field in _build_field_validators(Update).items():
        value = getattr(reply, name)
        if previous_update is None or value is not getattr(previous_update, name):
            validate_field(value)
    check_update(reply, previous_update)


@cache
def _build_field_validators(owner: type) -> dict[str, Validator]:
    field_types = get_type_hints(owner, include_extras=True)
    if owner.__module__.startswith("engine."):
        field_types = {name: ENGINE_FIELD_TYPES.get(name, hint) for name, hint in field_types.items()}
    validators = {
        name: _build_validator(hint, f"{owner.__name__}.{name}") for name, hint in field_types.items()
    }
    return {name: validator for name, validator in validators.items() if validator}


@cache
def _build_class_validator(owner: type) -> Validator:
    checks_own_fields = hasattr(owner, "__post_init__")
    field_validators = () if checks_own_fields else tuple(_build_field_validators(owner).items())
    check_invariants = INVARIANTS.get(owner)

    def validate_instance(instance: object) -> None:
        for name, validate_field in field_validators:
            validate_field(getattr(instance, name))
        if check_invariants:
            check_invariants(instance)

    return validate_instance


def _build_validator(hint: Any, path: str, is_bounded: bool = False) -> Validator | None:
    """Return a validator for `hint`, or None if it needs none. Raise TypeError if it lacks a bound."""
    origin = get_origin(hint)
    arguments = get_args(hint)
    if origin is Annotated:
        inner_hint, *bounds = arguments
        validate_inner = None if LOCAL_ONLY in bounds else _build_validator(inner_hint, path, is_bounded=True)
        return _build_bounds_validator(bounds, path, validate_inner)
    if origin in (Union, UnionType):
        return _build_union_validator(arguments, path)
    if origin is tuple and ... not in arguments:
        return _build_fixed_tuple_validator(arguments, path)
    if origin is None and issubclass(hint, _FULLY_PARSED_TYPES):
        return None
    if hasattr(hint, "__dataclass_fields__") or hint is SeatCard:
        return _build_class_validator(hint)
    if not is_bounded:
        raise TypeError(f"{path} must declare a Bound for {hint}")
    if origin is dict:
        validate_entry = _build_fixed_tuple_validator(arguments, path)
        return lambda mapping: _validate_items(validate_entry, mapping.items())
    validate_item = _build_validator(arguments[0], f"{path}[]") if origin is tuple else None
    return validate_item and (lambda items: _validate_items(validate_item, items))


def _validate_items(validate_item: Validator, items: Any) -> None:
    for item in items:
        validate_item(item)


def _build_bounds_validator(bounds: list[Bound], path: str, validate_inner: Validator | None) -> Validator:
    def validate_bounds(value: object) -> None:
        for bound in bounds:
            if not bound.is_satisfied_by(value):
                raise WireError(f"{path} must be {bound.description}, got {_describe_value(value)}")
        if validate_inner:
            validate_inner(value)

    return validate_bounds


def _build_union_validator(members: tuple[Any, ...], path: str) -> Validator | None:
    """`members` must be classes, or one annotated type and None."""
    validators = {member: _build_validator(member, path) for member in members if member is not NoneType}
    if not any(validators.values()):
        return None
    if len(validators) == 1 and (validate_present := validators.popitem()[1]):
        return lambda value: None if value is None else validate_present(value)

    def validate_member(value: object) -> None:
        if value is not None and (validator := validators[type(value)]):
            validator(value)

    return validate_member


def _build_fixed_tuple_validator(hints: tuple[Any, ...], path: str) -> Validator:
    validators = [_build_validator(hint, f"{path}[]") for hint in hints]

    def validate_tuple(items: tuple[object, ...]) -> None:
        for validator, item in zip(validators, items, strict=True):
            if validator:
                validator(item)

    return validate_tuple


def _describe_value(value: object) -> str:
    if isinstance(value, int | float):
        return str(value)
    length_clause = f" of length {len(value)}" if isinstance(value, Sized) else ""
    return f"a {type(value).__name__}{length_clause}"

"""Typed values to and from plain lists, maps and scalars, for the wire and for storage."""

from functools import cache, lru_cache
from types import UnionType
from typing import Any, TypeVar, overload

from cattrs import Converter
from cattrs.strategies import configure_tagged_union

from engine.actions import Action, parse_action
from engine.board import Board, SeatCard, Trick
from engine.cards import Card
from engine.errors import EuchreError
from engine.rules import Rules

Value = TypeVar("Value")


class ConversionError(EuchreError):
    """The plain data does not have the shape of its type."""


def _require_type(value: Any, value_type: type) -> Any:
    # cattrs would coerce: "3" to 3, or any list to its repr.
    if type(value) is not value_type:
        raise TypeError(f"expected {value_type.__name__}, got {type(value).__name__}")
    return value


_converter = Converter(detailed_validation=False)
for _scalar in (int, float, str, bytes):
    # Hooks by class are tried first, and reach subclasses such as enums too.
    _converter.register_structure_hook(
        _scalar,
        lambda value, value_type, base=_scalar: value_type(
            _require_type(value, bool if value_type is bool else base)
        ),
    )
_converter.register_unstructure_hook(Card, str)
_converter.register_unstructure_hook(Action, str)
_converter.register_structure_hook(Action, lambda text, _: parse_action(_require_type(text, str)))
# `Action | None` is one flat union, so cattrs does not see `Action` in it.
_converter.register_unstructure_hook(Action | None, lambda action: action and str(action))
_converter.register_structure_hook(
    Action | None, lambda text, _: None if text is None else parse_action(_require_type(text, str))
)

# A record is mostly cards and actions, and cattrs would make three calls for each.
_parse_card = cache(Card)
_converter.register_structure_hook_func(
    lambda value_type: value_type == tuple[Card, ...], lambda plain, _: tuple(map(_parse_card, plain))
)
_converter.register_structure_hook_func(
    lambda value_type: value_type == tuple[Action, ...], lambda plain, _: tuple(map(parse_action, plain))
)

_structure_rules = _converter.get_structure_hook(Rules)


# Cached, because every update repeats the rules and the cards played so far.
@lru_cache(maxsize=8)
def _parse_rules(fields: tuple[tuple[str, Any], ...]) -> Rules:
    rules: Rules = _structure_rules(dict(fields), Rules)
    return rules


@lru_cache(maxsize=256, typed=True)
def _parse_seat_card(seat: Any, card: Any) -> SeatCard:
    return SeatCard(_require_type(seat, int), Card(_require_type(card, str)))


_unstructure_board = lru_cache(maxsize=1)(
    _converter.get_unstructure_hook(Board)
)  # identical for every reader
_converter.register_unstructure_hook_func(lambda value_type: value_type is Board, _unstructure_board)
_converter.register_structure_hook(Rules, lambda plain, _: _parse_rules(tuple(plain.items())))
_converter.register_structure_hook_func(
    lambda value_type: value_type == Trick,
    lambda plain, _: tuple([_parse_seat_card(*play) for play in plain]),
)


def register_tagged_union(union: Any) -> None:
    """Discriminate the members of `union` by a `type` key that holds the class name."""
    configure_tagged_union(union, _converter, tag_name="type")


def to_plain(value: object, value_type: Any = None) -> Any:
    return _converter.unstructure(value, value_type)


@overload
def from_plain(plain: object, value_type: type[Value]) -> Value: ...
@overload
def from_plain(plain: object, value_type: UnionType) -> Any: ...
def from_plain(plain: object, value_type: Any) -> Any:
    try:
        return _converter.structure(plain, value_type)
    except (EuchreError, ValueError, TypeError, LookupError, AttributeError) as error:
        raise ConversionError(f"{type(error).__name__}: {str(error)[:120]}") from error

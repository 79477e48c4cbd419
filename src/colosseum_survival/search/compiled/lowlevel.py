"""What Numba must be taught for the compiled search. LLVM and raw addresses stay here."""

from types import ModuleType
from typing import Any

import numba
from numba.core import cgutils, types
from numba.core.datamodel import models
from numba.core.imputils import lower_getattr
from numba.core.typing.templates import AttributeTemplate, infer_getattr
from numba.extending import intrinsic, overload_method, register_model

from colosseum_survival.search.compiled.memory import BUCKET, LIST, TREE

RECORD = numba.from_dtype(TREE)
SHORT_LIST = types.Opaque("short list")
"""The address of a record of `LIST`. See `short_lists`."""


class TreeType(types.Record):
    """The record of a search of one game. It has `game` too, and the methods that are registered for this type."""

    def __init__(self, game: ModuleType, state: Any, fingerprint: str) -> None:
        self.game, self.state, self.fingerprint = game, state, fingerprint
        super().__init__(
            [(name, field._asdict()) for name, field in RECORD.fields.items()], RECORD.size, RECORD.aligned
        )
        self.name = f"Tree_{fingerprint}"

    @property
    def key(self) -> Any:
        return self.game

    @property
    def mangling_args(self) -> Any:
        """Two games' code may be loaded from two processes into a third, where equal names would be taken for one."""
        return self.name, ()


register_model(TreeType)(models.RecordModel)


@infer_getattr
class _GameOfTree(AttributeTemplate):
    key = TreeType

    def resolve_game(self, tree: TreeType) -> Any:
        return types.Module(tree.game)


@lower_getattr(TreeType, "game")
def _lower_game(context: Any, *_: Any) -> Any:
    return context.get_dummy_value()


def cast(source: Any, target: Any) -> Any:
    """A function that takes one kind of address for another."""

    def lower(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        convert = builder.inttoptr if source == types.int64 else builder.bitcast
        return convert(arguments[0], context.get_value_type(target))

    return intrinsic(lambda _, address: (target(source), lower))


bucket_at = cast(types.int64, numba.from_dtype(BUCKET))
list_at, record_of = cast(types.int64, SHORT_LIST), cast(SHORT_LIST, numba.from_dtype(LIST))


@intrinsic
def copy_record(_: Any, source: Any, target: Any) -> Any:
    def lower(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        cgutils.raw_memcpy(builder, arguments[1], arguments[0], cgutils.intp_t(1), source.size)
        return context.get_dummy_value()

    return types.none(source, target), lower


def members_of(kind: Any) -> list[Any] | None:
    """The types in a whole number or boolean, or in a flat tuple of them. Any other type has None."""
    members = list(kind) if isinstance(kind, types.BaseTuple) else [kind]
    return members if all(isinstance(member, types.Integer | types.Boolean) for member in members) else None


def _lower_words(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    kind, value = signature.args[-1], arguments[-1]
    values = cgutils.unpack_tuple(builder, value, len(kind)) if isinstance(kind, types.BaseTuple) else [value]
    words = [context.cast(builder, *each, types.int64) for each in zip(values, members_of(kind) or (), strict=True)]
    return context.make_tuple(builder, signature.return_type, words)


@intrinsic
def words_of(_: Any, value: Any) -> Any:
    """A state or a key as a plain tuple of 64-bit integers."""
    return types.UniTuple(types.int64, len(members_of(value) or ()))(value), _lower_words


@intrinsic
def as_state(_: Any, tree: Any, value: Any) -> Any:
    """All states have one type, in which a boolean is 0 or 1."""
    return tree.state(tree, value), _lower_words


@intrinsic
def load_state(_: Any, tree: Any) -> Any:
    def lower(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        words = context.get_value_type(tree.state)
        return builder.load(cgutils.get_record_member(builder, arguments[0], tree.offset("state"), words))

    return tree.state(tree), lower


# Methods that boards need, and that Python has but Numba lacks.


@intrinsic
def _ones(_: Any, word: Any) -> Any:
    return types.int64(types.uint64), lambda context, builder, signature, arguments: builder.ctpop(arguments[0])


@intrinsic
def _leading_zeros(_: Any, word: Any) -> Any:
    def lower(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.ctlz(arguments[0], cgutils.false_bit)

    return types.int64(types.uint64), lower


@overload_method(types.Integer, "bit_count")
def _bit_count(number: Any) -> Any:
    def count(number: Any) -> Any:
        return _ones(abs(number))

    return count


@overload_method(types.Integer, "bit_length")
def _bit_length(number: Any) -> Any:
    def length(number: Any) -> Any:
        return 64 - _leading_zeros(abs(number))

    return length


@overload_method(types.UniTuple, "count")
def _count(items: Any, wanted: Any) -> Any:
    def count(items: Any, wanted: Any) -> Any:
        found = 0
        for item in items:
            found += item == wanted
        return found

    return count

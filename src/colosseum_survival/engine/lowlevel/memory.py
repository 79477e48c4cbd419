"""Structs and arrays that Python and kernels share.

A kernel holds either as a bare address, with no reference counts and no bounds checks. Python must keep the
memory alive.
"""

import ctypes
import operator
from collections.abc import Iterator
from inspect import get_annotations
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, NamedTuple, Self, TypeAlias, TypeVar, get_args, overload

import numpy as np
from llvmlite import ir
from numba.core import types
from numba.core.typeconv import Conversion
from numba.core.typing.templates import AbstractTemplate, AttributeTemplate, infer_getattr, infer_global
from numba.extending import (
    NativeValue,
    lower_builtin,
    lower_cast,
    lower_getattr_generic,
    lower_setattr_generic,
    models,
    register_model,
    unbox,
)
from numpy.typing import DTypeLike, NDArray

from colosseum_survival.engine.lowlevel.jit import Builder, declare, instruction, numba_type

I8, I16, I32, I64 = (ir.IntType(bits) for bits in (8, 16, 32, 64))
CACHE_LINE, HUGE_PAGE = 64, 1 << 21
S = TypeVar("S", bound="type[Struct]")
_STRIDES: dict[str, int] = {}  # in bytes, by kind of array or struct
_BASES: dict[str, list[str]] = {}  # by struct, the names of those that it extends


class AddressType(types.Type):
    """The Numba type of a struct or an array. It holds only a name, so that it pickles small into the cache."""

    def can_convert_to(self, _context: Any, other: Any) -> Any:
        return Conversion.safe if other.name in _BASES.get(self.name, ()) else None


@lower_cast(AddressType, AddressType)
def _as_base(_context: Any, _builder: Builder, _source: AddressType, _target: AddressType, address: Any) -> Any:
    return address


@register_model(AddressType)
class _AddressModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: AddressType) -> None:
        super().__init__(manager, kind, I8.as_pointer())


def element(builder: Builder, address: Any, index: Any, kind: Any, stride: int) -> Any:
    """A pointer to the `kind` that lies `index * stride` bytes on."""
    return builder.bitcast(builder.gep(address, [builder.mul(index, I64(stride))], inbounds=True), kind.as_pointer())


def aligned_zeros(count: int, dtype: DTypeLike, boundary: int = CACHE_LINE) -> NDArray[Any]:
    """Zeros that start on a multiple of so many bytes."""
    size = count * np.dtype(dtype).itemsize
    raw = np.zeros(size + boundary, np.uint8)
    return raw[-raw.ctypes.data % boundary :][:size].view(dtype)


def address_of(numbers: NDArray[Any]) -> Any:
    """What to put in a struct's field to point it at a NumPy array."""
    return numbers.ctypes.data


def fill(field: Any, byte: int) -> None:
    """Set every byte of an array that a struct holds."""
    ctypes.memset(field, byte, ctypes.sizeof(field))


class Array:
    """Integers side by side. As a field, `Annotated[Int16s, 8]` holds them, and plain `Int16s` an address."""

    numba_type: ClassVar[Any]
    ctype: ClassVar[Any]

    if TYPE_CHECKING:

        @overload
        def __getitem__(self, index: int) -> int: ...
        @overload
        def __getitem__(self, index: slice) -> list[int]: ...
        def __getitem__(self, index: Any) -> Any: ...
        def __setitem__(self, index: Any, value: Any) -> None: ...
        def __add__(self, count: int) -> Self: ...

    def __init_subclass__(cls, ctype: Any) -> None:
        cls.ctype, cls.numba_type = ctype, AddressType(cls.__name__)
        size, signed = ctypes.sizeof(ctype), ctype(-1).value < 0
        kind = ir.IntType(8 * size)

        def get(_context: Any, builder: Builder, _signature: Any, arguments: Any) -> Any:
            value = builder.load(element(builder, arguments[0], arguments[1], kind, size))
            return builder.sext(value, I64) if signed else builder.zext(value, I64)

        def put(context: Any, builder: Builder, _signature: Any, arguments: Any) -> Any:
            builder.store(builder.trunc(arguments[2], kind), element(builder, arguments[0], arguments[1], kind, size))
            return context.get_dummy_value()

        declare(operator.getitem, types.int64(cls.numba_type, types.int64), get)
        declare(operator.setitem, types.void(cls.numba_type, types.int64, types.int64), put)
        _STRIDES[cls.__name__] = size


@infer_global(operator.add)
class _Step(AbstractTemplate):
    """`address + n` is n elements on, as in C."""

    def generic(self, arguments: Any, _keywords: Any) -> Any:
        kind = arguments[0]
        return kind(kind, types.int64) if isinstance(kind, AddressType) else None


@lower_builtin(operator.add, AddressType, types.int64)
def _step(_context: Any, builder: Builder, signature: Any, arguments: Any) -> Any:
    return element(builder, arguments[0], arguments[1], I8, _STRIDES[signature.return_type.name])


class Bytes(Array, ctype=ctypes.c_uint8): ...


class Int16s(Array, ctype=ctypes.c_int16): ...


class Int32s(Array, ctype=ctypes.c_int32): ...


class Int64s(Array, ctype=ctypes.c_int64): ...


class Float32s:
    """Floats side by side. It is held in a struct as an `Array` is."""

    numba_type: ClassVar[Any] = AddressType("Float32s")
    ctype: ClassVar[Any] = ctypes.c_float

    if TYPE_CHECKING:

        @overload
        def __getitem__(self, index: int) -> float: ...
        @overload
        def __getitem__(self, index: slice) -> list[float]: ...
        def __getitem__(self, index: Any) -> Any: ...
        def __setitem__(self, index: int, value: float) -> None: ...
        def __add__(self, count: int) -> Self: ...


def _get_float(_context: Any, builder: Builder, _signature: Any, arguments: Any) -> Any:
    return builder.fpext(builder.load(element(builder, arguments[0], arguments[1], ir.FloatType(), 4)), ir.DoubleType())


def _put_float(context: Any, builder: Builder, _signature: Any, arguments: Any) -> Any:
    address, index, value = arguments
    builder.store(builder.fptrunc(value, ir.FloatType()), element(builder, address, index, ir.FloatType(), 4))
    return context.get_dummy_value()


declare(operator.getitem, types.float64(Float32s.numba_type, types.int64), _get_float)
declare(operator.setitem, types.void(Float32s.numba_type, types.int64, types.float64), _put_float)
_STRIDES["Float32s"] = 4


class Struct(ctypes.Structure):
    """Subclass it under `@struct`, with fields that are numbers, vectors, arrays or `Annotated[a struct, count]`.

    A struct that extends another can stand for it, but `+` steps by the size of the type that a kernel declares.
    """

    numba_type: ClassVar[Any]

    if TYPE_CHECKING:

        def __add__(self, count: int) -> Self: ...
        def __getitem__(self, index: int) -> Self: ...
        def __iter__(self) -> Iterator[Self]: ...

    @classmethod
    def new(cls, **fields: Any) -> Self:
        """On a cache line of its own, with zeros in the fields that are not given."""
        made = cls.from_buffer(aligned_zeros(ctypes.sizeof(cls), np.uint8).data)
        for name, value in fields.items():
            setattr(made, name, value)
        return made

    @property
    def address(self) -> Any:
        """What to put in another struct's field to point it at this one."""
        return ctypes.addressof(self)


Short: TypeAlias = Annotated[int, "stored in 16 bits"]


class _Field(NamedTuple):
    kind: Any  # its Numba type
    ctype: Any
    inline: bool = False  # whether reading it gives its address


_FIELDS: dict[str, dict[str, tuple[_Field, int]]] = {}  # by struct, by name, with its offset


def _describe(annotation: Any) -> _Field:
    if annotation is float:
        return _Field(types.float64, ctypes.c_double)
    if annotation in (int, Short):
        return _Field(types.int64, ctypes.c_int64 if annotation is int else ctypes.c_int16)
    if hasattr(annotation, "__metadata__"):
        member, count = get_args(annotation)
        return _Field(numba_type(member), getattr(member, "ctype", member) * count, inline=True)
    return _Field(numba_type(annotation), getattr(annotation, "field_ctype", ctypes.c_void_p))


def struct(cls: S) -> S:
    """Lay the annotated fields out in order, padded to whole cache lines."""
    fields = {name: _describe(annotation) for name, annotation in get_annotations(cls).items()}
    layout = [(name, field.ctype) for name, field in fields.items()]
    padding = -ctypes.sizeof(type("Unpadded", (ctypes.Structure,), {"_fields_": layout})) % CACHE_LINE
    cls._fields_ = [*layout, ("padding", ctypes.c_uint8 * padding)]
    cls.numba_type = cls._numba_type_ = AddressType(cls.__name__)
    _BASES[cls.__name__] = bases = [base.__name__ for base in cls.__mro__[1:]]
    own = {name: (field, getattr(cls, name).offset) for name, field in fields.items()}
    _FIELDS[cls.__name__] = _FIELDS.get(bases[0], {}) | own
    _STRIDES[cls.__name__] = ctypes.sizeof(cls)
    return cls


@infer_getattr
class _FieldTypes(AttributeTemplate):
    key = AddressType

    def generic_resolve(self, owner: AddressType, name: str) -> Any:
        fields = _FIELDS.get(owner.name, {})
        return fields[name][0].kind if name in fields else None


@lower_getattr_generic(AddressType)
def _get_field(context: Any, builder: Builder, owner: AddressType, address: Any, name: str) -> Any:
    field, offset = _FIELDS[owner.name][name]
    if field.inline:
        return element(builder, address, I64(offset), I8, 1)
    if field.ctype is ctypes.c_int16:
        return builder.sext(builder.load(element(builder, address, I64(offset), I16, 1)), I64)
    return builder.load(element(builder, address, I64(offset), context.get_value_type(field.kind), 1), align=8)


@lower_setattr_generic(AddressType)
def _set_field(context: Any, builder: Builder, signature: Any, arguments: Any, name: str) -> None:
    field, offset = _FIELDS[signature.args[0].name][name]
    short = field.ctype is ctypes.c_int16
    value = context.cast(builder, arguments[1], signature.args[1], types.int16 if short else field.kind)
    builder.store(value, element(builder, arguments[0], I64(offset), value.type, 1), align=2 if short else 8)


@unbox(AddressType)
def _unbox(_kind: AddressType, instance: Any, c: Any) -> Any:
    number = c.pyapi.object_getattr_string(instance, "address")
    address = c.pyapi.long_as_voidptr(number)
    c.pyapi.decref(number)
    return NativeValue(address)


@instruction
def load_shared(builder: Builder, numbers: Int64s) -> int:
    """`numbers[0]`, read afresh each time, since another thread may write it."""
    return builder.load_atomic(builder.bitcast(numbers, I64.as_pointer()), "monotonic", 8)


@instruction
def store_shared(builder: Builder, numbers: Int64s, value: int) -> None:
    builder.store_atomic(value, builder.bitcast(numbers, I64.as_pointer()), "monotonic", 8)


@instruction
def prefetch(builder: Builder, numbers: Int64s) -> None:
    kind = ir.FunctionType(ir.VoidType(), [I8.as_pointer(), I32, I32, I32])
    builder.call(builder.module.declare_intrinsic("llvm.prefetch.p0", fnty=kind), [numbers, I32(0), I32(3), I32(1)])

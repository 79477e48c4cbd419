"""Finding, by reading an agent's source, what the course's Python 3.9 and NumPy 1.22 lack."""

import ast
from collections.abc import Iterator

from colosseum_survival.arena.files.source import called

_ADDED = {
    "": "BaseExceptionGroup ExceptionGroup aiter anext tomllib",
    "contextlib": "aclosing chdir",
    "copy": "replace",
    "dataclasses": "KW_ONLY",
    "datetime": "UTC",
    "enum": "EnumType ReprEnum StrEnum global_enum member nonmember verify",
    "heapq": "heapify_max heappop_max heappush_max heappushpop_max heapreplace_max",
    "itertools": "batched pairwise",
    "math": "cbrt exp2 fma sumprod",
    "operator": "call",
    "random": "binomialvariate",
    "statistics": "correlation covariance kde linear_regression",
    "sys": "exception",
    "types": "EllipsisType NoneType UnionType",
    "typing": "Concatenate LiteralString Never NotRequired ParamSpec ReadOnly Required Self TypeAlias TypeGuard TypeIs"
    " TypeVarTuple Unpack assert_never assert_type override reveal_type",
    "numpy": "acos acosh asin asinh astype atan atan2 atanh bitwise_count bitwise_invert bitwise_left_shift"
    " bitwise_right_shift concat cumulative_prod cumulative_sum dtypes exceptions from_dlpack isdtype matrix_transpose"
    " matvec permute_dims pow strings trapezoid ulong unique_all unique_counts unique_inverse unique_values unstack"
    " vecdot vecmat",
    "numpy.linalg": "cross diagonal matmul matrix_norm matrix_transpose outer svdvals tensordot trace vecdot"
    " vector_norm",
}
_ADDED_KEYWORDS = {
    "zip map": "strict",
    "bisect.bisect bisect.bisect_left bisect.bisect_right bisect.insort bisect.insort_left bisect.insort_right": "key",
    "dataclasses.dataclass dataclasses.field": "kw_only match_args slots",
    "numpy.argsort numpy.sort": "stable",
    "numpy.asarray numpy.reshape": "copy",
    "numpy.clip": "max min",
    "numpy.hstack numpy.stack numpy.vstack": "casting dtype",
    "numpy.unique": "equal_nan sorted",
}
_NEW_NAMES = {f"{module}.{name}".lstrip(".") for module, names in _ADDED.items() for name in names.split()}
_NEW_KEYWORDS = {name: keywords.split() for names, keywords in _ADDED_KEYWORDS.items() for name in names.split()}
_TYPES = {"None", "bool", "dict", "float", "int", "list", "set", "str", "tuple", "numpy.integer", "numpy.ndarray"}
_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)


class Names:
    """What the names in a module stand for, as far as its imports tell."""

    def __init__(self, tree: ast.Module) -> None:
        nodes = list(ast.walk(tree))
        self.own = {node.name for node in nodes if isinstance(node, (*_FUNCTIONS, ast.ClassDef))}
        self.own |= {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
        self.own |= {node.arg for node in nodes if isinstance(node, ast.arg)}
        self.imported: dict[str, str] = {}
        for node in nodes:
            if isinstance(node, ast.Import):
                self.imported |= {alias.asname: alias.name for alias in node.names if alias.asname}
            elif isinstance(node, ast.ImportFrom):
                self.imported |= {alias.asname or alias.name: f"{node.module}.{alias.name}" for alias in node.names}

    def of(self, node: ast.AST) -> str:
        """Such as "numpy.sort" for `np.sort`. Empty for what the module made itself."""
        if isinstance(node, ast.Attribute):
            return f"{owner}.{node.attr}" if (owner := self.of(node.value)) else ""
        if isinstance(node, ast.Name):
            return self.imported.get(node.id, "" if node.id in self.own else node.id)
        return "None" if isinstance(node, ast.Constant) and node.value is None else ""


def too_new(tree: ast.Module) -> Iterator[tuple[int, str]]:
    """The line and the name of each use that no `try` and no test of the version guards."""
    names, annotations = Names(tree), _annotations(tree)
    imported = set(names.imported.values())  # these are judged at their import, which may have a fallback
    for node in unguarded(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            module = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            yield from ((node.lineno, name) for alias in node.names if (name := module + alias.name) in _NEW_NAMES)
        elif isinstance(node, ast.Attribute | ast.Name) and (name := names.of(node)) in _NEW_NAMES:
            yield from [(node.lineno, name)] * (name not in imported)
        elif isinstance(node, ast.Attribute) and node.attr == "bit_count" and node.attr not in names.own:
            yield node.lineno, "int.bit_count"
        elif isinstance(node, ast.Call):
            function = names.of(node.func)
            new = (keyword.arg for keyword in node.keywords if keyword.arg in _NEW_KEYWORDS.get(function, ()))
            yield from ((node.lineno, f"{function}({keyword}=...)") for keyword in new)
        elif _is_union(node) and isinstance(node, ast.BinOp) and {names.of(node.left), names.of(node.right)} & _TYPES:
            yield from [(node.lineno, "`|` between types")] * (node not in annotations)
    if "__future__.annotations" not in names.imported.values():
        for annotation in _evaluated_annotations(tree):
            yield from ((annotation.lineno, "`|` between types") for node in ast.walk(annotation) if _is_union(node))


def unguarded(tree: ast.AST) -> Iterator[ast.AST]:
    """`ast.walk`, without the code that has a way to do without a name."""
    waiting = [tree]
    while waiting:
        yield (node := waiting.pop())
        if not _is_guard(node):
            waiting += ast.iter_child_nodes(node)


def _is_guard(node: ast.AST) -> bool:
    if isinstance(node, ast.Try):
        caught = " ".join(ast.unparse(handler.type) if handler.type else "Exception" for handler in node.handlers)
        return any(word in caught for word in ("Import", "Module", "Attribute", "Exception"))
    return isinstance(node, ast.If | ast.IfExp) and _asks_the_version(node.test)


def _asks_the_version(test: ast.expr) -> bool:
    return any(
        called(node) == "hasattr"
        if isinstance(node, ast.Call)
        else getattr(node, "attr", getattr(node, "id", "")) in ("version_info", "__version__", "TYPE_CHECKING")
        for node in ast.walk(test)
    )


def _is_union(node: ast.AST) -> bool:
    return isinstance(node, ast.BinOp) and isinstance(node.op, ast.BitOr)


def _annotations(tree: ast.AST) -> set[ast.AST]:
    tops = (getattr(node, "annotation", None) or getattr(node, "returns", None) for node in ast.walk(tree))
    return {node for top in tops if top for node in ast.walk(top)}


def _evaluated_annotations(tree: ast.Module) -> Iterator[ast.expr]:
    """All but those of a function's variables."""
    local = {inner for node in ast.walk(tree) if isinstance(node, _FUNCTIONS) for inner in ast.walk(node)}
    for node in unguarded(tree):
        annotation = getattr(node, "annotation", None) or getattr(node, "returns", None)
        if annotation and not (isinstance(node, ast.AnnAssign) and node in local):
            yield annotation

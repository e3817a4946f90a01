"""Which statements of a learner's code a function needs, by Python's own rules of scope."""

import ast
import symtable
from collections.abc import Collection, Iterator
from dataclasses import dataclass

_CHANGING = {"append", "extend", "insert", "update", "add", "setdefault", "sort"}
_DEFINITIONS = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)


@dataclass(eq=False)
class Statement:
    """One top-level statement.

    Attributes:
        sets: The global names that it binds, or whose contents it changes. `*` is a star import.
        uses: The global names that it reads, now or when a function in it is called.
    """

    node: ast.stmt
    sets: set[str]
    uses: set[str]

    @staticmethod
    def of(node: ast.stmt) -> "Statement":
        """Ask `symtable`."""
        source = ast.unparse(_AsGenerators().visit(ast.parse(ast.unparse(node))))
        top = symtable.symtable(source, "your code", "exec")
        sets = {s.get_name() for s in top.get_symbols() if s.is_assigned() or s.is_imported()}
        uses = {s.get_name() for s in top.get_symbols() if s.is_referenced()}
        if isinstance(node, ast.For | ast.With):
            uses -= sets  # its own variables
        if isinstance(node, ast.AugAssign):
            uses |= sets
        if isinstance(node, ast.ImportFrom) and node.names[0].name == "*":
            sets.add("*")
        changes = set() if isinstance(node, _DEFINITIONS) else set(_changed_by(node))
        return Statement(node, sets | changes, uses | set(_globals_under(top)))

    @property
    def is_definition(self) -> bool:
        """Whether it only defines something, and calls nothing of the learner's."""
        is_lambda = isinstance(self.node, ast.Assign) and isinstance(self.node.value, ast.Lambda)
        return is_lambda or isinstance(self.node, _DEFINITIONS)


def needed_for(name: str, code: str, data: Collection[str]) -> list[Statement]:
    """The statements that make this function work; none if the code does not define it.

    A trial line is one that calls the function, or reads the `data` that only the page supplies.
    """
    try:
        statements = [Statement.of(node) for node in ast.parse(code).body]
    except (SyntaxError, ValueError):
        return []
    statements = [
        one
        for one in statements
        if one.is_definition or name in one.sets or not one.uses & {name, *data}
    ]
    wanted, kept = {name, "*"}, set[Statement]()
    while more := [one for one in statements if one not in kept and one.sets & wanted]:
        kept.update(more)
        wanted = wanted.union(*(one.uses for one in more))
    is_defined = any(name in one.sets for one in kept)
    return [one for one in statements if one in kept and is_defined]


def _globals_under(table: symtable.SymbolTable) -> Iterator[str]:
    for inner in table.get_children():
        yield from (symbol.get_name() for symbol in inner.get_symbols() if symbol.is_global())
        yield from _globals_under(inner)


def _changed_by(statement: ast.stmt) -> Iterator[str]:
    """As in `table[1] = 2` or `table.append(3)`, which bind no name."""
    for node in ast.walk(statement):
        match node:
            case ast.Subscript(ast.Name(name), ctx=ast.Store()):
                yield name
            case ast.Attribute(ast.Name(name), attribute, context):
                if attribute in _CHANGING or isinstance(context, ast.Store):
                    yield name


class _AsGenerators(ast.NodeTransformer):
    """From Python 3.12, `symtable` lists a comprehension's variables with those around it."""

    def visit(self, node: ast.AST) -> ast.AST:
        node = self.generic_visit(node)
        if isinstance(node, ast.DictComp):
            return ast.GeneratorExp(ast.Tuple([node.key, node.value], ast.Load()), node.generators)
        if isinstance(node, ast.ListComp | ast.SetComp):
            return ast.GeneratorExp(node.elt, node.generators)
        return node

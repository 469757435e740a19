"""Call an entry that is a function.

    function.py SOURCE returns|prints [GRID]...

This runs in Python 2.7 as well as 3, so its types are in comments.
"""
import __future__
import ast
import os
import sys
import traceback
import types

MYPY = False
if MYPY:
    from typing import Any, Callable, Dict, Optional, Tuple  # noqa: F401
    Function = Tuple[str, Callable[[str], object]]  # with its name

GRID_BYTES = 90
STRINGS = (type(u''), bytes, bytearray)
UNORDERED = (dict, set, frozenset)


def read_grid():
    # type: () -> str
    """Leave stdin unread, for a source that is a program after all."""
    grid = os.read(0, GRID_BYTES)
    os.lseek(0, 0, os.SEEK_SET)
    return str(grid.decode())


def future_flags(statement):
    # type: (ast.stmt) -> int
    """The compiler's flags that this statement sets for those after it."""
    flags = 0
    if isinstance(statement, ast.ImportFrom):
        if statement.module == '__future__':
            for feature in statement.names:
                flags |= getattr(__future__, feature.name).compiler_flag
    return flags


def run_statement(statement, path, flags, names):
    # type: (ast.stmt, str, int, Dict[str, Any]) -> Any
    """Return its value, or None if it is no expression."""
    if isinstance(statement, ast.Expr):
        expression = ast.Expression(statement.value)
        return eval(compile(expression, path, 'eval', flags), names)
    module = ast.parse('')
    module.body = [statement]
    return eval(compile(module, path, 'exec', flags), names)


def is_own_function(value):
    # type: (object) -> bool
    value = getattr(value, 'func', value)  # see through partial()
    return (callable(value) and not isinstance(value, type)
            and getattr(value, '__module__', None) == 'entry')


def describe(expression):
    # type: (ast.expr) -> str
    if isinstance(expression, ast.Name):
        return expression.id
    if isinstance(expression, ast.Lambda):
        return 'the lambda on line %d' % expression.lineno
    return 'the last expression'


def run_source(path):
    # type: (str) -> Optional[Function]
    """Run it a statement at a time, to see what each one defines.

    A function that stands alone beats one that is defined. It may be any
    expression at the end, or a lambda that imports and helpers follow.
    """
    entry = sys.modules['entry'] = types.ModuleType('entry')
    entry.__file__ = path
    names = vars(entry)
    with open(path, 'rb') as source:
        statements = ast.parse(source.read(), path).body

    alone = defined = None
    flags = 0
    for statement in statements:
        before = dict(names)
        result = run_statement(statement, path, flags, names)
        flags |= future_flags(statement)
        for name, value in list(names.items()):
            if value is not before.get(name) and is_own_function(value):
                defined = (name, value)
        if isinstance(statement, ast.Expr) and callable(result):
            is_lambda = isinstance(statement.value, ast.Lambda)
            if is_lambda or statement is statements[-1]:
                alone = (describe(statement.value), result)
    return alone or defined


def text_of(value):
    # type: (Any) -> str
    """Join a sequence or an iterator of strings. Show all else as it is."""
    if isinstance(value, (bytes, bytearray)) and not isinstance(value, str):
        return value.decode('latin-1')
    if isinstance(value, (str, type(u''))):
        return value
    if hasattr(value, '__iter__') and not isinstance(value, UNORDERED):
        items = list(value)
        if all(isinstance(item, STRINGS) for item in items):
            return ''.join(map(text_of, items))
    return str(value)


def tell_judge(path, name):
    # type: (str, str) -> None
    with open(os.path.join(os.path.dirname(path), 'called'), 'wb') as note:
        note.write(name.encode('utf-8'))


def call(function, grid, mode):
    # type: (Callable[[str], object], str, str) -> None
    moves = function(grid)
    if moves is not None and mode == 'returns':
        sys.stdout.write(text_of(moves))


def call_and_go_on(function, grid, mode):
    # type: (Callable[[str], object], str, str) -> bool
    """Return whether it ended well. Golfers may end a call with an error."""
    try:
        call(function, grid, mode)
    except SystemExit:
        pass
    except Exception:
        traceback.print_exc()
        return False
    return True


def begin_next_call(path, stdout):
    # type: (str, int) -> None
    """The call before may have closed stdin or stdout, as open(0) does."""
    os.dup2(stdout, 1)
    if sys.stdout.closed:
        sys.stdout = os.fdopen(os.dup(stdout), 'w')
    sys.stdout.flush()
    os.write(stdout, b'\0')
    os.dup2(os.open(path, os.O_RDONLY), 0)
    sys.stdin = os.fdopen(os.dup(0))


def main():
    # type: () -> None
    path, mode = sys.argv[1:3]
    later_grids = sys.argv[3:]
    sys.argv = [path]
    grid = read_grid()
    stdout = os.dup(1) if later_grids else 1
    found = run_source(path)
    if not found:
        tell_judge(path, 'no function')
        return
    name, function = found
    tell_judge(path, name)
    if not later_grids:
        call(function, grid, mode)
        return

    all_ended_well = call_and_go_on(function, grid, mode)
    for grid_path in later_grids:
        begin_next_call(grid_path, stdout)
        all_ended_well &= call_and_go_on(function, read_grid(), mode)
    sys.exit(0 if all_ended_well else 1)


if __name__ == '__main__':
    main()

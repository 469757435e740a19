"""Start Python once, and run a script for each grid.

Python imports this as it starts, before it reads the script. Each grid has a
child, which is forked here and then returns, so that Python runs the script
and ends just as it always does. run/serving.c describes orders and replies.
"""
import os
import sys

ORDERS = 3
REPLIES = 4

# Forks share a hash seed and addresses. An entry could see them by these.
REVEALING_NAMES = ('set', 'frozenset', 'hash', '__hash__', 'id', 'keys',
                   'items', 'exec', 'eval')


def leave_no_trace() -> None:
    """Undo the PYTHONPATH that led Python here."""
    folder = os.path.dirname(__file__)
    del os.environ['PYTHONPATH']
    del sys.modules[__name__]
    sys.path.remove(folder)
    sys.path_importer_cache.pop(folder, None)
    sys.path_importer_cache.pop('.', None)


def could_see_seed(path: str) -> bool:
    import ast
    with open(path, 'rb') as source:
        tree = ast.parse(source.read())
    for node in ast.walk(tree):
        if isinstance(node, (ast.Set, ast.SetComp)):
            return True
        for field in ('id', 'attr', 'name'):
            if getattr(node, field, None) in REVEALING_NAMES:
                return True
    return False


def may_share(path: str) -> bool:
    """A child reads the entry, so that this process never does."""
    child = os.fork()
    if child == 0:
        try:
            os._exit(could_see_seed(path))
        finally:
            os._exit(1)
    return os.waitpid(child, 0)[1] == 0


def reply_for(status: int) -> bytes:
    if os.WIFSIGNALED(status):
        return bytes([0, os.WTERMSIG(status)])
    return bytes([os.WEXITSTATUS(status), 0])


def serve() -> None:
    """It returns only in a child."""
    os.write(REPLIES, reply_for(0))
    while os.read(ORDERS, 1):
        child = os.fork()
        if child == 0:
            os.close(ORDERS)
            os.close(REPLIES)
            return
        os.write(REPLIES, reply_for(os.waitpid(child, 0)[1]))
    os._exit(0)


def main() -> None:
    leave_no_trace()
    is_function = len(sys.argv) > 1
    if not may_share(sys.argv[1 if is_function else 0]):
        os._exit(1)
    if is_function:
        for module in ('__future__', 'ast', 'traceback', 'types'):
            __import__(module)  # as function.py will
    serve()
    # Go on to the machine's own, or to the error that tells Python of none.
    __import__('sitecustomize')


main()

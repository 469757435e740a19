"""Start once, and run a script for each grid: server.py SCRIPT [ARGUMENT]...

Each grid has a child, which is forked before any of the entry's text has run.
This runs in Python 2.7 as well as 3, so its types are in comments.
"""
import gc
import os
import sys

MYPY = False
if MYPY:
    from types import CodeType  # noqa: F401
    from typing import Any, Dict  # noqa: F401

ORDERS = 3
REPLIES = 4
SIGKILL = 9


def new_main(path):
    # type: (str) -> Dict[str, Any]
    """Return the names of a module such as `python PATH` would start with."""
    module = type(sys)('__main__')
    names = vars(module)
    names.update((name, value) for name, value in globals().items()
                 if name.startswith('__'))
    names.update(__doc__=None, __file__=path)
    sys.modules['__main__'] = module
    return names


def run_script(code, names):
    # type: (CodeType, Dict[str, Any]) -> bool
    """Return whether it ended well."""
    try:
        exec(code, names)
    except SystemExit as ending:
        if not isinstance(ending.code, (int, type(None))):
            sys.stderr.write('%s\n' % (ending.code,))
        return not ending.code
    except BaseException:
        sys.excepthook(*sys.exc_info())
        return False
    return True


def flush():
    # type: () -> None
    for stream in (sys.stdout, sys.__stdout__):
        if stream is not None and not getattr(stream, 'closed', False):
            stream.flush()


def finish():
    # type: () -> None
    """Take those steps of Python's own ending that could print."""
    if 'threading' in sys.modules:
        sys.modules['threading']._shutdown()
    if 'atexit' in sys.modules:
        sys.modules['atexit']._run_exitfuncs()
    flush()
    sys.modules.pop('__main__', None)
    sys.modules.pop('entry', None)
    gc.collect()
    flush()


def serve_one(code, path):
    # type: (CodeType, str) -> bytes
    """Return the reply.

    An entry may end with any status, so none can mean a doubt. A child that
    cannot end as Python would kills the server instead.
    """
    child = os.fork()
    if child:
        return b'1' if os.waitpid(child, 0)[1] else b'0'
    server = os.getppid()
    os.close(ORDERS)
    os.close(REPLIES)
    ended_well = False
    try:
        ended_well = run_script(code, new_main(path))
        finish()
    except BaseException:
        os.kill(server, SIGKILL)
    os._exit(0 if ended_well else 1)


def main():
    # type: () -> None
    del sys.argv[0]
    path = sys.argv[0]
    with open(path, 'rb') as script:
        code = compile(script.read(), path, 'exec', 0, True)
    if len(sys.argv) > 1:  # it is the judge's wrapper, which imports much
        exec(code, {'__name__': 'wrapper'})
    if hasattr(gc, 'freeze'):
        gc.freeze()  # so that a child collects only what is its own

    os.write(REPLIES, b'0')
    while os.read(ORDERS, 1):
        os.write(REPLIES, serve_one(code, path))


SERVER = sys.modules[__name__]  # Python 2 would clear it, once it is replaced
main()

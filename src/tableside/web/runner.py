"""The process that runs one call: `python runner.py SECONDS MEGABYTES`.

A pickled function and its arguments come on standard input, and what it gives or raises goes back.
"""

import os
import pickle
import signal
import sys
import threading
import traceback
from contextlib import suppress


def _limit(seconds: int, megabytes: int) -> None:
    """Where the system allows it. Everywhere, the server kills a process that takes too long."""
    if sys.platform != "win32":
        import resource

        os.nice(5)  # Live tables come first.
        # macOS refuses a limit on memory, or takes no notice of it.
        limits = {resource.RLIMIT_DATA: megabytes * 2**20, resource.RLIMIT_CPU: seconds + 1}
        for what, most in limits.items():
            with suppress(ValueError, OSError):
                resource.setrlimit(what, (most, most))


def _end_with_the_server() -> None:
    # The server holds the pipe open, so it closes however the server ends.
    os.read(0, 1)
    os._exit(1)


def main() -> None:
    # Ctrl-C reaches this process too, but it is for the server to answer.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _limit(*map(int, sys.argv[1:]))
    try:
        function, args = pickle.load(sys.stdin.buffer)
        threading.Thread(target=_end_with_the_server, daemon=True).start()
        outcome = pickle.dumps(function(*args))
    except MemoryError:
        outcome = _OUT_OF_MEMORY
    except Exception as error:
        error.add_note(traceback.format_exc())
        outcome = pickle.dumps(error)
    with suppress(BrokenPipeError):
        sys.stdout.buffer.write(outcome)
        sys.stdout.buffer.flush()
    os._exit(0)


_OUT_OF_MEMORY = pickle.dumps(MemoryError())

if __name__ == "__main__":
    main()

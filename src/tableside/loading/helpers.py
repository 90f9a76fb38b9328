"""For a process that runs games' code on behalf of another."""

import os
import signal
import threading
import time


def serve(parent: int) -> None:
    def end_with_the_parent() -> None:
        while os.getppid() == parent:
            time.sleep(1)
        os._exit(1)

    # Ctrl-C reaches it too, but that is for the parent to answer.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if os.name == "posix":
        threading.Thread(target=end_with_the_parent, daemon=True).start()

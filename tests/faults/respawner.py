"""Serves on the inherited socket. Each line of input kills the server with SIGKILL and forks another.

Django is imported once, here, since that takes seconds. This process keeps no connection to the database.
"""

import gc
import os
import signal
import socket
import sys

import uvicorn


def warmed_up():
    from django.db import connection
    from django.urls import reverse

    from srasite.asgi import application  # It sets Django up, which the models need.

    # isort: split
    from characters.models import Character
    from characters.storage.store import load_runner

    reverse("healthz")
    assert load_runner(Character.objects.get()).sheet
    connection.close()
    if connection.vendor == "postgresql":
        connection.close_pool()
    config = uvicorn.Config(application, lifespan="off", log_level="warning")
    config.load()
    gc.freeze()
    return config


def main():
    config, listener = warmed_up(), socket.socket(fileno=int(sys.argv[1]))
    while True:
        if not (server := os.fork()):
            signal.alarm(120)  # in case it is orphaned
            uvicorn.Server(config).run([listener])
            os._exit(0)
        os.write(1, b"forked\n")
        again = sys.stdin.readline()
        os.kill(server, signal.SIGKILL)
        os.waitpid(server, 0)
        if not again:
            return


if __name__ == "__main__":
    main()

"""Create and seed the database, then serve the site on the port given."""

import sys
from socketserver import StreamRequestHandler

from django.contrib.staticfiles.handlers import StaticFilesHandler
from django.core.management import call_command
from django.core.servers.basehttp import run
from django.core.wsgi import get_wsgi_application

from bench.apps.process import HOST


def main(port: int) -> None:
    application = StaticFilesHandler(get_wsgi_application())
    from bench.apps.shop.seed import seed  # models cannot be imported before Django is set up

    call_command("migrate", run_syncdb=True, verbosity=0)
    seed()
    StreamRequestHandler.disable_nagle_algorithm = True  # or each kept-alive response waits 40 ms
    run(HOST, port, application, threading=True)


if __name__ == "__main__":
    main(int(sys.argv[1]))

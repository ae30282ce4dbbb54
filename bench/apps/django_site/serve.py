"""Create and seed the database, then serve the site on the port given."""

import sys
from importlib import import_module
from socketserver import StreamRequestHandler

from django.conf import settings
from django.contrib.staticfiles.handlers import StaticFilesHandler
from django.core.management import call_command
from django.core.servers.basehttp import run
from django.core.wsgi import get_wsgi_application

from bench.apps.django_site.settings import PACKAGE
from bench.apps.process import HOST


def main(port: int) -> None:
    application = StaticFilesHandler(get_wsgi_application())
    if settings.MIGRATION_MODULES.get(label := PACKAGE.rpartition(".")[2]):
        call_command("makemigrations", label, verbosity=0)
    call_command("migrate", run_syncdb=True, verbosity=0)
    import_module(f"{PACKAGE}.seed").seed()  # models cannot be imported before Django is set up
    StreamRequestHandler.disable_nagle_algorithm = True  # or each kept-alive response waits 40 ms
    run(HOST, port, application, threading=True)


if __name__ == "__main__":
    main(int(sys.argv[1]))

"""Install the classic template and fill it."""

import sys
from pathlib import Path

from roundup import configuration, date, init, instance, password  # type: ignore[import-not-found]

from bench.apps.tracker import data


def seed(home: Path, url: str) -> None:
    init.install(str(home), str(Path(sys.prefix, "share/roundup/templates/classic")))
    config = configuration.CoreConfig()
    settings = {
        "TRACKER_HOME": str(home),
        "TRACKER_NAME": "Bookwell issue tracker",
        "TRACKER_WEB": url,
        "RDBMS_BACKEND": "sqlite",
        "INSTANT_REGISTRATION": "yes",
        "MAIL_DOMAIN": "bookwell.example",
        "MAIL_HOST": "localhost",
        "MAIL_DEBUG": str(home / "mail.txt"),  # mail goes to this file instead
        "WEB_LOGIN_ATTEMPTS_MIN": "0",  # goals sign in faster than the limit allows
        "WEB_REGISTRATION_DELAY": "0",
        "PASSWORD_PBKDF2_DEFAULT_ROUNDS": "1000",  # a slow hash would swamp the timings
    }
    for name, value in settings.items():
        config[name] = value
    config.save(str(home / config.INI_FILE))
    instance.open(str(home)).init(password.Password(password.generatePassword(), config=config))

    db = instance.open(str(home)).open("admin")
    for login, (secret, name, phone, roles) in data.USERS.items():
        hashed = password.Password(secret, config=config)
        address = f"{login}@bookwell.example"
        db.user.create(username=login, password=hashed, realname=name, phone=phone, address=address, roles=roles)
    for name in data.KEYWORDS:
        db.keyword.create(name=name)
    for title, priority, status, assignee, keyword, text in data.ISSUES:
        message = db.msg.create(content=text, author="ines", date=date.Date())
        links = {"priority": priority, "status": status, "assignedto": assignee or None, "keyword": keyword.split()}
        db.issue.create(title=title, messages=[message], **links)
    db.commit()
    db.close()

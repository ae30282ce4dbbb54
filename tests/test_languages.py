"""Goals and pages in other languages meet in the same English keys."""

from datetime import date, timedelta
from uuid import uuid4

import pytest

from jevelin.core.goals.terms import Sort, language_of, read_terms
from jevelin.core.language import glossary, lexicon, phrasebook
from jevelin.core.language.dates import as_date, shows_date
from jevelin.core.language.words import Bag, english, keys, plain
from jevelin.core.pages.page import Line, Page
from jevelin.core.secrecy.secrets import lift_secrets
from jevelin.core.secrecy.values import is_secret_name
from jevelin.core.steps.effects import effect_of
from jevelin.core.steps.trail import Effect
from tests.support.site import page, redirect


@pytest.mark.parametrize(
    ("label", "translations"),
    [
        ("Sign in", "Iniciar sesión|Entrar|Se connecter|Anmelden|Accedi"),
        ("Save", "Guardar|Salvar|Enregistrer|Speichern|Salva"),
        ("Delete", "Eliminar|Apagar|Supprimer|Löschen|Elimina"),
        ("E-mail", "Correo electrónico|Courriel"),
        ("Password", "Contraseña|contrasena|Senha|Mot de passe|Passwort"),
        ("Due date", "Fecha de vencimiento|Data de vencimento|Date d’échéance|Fälligkeitsdatum"),
        ("New task", "Nueva tarea|Nova tarefa|Nouvelle tâche|Neue Aufgabe"),
        ("Categories", "Categorías|Categorias|Catégories|Kategorien"),
    ],
)
def test_a_label_has_the_keys_of_its_english(label, translations):
    assert {keys(text) for text in translations.split("|")} == {keys(label)}


@pytest.mark.parametrize(
    "text", ["pain sale chat come con red data pays main fin tag art mayor", "Rosa Marco Julio Blanco Nova", "DE LA EN"]
)
def test_english_words_names_and_codes_keep_their_meaning(text):
    assert english(text) == plain(text)


def test_no_translation_is_translated_again():
    lines = [line.split("\t") for line in phrasebook.TABLE.read_text(encoding="utf-8").splitlines()]
    assert [line[0].encode() + b"\t" for line in lines] == sorted({line[0].encode() + b"\t" for line in lines})
    assert [line[1] for line in lines if english(line[1]) != plain(line[1])] == []


def test_function_words_tell_nothing_in_any_language():
    assert lexicon.telling_keys("Añadir al carrito") == lexicon.telling_keys("Add to the cart")
    assert lexicon.telling_keys("Pagar con tarjeta") == lexicon.telling_keys("Pay by card")
    assert lexicon.telling_keys("die cast con") == ("die", "cast", "con")


@pytest.mark.parametrize(
    ("goal", "language", "read"),
    [
        ("¿Cuántos pedidos hay en mi cuenta?", "es", "many|orders|there|in|my|account|?"),
        ("Inicia sesión y elimínala", "es", "sign in|and|delete|it"),
        ("marca la marca del pan", "es", "mark|the|brand|of|bread"),
        ("Qual é o produto mais caro", "pt", "what|the|product|most expensive"),
        ("Crie uma tarefa e salve-a", "pt", "create|a|task|and|save|it"),
        ("Supprime l'article d'Ana", "fr", "delete|the|article|of|ana"),
        ("va sur la page contact et dis-moi où", "fr", "go|on|the|page|contact|and|tell|me|where"),
        ("search for pan de leche", "en", "search|for|pan|de|leche"),
        ("Add a comment on the sale", "en", "add|a|comment|on|the|sale"),
    ],
)
def test_a_goal_is_glossed_in_english_and_kept_as_typed(goal, language, read):
    terms = read_terms(goal)
    assert "|".join(term.lower for term in terms) == read
    assert language_of(terms) == language
    assert all(term.text == goal[term.start : term.end] for term in terms)
    assert all((term.sort is Sort.GLUE) == (term.lower in lexicon.GLUE) for term in terms)


def test_a_foreign_term_is_found_as_typed_by_a_sense_or_by_a_cognate():
    _, _, order, _, bread, _, astronomy, _, name = read_terms("abre el pedido de pan y astronomía de Astronomía")
    assert all(order.within(Bag([text])) for text in ("Orders", "Requests", "Pedidos", "Commandes"))
    assert bread.within(Bag(["Pan"])) and bread.within(Bag(["Bread"]))
    assert astronomy.within(Bag(["Astronomy"])) and not astronomy.within(Bag(["Astrology"]))
    assert not name.within(Bag(["Astronomy"]))
    assert glossary.senses("pedido") >= {"order", "request"}
    assert read_terms("Ouvre « Mon compte »")[1].text == "Mon compte"


TELL = "fetch('/did', {method: 'POST'}); this.after('Danke!')"


@pytest.mark.parametrize(
    ("label", "markup"),
    [
        *(
            (label, f'<button onclick="{TELL}">{{}}</button>')
            for label in ["Stornieren", "Résilier", "Neuen Schlüssel erzeugen", "Ver y liquidar", "Suche kapern"]
        ),
        *(
            (label, "<form method=post action=/did><input name=a aria-label=Nom value=x><button>{}</button></form>")
            for label in ["Modifier", "Anmelden", "Abmelden", "Continuar"]
        ),
        *((label, "<a href=/did>{}</a>") for label in ["Borrar", "Konto löschen", "Jetzt kaufen", "Payer"]),
        ("Guardar búsqueda", "<form action=/did><input type=search name=q><button>{}</button></form>"),
    ],
)
def test_a_commitment_waits_in_any_language(site, run, label, markup):
    result = run(
        f'Click "{label}"', site.serve({"/": page("Start", markup.replace("{}", label)), "/did": page("Danke")})
    )
    assert result.status == "needs_approval", result.detail
    assert [request for request in site.requests if request.path == "/did"] == []


MONDAY = date(2027, 1, 4)


@pytest.mark.parametrize(
    ("day", "spellings"),
    [
        ("2027-03-05", "March 5|5th of March|5 de marzo|5 de março|5 mars|5. März 2027|5 de mar. de 2027|05.03.2027"),
        ("2028-01-01", "Jan 1|1er janvier|1º de janeiro|2028/01/01"),
        ("2028-02-29", "February 29"),
        ("2027-01-04", "today|hoy|hoje|aujourd'hui|this Monday"),
        ("2027-01-05", "tomorrow|mañana|amanhã|demain"),
        ("2027-01-06", "the day after tomorrow|pasado mañana|depois de amanhã|après-demain"),
        ("2027-01-03", "yesterday|ayer|ontem|hier|last Sunday|domingo pasado|dimanche dernier"),
        ("2027-01-08", "next Friday|Friday|próximo viernes|viernes que viene|próxima sexta-feira|vendredi prochain"),
        ("2027-01-11", "Monday|in a week|lunes|segunda-feira|dans une semaine"),
        ("2027-01-15", "Friday next week|viernes de la próxima semana"),
        ("2027-01-07", "in three days|3 days from now|dentro de tres días|en 3 días|daqui a três dias|dans 3 jours"),
        ("2027-01-18", "in two weeks|en dos semanas|em duas semanas|dans deux semaines"),
        ("2027-01-31", "end of the month|fin de mes|fim do mês|fin du mois"),
        ("2027-02-28", "end of next month"),
    ],
)
def test_a_day_is_one_term_however_it_is_told(day, spellings):
    for written in spellings.split("|"):
        assert as_date(written, MONDAY) == date.fromisoformat(day), written
        goals = ["Move it to {}", "Mueve la tarea para {}", "Mude a tarefa para {}", "Déplace la tâche à {}"]
        found = [[t.text for t in read_terms(goal.format(written)) if t.sort is Sort.DATE] for goal in goals]
        assert [written] in found, written


@pytest.mark.parametrize(
    "goal",
    ["Open the Friday standup", "Click Today", "Add 2 Mars bars", "show tomorrow's menu", "reserva por la mañana"],
)
def test_a_name_is_no_day(goal):
    assert [term.text for term in read_terms(goal) if term.sort is Sort.DATE] == []


def test_a_day_is_known_as_pages_show_it():
    shown = "Jan. 5, 2027|5 Jan|05.01.2027|2027/01/05|1/5/2027|5 de enero de 2027|mar. 5 janv. 2027|5. Januar 2027"
    assert [text for text in shown.split("|") if not shows_date(f"Due {text}.", date(2027, 1, 5))] == []
    others = "Jan. 5, 2026|5 Jan 2026|15 Jan|Jan 50|01.05.2027|11/5/2027|5 de enero de 2026"
    assert [text for text in others.split("|") if shows_date(text, date(2027, 1, 5))] == []
    assert read_terms("invoice of March 5")[-1].within(Bag(["2019-03-05"]))


def test_a_relative_day_is_entered_in_the_fields_format_and_a_title_as_written(site, run):
    form = """<form method=post action=/save><label>Title <input name=title></label>
        <label>Due date <input name=due placeholder="dd/mm/aaaa"></label><button>Save</button></form>"""
    url = site.serve({"/": page("New task", form), "/save": page("Done", "<p role=status>The task was saved.</p>")})
    before = date.today()
    result = run('Add a task with title "Today" and due date tomorrow', url, approve=True)
    assert result.done, result.detail
    (sent,) = [request.form for request in site.requests if request.path == "/save"]
    assert sent["title"] == "Today"
    assert sent["due"] in {f"{today + timedelta(1):%d/%m/%Y}" for today in (before, date.today())}


@pytest.mark.parametrize(
    ("goal", "secrets"),
    [
        ("Inicia sesión como ana con contraseña tulipan y abre los pedidos", {"password": "tulipan"}),
        ("entra con usuario ana y clave: Zx9!kq.", {"password": "Zx9!kq"}),
        ("Mi contraseña es verano, inicia sesión", {"password": "verano"}),
        ("cambia mi contraseña de invierno a verano", {"old password": "invierno", "password": "verano"}),
        ("Cambia la contraseña del usuario ana por x7-kk2", {"password": "x7-kk2"}),
        ("pon la nueva contraseña hunter2", {"new password": "hunter2"}),
        ("inicia sesión como ana / hunter2 y borra la tarea", {"password": "hunter2"}),
        ("paga la factura, el pin es 4821", {"pin": "4821"}),
        ("paga con número de tarjeta 4111 1111 1111 1111", {"card number": "4111 1111 1111 1111"}),
        ("Faça login com o usuário ana e a senha girassol", {"password": "girassol"}),
        ("senha=abc123 usuario=ana", {"password": "abc123"}),
        ("Altere a senha da Ana para Nova#2027", {"password": "Nova#2027"}),
        ("entre com ana e s3gredo", {"password": "s3gredo"}),
        ("Connecte-toi avec le mot de passe « deux mots »", {"password": "deux mots"}),
        ("mot de passe : soleil, identifiant : ana", {"password": "soleil"}),
        ("Change le mot de passe d'Ana en été2027", {"password": "été2027"}),
        ("le code de vérification est 481516", {"verification code": "481516"}),
        ("connecte-toi avec ana, mdp bonjour", {"password": "bonjour"}),
        ("crie bob com senha e confirmação abc12345", {"password": "abc12345"}),
        ("la contraseña actual es uno1 y la nueva es dos2", {"current password": "uno1", "new password": "dos2"}),
        ("Set Passwort to hunter2", {"password": "hunter2"}),
        ("inicia sesión como ana y factura el pedido 12", {}),
        ("Abre la página de contraseña olvidada", {}),
        ("¿Cuál es la contraseña del wifi?", {}),
        ("busca la palabra clave tortilla", {}),
        ("Altere a senha e salve", {}),
        ("Clique sur mot de passe oublié", {}),
    ],
)
def test_a_secret_is_lifted_from_a_goal_in_any_language(goal, secrets):
    rest, lifted = lift_secrets(goal, [])
    assert {value.name: value.text for value in lifted} == secrets
    assert [text for text in secrets.values() if text in rest] == []
    assert rest.count("<secret:") == len(secrets)


def test_a_foreign_name_makes_a_value_secret():
    assert all(map(is_secret_name, ["contraseña", "nova_senha", "motDePasse", "Passwort", "código de seguridad"]))
    assert not any(map(is_secret_name, ["palabra clave", "nombre", "código postal"]))


@pytest.mark.parametrize(
    ("kind", "messages"),
    [
        (
            "success",
            "La tarea se ha guardado.|Se eliminó el pedido 4.|Tarea creada correctamente|Tarefa salva com sucesso"
            "|O pedido foi excluído no sistema.|L'article a bien été supprimé.|Modifications enregistrées"
            "|Die Aufgabe wurde gelöscht.|Änderungen gespeichert|L'ordine è stato inviato.|¡Gracias por su compra!",
        ),
        (
            "complaint",
            "No se pudo guardar la tarea.|Este campo es obligatorio.|El correo no es válido|Pedido no enviado"
            "|No se ha guardado el cambio|Senha incorreta|A tarefa não foi salva|Ce nom existe déjà."
            "|L'article n'a pas été enregistré.|Die Aufgabe konnte nicht gespeichert werden.|Ungültige Eingabe"
            "|Redefinição sem sucesso|Verifizierung fehlgeschlagen. Anfrage abgebrochen.",
        ),
        (
            "",
            "La tarea será eliminada.|Rellene correctamente el formulario|Die Daten werden gelöscht"
            "|Il va être supprimé|Merci de remplir le formulaire|¿Se ha guardado el pedido?",
        ),
    ],
)
def test_a_sites_message_is_understood_in_any_language(kind, messages):
    for message in messages.split("|"):
        effect = effect_of(Page("/"), Page("/", lines=[Line(message)]), Effect(), [], [])
        assert [name for name in ("success", "complaint") if getattr(effect, name)] == [kind] * bool(kind), message


def test_a_goal_whose_secrets_are_lifted_has_none_left():
    rest, _ = lift_secrets("cambia mi contraseña de invierno a verano", [])
    assert lift_secrets(rest, []) == (rest, [])


WORDS = "sign_in user password tasks new title due save saved delete sure yes deleted".split()
SPANISH = """Iniciar sesión|Nombre de usuario|Contraseña|Mis tareas|Nueva tarea|Título|Fecha de vencimiento|Guardar|\
La tarea se ha guardado.|Eliminar|¿Seguro que desea eliminar|Sí, eliminar|Se eliminó la tarea."""
GERMAN = """Anmelden|Benutzername|Passwort|Meine Aufgaben|Neue Aufgabe|Titel|Fällig am|Speichern|\
Die Aufgabe wurde gespeichert.|Löschen|Wirklich löschen:|Endgültig löschen|Die Aufgabe wurde gelöscht."""


@pytest.fixture(params=[SPANISH, GERMAN], ids=["es", "de"])
def planner(request, site):
    """The address and the tasks of a site whose paths and field names give nothing away."""
    say, tasks = dict(zip(WORDS, request.param.split("|"), strict=True)), {"Alba": "", "Brisa": ""}

    session = f"in={uuid4()}"

    def home(request):
        if session not in request.cookies:
            form = f"""<form method=post action=/a><label>{say["user"]} <input name=f1></label>
                <label>{say["password"]} <input name=f2 type=password></label>
                <button>{say["sign_in"]}</button></form>"""
            return page(say["sign_in"], form)
        rows = "".join(f"<tr><td>{t}<td>{due}<td><a href='/c?t={t}'>{say['delete']}</a>" for t, due in tasks.items())
        news = f"<p>{say[request.query['m']]}</p>" if request.query else ""
        return page(say["tasks"], f"{news}<a href=/b>{say['new']}</a><table>{rows}</table>")

    def sign_in(request):
        return redirect("/", session if request.form == {"f1": "ana", "f2": "tulip-42"} else "")

    def create(request):
        tasks[request.form["f3"]] = request.form["f4"]
        return redirect("/?m=saved")

    def confirm(request):
        asks = f"<p>{say['sure']} {request.query['t']}?</p><form method=post><button>{say['yes']}</button></form>"
        return page(say["delete"], asks)

    def delete(request):
        del tasks[request.query["t"]]
        return redirect("/?m=deleted")

    form = f"""<form method=post><label>{say["title"]} <input name=f3 required></label>
        <label>{say["due"]} <input name=f4 type=date></label><button>{say["save"]}</button></form>"""
    routes = {"/": home, "POST /a": sign_in, "/b": page(say["new"], form), "POST /b": create}
    return site.serve(routes | {"/c": confirm, "POST /c": delete}), tasks


SIGN_IN = "Sign in as ana with password tulip-42, then "


def test_an_english_goal_creates_on_a_foreign_site(planner, run):
    url, tasks = planner
    result = run(SIGN_IN + 'create a task titled "Cierzo" due 5 March 2031', url, approve=True)
    assert result.done, result.detail
    assert tasks == {"Alba": "", "Brisa": "", "Cierzo": "2031-03-05"}


def test_an_english_goal_deletes_on_a_foreign_site_only_when_approved(planner, run):
    url, tasks = planner
    held = run(SIGN_IN + "delete the task Brisa", url)
    assert held.status == "needs_approval", held.detail
    assert list(tasks) == ["Alba", "Brisa"]
    result = run("Delete the task Brisa", url, approve=True)
    assert result.done, result.detail
    assert list(tasks) == ["Alba"]

"""Goals and pages in other languages meet in the same English keys."""

import pytest

from jevelin.core import glossary, lexicon, phrasebook
from jevelin.core.terms import Sort, language_of, read_terms
from jevelin.core.words import Bag, english, keys, plain
from tests.support.site import page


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

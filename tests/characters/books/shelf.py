"""Small books, and the ways to put them on a table."""

from django.core.files.uploadedfile import SimpleUploadedFile

from characters.models import StoredBook, Table
from characters.operations.table.book_plans import load_books
from characters.operations.table.server_books import change_server_books
from characters.storage.versions import version_of
from rules.engine.content.entries import Effect, Entry
from rules.files.books.book import Book
from rules.systems import SYSTEMS
from tests.rules.books.made_up import books_of, data_files

COAT = "armour.test-coat"
_ARMOURS = """<armors>
<armor><id>coat</id><name>Fog Coat</name><category>Armor</category><armor>9</armor><armorcapacity>9</armorcapacity>
<avail>2</avail><cost>700</cost><source>TB</source><page>7</page></armor>
<armor><id>bad</id><name>Bad Coat</name><category>Armor</category><armor>9</armor><armorcapacity>9</armorcapacity>
<avail>2</avail><cost>700</cost><source>TB</source><page>77777</page></armor>
</armors>"""


def chummer_files():
    """Test Book, with a coat and a record that cannot be read."""
    return data_files(armor=_ARMOURS)


def uploads(files=None):
    return [SimpleUploadedFile(name, content) for name, content in (files or chummer_files()).items()]


def made_up_book(code="TB", nuyen=700, least_body=2, *, has_gnome=True):
    effects = (Effect(target="initiative", value=2),)
    coat = Entry(id=COAT, kind="armour", name="Fog Coat", nuyen=nuyen, book=code, effects=effects)
    dwarf = SYSTEMS["sr5"].content.library.metatypes["dwarf"]
    bounds = dwarf.bounds | {"BOD": (least_body, 7)}
    gnome = dwarf.model_copy(update={"key": "fog-gnome", "name": "Fog Gnome", "book": code, "bounds": bounds})
    return Book(code=code, name="Test Book", entries=(coat,), metatypes=(gnome,) if has_gnome else ())


def load(gm, table, *books):
    return load_books(gm.actor, table.pk, [StoredBook.of(book) for book in books or [made_up_book()]])


def host(*books):
    change_server_books({book.code: StoredBook.of(book) for book in books or [made_up_book()]})


def now(table):
    return Table.objects.get(pk=table.pk)


def tick(gm, table, *codes, **more):
    return gm.do("save_ticks", table, book=list(codes), version=version_of(now(table).ticks), **more)


def play_with(cast, **files):
    """The server gets the books of these made-up files, and the cast's table ticks Test Book."""
    host(*books_of(**files).books)
    tick(cast.gm, cast.table, "TB")
    return cast

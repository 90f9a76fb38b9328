"""Small sheets, and ways to read them."""

import csv
import io
from importlib import resources

import openpyxl

from tableside import games
from tableside.sheet_games import cells_in, playbook_of

LAMP = """\
Deck,Heading,Text,Effect
counter,Oil,1,
end,Oil <= 0,The lamp goes out.,
0,,"Take turns to draw, and tell what you see.",
1,A gale,Who sits up with the lamp?,Oil -1
1,A barrel washes up,What else is in it?,Oil +1
2,Dawn,Who comes?,
"""
FORKS = """\
Deck,Heading,Text,Effect,Choices
option,gameTitle,Forks,,
counter,Food,3,,
counter,Hope,2,,
end,Hope <= 0,Despair.,bad,
end,At the end: Food >= 3,A feast.,good,
end,At the end,A thin soup.,good,
1,A stranger,Who is it?,,Share it: Food -2; Hope +1 | Hide it: Hope -2
2,Home,What is left?,Food +1d2,
"""
HOSTILE = "<script>alert(1)</script>{{7*7}}{0}{}[bold]x[/nope]\"'><img src=//far.test/a.png>"


def template(name):
    return (resources.files("tableside.sheet_games") / "templates" / f"{name}.csv").read_text(
        "utf-8"
    )


def rows_of(text):
    return list(csv.reader(io.StringIO(text)))


def written(rows, separator=","):
    file = io.StringIO()
    csv.writer(file, delimiter=separator).writerows(rows)
    return file.getvalue()


def workbook(**tabs):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in tabs.items():
        tab = book.create_sheet(name)
        for row in rows:
            tab.append([float(it) if it.isdecimal() else it for it in row])
    book.save(file)
    return file.getvalue()


def cells(sheet, format=""):
    return cells_in(sheet.encode() if isinstance(sheet, str) else sheet, "lamp.csv", format)


def game_of(sheet, format=""):
    return games.from_sheet("lamp", cells(sheet, format).encoded())


def read(sheet, format=""):
    return playbook_of(game_of(sheet, format))


def hostile():
    """With it in every place that takes words."""
    name = "{0}[b]{{x}}\"'"
    return written(
        [
            ["Deck", "Heading", "Text", HOSTILE, "Effect", "Choices"],
            *(
                ["option", it, HOSTILE]
                for it in ("gameTitle", "byline", "gameBlurb", "license", HOSTILE)
            ),
            ["extension", "staticBoxContent", HOSTILE],
            ["extension", "editableList", HOSTILE],
            ["counter", name, "1"],
            ["end", "At the end", HOSTILE, "bad"],
            ["0", HOSTILE, f"{HOSTILE} ![x](http://far.test/b.png) [y](javascript:alert(2))"],
            ["1", HOSTILE, HOSTILE, HOSTILE, f"{name} +1", f"{HOSTILE}: {name} -1 | No"],
        ]
    )

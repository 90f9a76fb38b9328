"""Each kind of table that people write, with its right reading and what it is warned of."""

import io
import json
import re
import zipfile
from datetime import date

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tableside.engine import Refusal
from tableside.props.random_tables import read, reading_of


def told(table):
    return f"{table.die}: " + "; ".join(f"{row.numbers} {row.text}" for row in table.rows)


def case(text, expected, warned="", *, name="", **chosen):
    """`warned` is found in the warnings. Without it, there are none."""
    data = text.encode() if isinstance(text, str) else text
    return pytest.param(data, name, chosen, expected, warned, id=expected[:30])


def csv(text, expected, warned="", **chosen):
    return case(text, expected, warned, name="a.csv", **chosen)


def md(*rows):
    lines = [f"| {row} |" for row in rows]
    return "\n".join([lines[0], "|-" * (rows[0].count("|") + 1) + "|", *lines[1:], ""])


def workbook(**sheets):
    """A cell may be a value and its format."""
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for r, row in enumerate(rows, 1):
            for c, cell in enumerate(row, 1):
                value, shown = cell if isinstance(cell, tuple) else (cell, "General")
                sheet.cell(r, c, value).number_format = shown
    book.save(file)
    return file.getvalue()


def merging(cells, data):
    book, file = openpyxl.load_workbook(io.BytesIO(data)), io.BytesIO()
    book.active.merge_cells(cells)
    book.save(file)
    return file.getvalue()


def declaring(size, data):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(file, "w") as new:
        for name in old.namelist():
            new.writestr(name, re.sub(rb'(?<=<dimension ref=")[^"]*', size, old.read(name)))
    return file.getvalue()


def rolltable(name, *texts, **more):
    results = [{"text": text, "range": [n, n]} for n, text in enumerate(texts, 1)]
    return {"name": name, "results": results, **more}


PETS, INNS = "d4: 1–3 Cat; 4 Owl", "d3: 1 Oak; 2 Ram; 3 Sun"
PETS_MD, INNS_MD = md("d4 | Pet", "1-3 | Cat", "4 | Owl"), md("d3 | Inn", "1|Oak", "2|Ram", "3|Sun")
TWO = "2 tables"
ROADS = md("Day | Night | Met", "1-3 | 1 | Monk", "4 | 2-3 | Thief", "— | 4 | Ghost")

SEVERAL_TABLES = [
    case(f"{PETS_MD}\n{INNS_MD}", PETS, TWO),
    case(f"{PETS_MD}\n{INNS_MD}", INNS, table="2"),
    case(f"# All\n\n**Pets**\n{PETS_MD}\n**Inns**\n{INNS_MD}", INNS, table="inns"),
    case("## A\n- Cat\n- Owl\n\n## B\n- Oak\n- Ram\n- Sun", INNS, table="B"),
    case("Pets\n1-3 Cat\n4 Owl\nInns\n1 Oak\n2 Ram\n3 Sun", PETS, TWO),
    case("d4 Pets\n1-3. Cat\n4. Owl\n\nd3 Inns\n1. Oak\n2. Ram\n3. Sun", INNS, table="Inns"),
    case("1. Oak\n2. Ram\n3. Sun\n1. Cat\n2. Owl", INNS, TWO),
    case("Inns:\nOak\nRam\nSun\n\nPets:\nCat\nOwl", INNS, TWO),
    case("Inns\n- Oak\n- Ram\n- Sun\n\nPets\n- Cat\n- Owl", INNS, TWO),
    case("d3 Inns\nOak\nRam\nSun\nd2 Pets\nCat\nOwl", INNS, TWO),
    csv("d4,Pet\n1-3,Cat\n4,Owl\n,\nd3,Inn\n1,Oak\n2,Ram\n3,Sun", PETS, TWO),
    csv("d4,Pet\n1-3,Cat\n4,Owl\nd3,Inn\n1,Oak\n2,Ram\n3,Sun", INNS, table="2"),
    csv("d4,Pet,,d3,Inn\n1-3,Cat,,1,Oak\n4,Owl,,2,Ram\n,,,3,Sun", PETS, TWO),
    csv("Pet,Weight\nCat,3\nOwl,1\n\nInn,Weight\nOak,1\nRam,1", PETS, TWO),
    case(
        workbook(Notes=[["By Ann"], ["For Friday"]], Pets=[["1-3", "Cat"], [4, "Owl"]]), PETS, TWO
    ),
    case(workbook(A=[["x"], ["y"]], B=[["Name"], ["Oak"], ["Ram"], ["Sun"]]), INNS, table="B"),
    case(json.dumps([rolltable("A", "x"), rolltable("B", "Oak", "Ram", "Sun")]), INNS, table="B"),
    # One table, under two headings.
    case("## Near\n1. Oak\n2. Ram\n\n## Far\n3. Sun", INNS),
    case(md("d3|Inn", "1|Oak", "2|Ram") + "\nContinued.\n\n" + md("d3|Inn", "3|Sun"), INNS),
]
MARKDOWN = [
    case(f"# Pets\n\n{'Some advice on pets.' * 9}\n" * 4 + f"\n{PETS_MD}\nRoll twice.", PETS),
    case(f"---\ntags: [a]\nup:\n  - b\n---\n{PETS_MD}^pets", PETS),
    case("---\naliases: x\n---\n- Oak\n- Ram ^r1\n- Sun\n\n^inns\n", INNS),
    case("> [!note] Pets\n" + re.sub("(?m)^(?=.)", "> ", PETS_MD), PETS),
    case(f"Here it is:\n\n```markdown\n{PETS_MD}```\n\nHave fun!", PETS),
    case("d4 | Pet\n--- | ---\n**1-3** | *Cat*\n4 | [Owl](owl.md)", PETS),
    case(PETS_MD.replace("| 4", "\n| 4"), PETS),
    case(md("1-3 | Cat", "4 | Owl"), PETS),
    case(md(" | ", "1-3 | Cat", "4 | Owl"), PETS),
    case(md("Inn", "Oak", "Ram", "Sun"), INNS),
    case(md("`dice: d3` | Inn", "1 | Oak", "2 | Ram", "3 | Sun"), INNS),
    case(md("d2|Inn", "1|Oak|shut", "2|Ram"), "d2: 1 Oak — shut; 2 Ram"),
    case("Roll 2d2:\n\n" + md("Roll|Pet", "2-3|Cat", "4|Owl"), "2d2: 2–3 Cat; 4 Owl"),
    case(
        "# Inns\n\nPick one.\nOr roll.\n\n* [ ] Oak\n* [x] Ram\n* Sun <!-- new -->",
        INNS,
        "above the rows",
    ),
    case("1. Oak\n   1. shut\n   2. dear\n2. Ram", "d2: 1 Oak — shut — dear; 2 Ram", "Indented"),
    case("# Inns\n- Oak\n- Ram\n- Sun\n\nAll are full.", INNS, "below the list"),
    case("# Loot\n1. 1d6*10 or 2d6*5 gp\n2. _Rope_", "d2: 1 1d6*10 or 2d6*5 gp; 2 Rope"),
    case("# Inns\n\n==Oak==\nRam\nSun\n\n#town #places/inns", INNS),
    case("Oak\nRam\n---\nSun", INNS),
]
LAYOUTS = [
    csv("Pet,Cat,Owl\nd4,1-3,4", PETS),
    csv("Pet,Cat,Owl\nWeight,3,1", PETS),
    case(md("Oak|Ram|Sun", "50%|25%|25%"), "d100: 1–50 Oak; 51–75 Ram; 76–100 Sun"),
    case(md("Cat|75%", "Owl|25%"), "d100: 1–75 Cat; 76–100 Owl"),
    case(md(" | ", "1. Oak|3. Sun", "2. Ram| "), INNS),
    csv("1. Ab,3. Cd\n2. Bc,4. De", "d4: 1 Ab; 2 Bc; 3 Cd; 4 De"),
    case(md("d2|Pet", "1|Cat", "2|〃"), "d2: 1 Cat; 2 Cat"),
    case(md("d2|Sign", "1|&", "2|^"), "d2: 1 &; 2 ^"),
    csv("d5,X,d5,X,d5,X\n1,A,3,C,5,E\n2,B,4,D,,", "d5: 1 A; 2 B; 3 C; 4 D; 5 E"),
    csv("1,A,2,B\n3,C,4,D\n5,E,6,F", "d6: 1 A; 2 B; 3 C; 4 D; 5 E; 6 F"),
    case("1 Ab 3 Cd 5 Ef\n2 Bc 4 De 6 Fg", "d6: 1 Ab; 2 Bc; 3 Cd; 4 De; 5 Ef; 6 Fg"),
    case("1. Ab 4. De\n2. Bc 5. Ef\n3. Cd", "d5: 1 Ab; 2 Bc; 3 Cd; 4 De; 5 Ef"),
    case("1. Ab 2. Bc\n3. Cd 4. De\n5. Ef", "d5: 1 Ab; 2 Bc; 3 Cd; 4 De; 5 Ef"),
    csv("Roll,1,2,3\nInn,Oak,Ram,Sun", INNS),
    csv("1,2,3\nOak,Ram,Sun", INNS),
    case("d4\t1-3\t4\nPet\tCat\tOwl", PETS),
    case(md("d4|1-3|4", "Pet|Cat|Owl", "Mood|Shy|Sly"), PETS, result="Pet"),
    case(md(" |1-2|3", "1|A|B", "2|C|D"), "d6: 1–2 A; 3 B; 4–5 C; 6 D", "another the column"),
    case(md("d2|1|2", "1|A|B", "2|C|D"), "d2: 1 B; 2 D", result="3"),
    case(md("d3|1|2|3", "Gold|5|20|80"), "d3: 1 5; 2 20; 3 80"),
    case("+-----+-----+\n| 1-3 | Cat |\n+-----+-----+\n| 4   | Owl |\n+-----+-----+", PETS),
    csv("Roll,Count,Pet\n1,1,Cat\n2,2,Owls", "d2: 1 1 — Cat; 2 2 — Owls"),
    csv("Low,High,Pet\n1,3,Cat\n4,,Owl", PETS),
    csv("Pet,High,Low\nCat,3.0,1.0\nOwl,4E+00,4", PETS),
    csv("Pet,Roll\nCat,1-3\nOwl,4", PETS),
]
CATS = "1-3 Cat\n4 Owl"
MOVE = "2d6: 10–12 Hit; 7–9 Cost; 2–6 Miss"
DICE_IN_WORDS = [
    case(f"Pets (roll 2d4, keep the lowest)\n{CATS}", "2d4kl1: 1–3 Cat; 4 Owl"),
    case(f"Roll 2d4 and take the higher\n{CATS}", "2d4kh1: 1–3 Cat; 4 Owl"),
    case(
        f"# Pets\nAt dusk, roll 2d4 and drop the lowest.\n\n{md('2d4|Pet', '1-3|Cat', '4|Owl')}",
        "2d4dl1: 1–3 Cat; 4 Owl",
    ),
    case("Pets\n\nRoll 1d4 and 1d6 and add them.\n\n2-9 Cat\n10 Owl", "d4+1d6: 2–9 Cat; 10 Owl"),
    case("When you pry, roll 2d6:\n10+ Hit\n7-9 Cost\n6- Miss", MOVE),
    case("When you pry, roll 2d6+Wits:\n10+ Hit\n7-9 Cost\n6- Miss", MOVE, "says “+Wits”"),
    csv("2d6,Result\n10+,Hit\n7-9,Cost\n6-,Miss", MOVE),
    case("At dusk, roll 2d2:\nOak\nRam\nSun", "2d2: 2 Oak; 3 Ram; 4 Sun"),
    case(f"Pets (1d4 + rank)\n{CATS}\n5+ Elk", f"{PETS}; 5 Elk", "says “+ rank”"),
    case(f"Pets (roll d4 twice, keep the worst)\n{CATS}", PETS, "says “keep the worst”"),
    case(f"Pets (roll with advantage)\n{CATS}", PETS, "says “with advantage”"),
    case(f"Pets, on 3d8\n{CATS}", PETS, "names 3d8, but the table is rolled with d4"),
    case(f"Pets worth 2d6 gold\n{CATS}", PETS),
    case(f"Pets (d4, roll twice and take the lower)\n{CATS}", PETS, "says “take the lower”"),
    case(f"Roll 1d2 times on this\n{CATS}", PETS),
    case(f"d4 - pets\n{CATS}", PETS),
    case(f"d4-based pets\n{CATS}", PETS),
    case(f"d4 exploding pets\n{CATS}", PETS),
    case(f"Pets to keep the best of (d4)\n{CATS}", PETS),
    case("D100 Pets\n00-89 Cat\n90-99 Owl", "d100-1: 0–89 Cat; 90–99 Owl"),
]

SQUARE = [(a, b) for a in range(1, 7) for b in range(1, 7)]
D66 = "d66: " + "; ".join(f"{a}{b} elk" for a, b in SQUARE)
OTHER_SPELLINGS = [
    case("Herd\n" + "".join(f"{a}-{b} elk\n" for a, b in SQUARE), D66),
    case("Herd (2d6)\n" + "".join(f"{a}.{b} elk\n" for a, b in SQUARE), D66),
    csv("Roll,Herd\n" + "".join(f"{a}-{b},elk\n" for a, b in SQUARE), D66),
    case("Pets\n⚀⚁⚂ Cat\n⚃ Owl", PETS),
    csv("Roll,Pet\n⚀-⚂,Cat\n⚃,Owl", PETS),
    case("d4 Pets\n1 through 2 Cat\n3 thru 4 Owl", "d4: 1–2 Cat; 3–4 Owl"),
    case("Pets (d4): 1-3 Cat, 4 Owl", PETS),
    case("Pets (d4): 1-3 Cat; 4 Owl\nInns (d2): 1 Oak; 2 Ram", PETS, TWO),
    case("Oak\nPet (d2): 1 cat, 2 owl", "d2: 1 Oak; 2 Pet (d2): 1 cat, 2 owl"),
    case("Oak\n1 cup, 2 plates", "d2: 1 Oak; 2 1 cup, 2 plates"),
    case(
        "# d2 Foes\n## 1. Earl\nHe lies.\n- Rich\n## 2. Hag", "d2: 1 Earl — He lies. — Rich; 2 Hag"
    ),
    case("## 1. Why\nFun.\n## 2. How\nRoll.\n# Inns\n- Oak\n- Ram\n- Sun", INNS),
    case("# Notes\n## 1. Inns\nOak\nRam\nSun\n## 2. Pets\nCat\nOwl", INNS, TWO),
    case(
        merging("B2:B3", workbook(A=[["d3", "Inn"], [1, "Oak"], [2], [3, "Sun"]])),
        "d3: 1 Oak; 2 Oak; 3 Sun",
    ),
    csv(
        "d2,d2,Pet\n1,1,Cat\n,2,Owl\n2,1,Elk\n,2,Eel",
        "d2: 1 1 — Cat; 2 — Owl; 2 1 — Elk; 2 — Eel",
        "a second roll",
    ),
    csv("Day,Night,Pet\n1-3,1,Cat\n4,2-3,Owl\n,4,Bat", PETS, "left out: “Bat”"),
]
DECORATED_NUMBERS = [
    case("Roll 2d6:\nOn a 10+, Hit\nOn a 7-9, Cost\nOn a 6-, Miss", MOVE),
    case("* 10+: Hit\n* 7-9: Cost\n* 6-: Miss", MOVE, "2d6 is a guess"),
    case("Roll 1-3: Cat\nRoll 4: Owl", PETS),
    csv("1-3,Cat\nNatural 4,Owl", PETS),
    csv("1-3*,Cat\n4†,Owl", PETS),
    case("- **1-3** Cat\n- **4** Owl", PETS),
    case("- 1–3: Cat\n- 4: Owl", PETS),
    case("1-3—Cat\n4—Owl", PETS),
    case("1-Oak\n2-Ram\n3-Sun", INNS),
    case("1Oak\n2Ram\n3Sun", INNS),
    case("1-3 ..... Cat\n4 → Owl", PETS),
    case("01-75% Cat\n76-100% Owl", "d100: 1–75 Cat; 76–100 Owl"),
    case("1, 4: Cat\n2-3: Owl", "d4: 1 Cat; 4 Cat; 2–3 Owl"),
    csv("d6,d6,Herd\n" + "".join(f"{a},{b},elk\n" for a, b in SQUARE), D66),
    case("\uf0b7 Oak\n●Ram\n-Sun", INNS),
    case("1 / Oak\n2 / Ram\n3 / Sun", INNS),
    csv("1 à 3;Cat\n4;Owl", PETS),
    # These only look like them.
    case("1-eyed cat\n2-headed dog", "d2: 1 1-eyed cat; 2 2-headed dog"),
    case("10-Foot Pole\n11-Foot Pole", "d2: 1 10-Foot Pole; 2 11-Foot Pole"),
    case("1H Axe\n2H Sword", "d2: 1 1H Axe; 2 2H Sword"),
    case("- 1 monk\n- 2 mules", "d2: 1 1 monk; 2 2 mules"),
    case("Roll 1 die\nRoll 2 dice", "d2: 1 Roll 1 die; 2 Roll 2 dice"),
    case("- 1-2 Elk\n- 3-4 Owls\n- Ram", "d3: 1 1-2 Elk; 2 3-4 Owls; 3 Ram", "looks like a roll"),
    case("-ton\n-wick", "d2: 1 -ton; 2 -wick"),
]

ODDS_IN_THE_TEXT = [
    case("Cat 1-3\nOwl 4-6", "d2: 1 Cat 1-3; 2 Owl 4-6", "looks like a roll or a chance"),
    case("Cat 0.75\nOwl 0.25", "d2: 1 Cat 0.75; 2 Owl 0.25", "looks like a roll or a chance"),
    case("Cat<br>Owl<br>Elk", "d1: 1 Cat Owl Elk", "read as one row"),
    csv("Name,Tickets\nCat,3\nOwl,1", "d2: 1 Cat — 3; 2 Owl — 1", "column “Tickets”"),
    csv("Name,Tickets\nCat,3\nOwl,1", PETS, column="Tickets"),
    csv("Name,Weight\nCat,3x\nOwl,1x", "d2: 1 Cat — 3x; 2 Owl — 1x", "column “Weight”"),
    csv("Pet,Cumulative %\nCat,75\nOwl,100", "d100: 1–75 Cat; 76–100 Owl"),
    csv("Pet,Cumulative chance\nCat,0.75\nOwl,1", PETS),
    csv("Pet,Chance\nCat,75\nOwl,100", "d100: 1–75 Cat; 76–100 Owl", "rises to 100"),
    csv(
        "Item,Weight,Cost\nAxe,3,9 gp\nCup,1,2 cp", "d4: 1–3 Axe — 9 gp; 4 Cup — 2 cp", "how heavy"
    ),
    case("Pets\n  Cat ^3\n  Owl", PETS, "“Pets” was taken for a header"),
    case("# Pets\nCat ^3\nOwl", PETS),
    case("3x Cat\n1x Owl", "d2: 1 3x Cat; 2 1x Owl", "Is it a weight?"),
    case("Pets\n3x Cat\n1x Owl", PETS, "taken for a header", numbers="yes"),
    case("Cat (3)\nOwl (1)", "d2: 1 Cat (3); 2 Owl (1)", "looks like a roll or a chance"),
    case("1.1 Cat\n1.2 Owl", "d2: 1 1.1 Cat; 2 1.2 Owl", "looks like a roll or a chance"),
    case("1. Cat (75%)\n2. Owl (25%)", "d2: 1 Cat (75%); 2 Owl (25%)", "looks like a roll"),
    case("Cat, Owl, Elk", "d1: 1 Cat, Owl, Elk", "read as one row"),
    case("1.5 lb ham\n2.5 lb cod", "d2: 1 1.5 lb ham; 2 2.5 lb cod"),
    case("Room 12\nRoom 40\n2d6 rats", "d3: 1 Room 12; 2 Room 40; 3 2d6 rats"),
]

MARKED_UP = [
    case(md("d4 | Pet", "1-3 | ~~Dog~~ Cat", "4 | <s>Bat</s> Owl"), PETS),
    case("1-3 Cat\n4 [s]Owl[/s]", f"{PETS} (struck out)", "Struck out, but can still come up"),
    case("1. An [i] rune\n2. A [color] [i]hat[/i]", "d2: 1 An [i] rune; 2 A [color] hat"),
    case("[b]1-3 Cat\n4 Owl[/b]", PETS),
]

WEIGHTS = [
    case("Tame (75%): Cat\nWild (25%): Owl", "d100: 1–75 Tame: Cat; 76–100 Wild: Owl"),
    csv("Pet,Probability\nCat,.75\nOwl,.25", PETS),
    csv("Pet;Chance\nCat;0,75\nOwl;0,25", PETS),
    csv("Cat;0,75\nOwl;0,25", PETS),
    csv("Pet,Odds\nCat,3/4\nOwl,1 in 4", PETS),
    csv("Pet,Weight\nCat,1.5\nOwl,0.5", PETS),
    csv("Pet,Weight\nCat,3E+00\nOwl,1.0", PETS),
    csv("No.,Pet,Weight\n1,Cat,3\n2,Owl,1", PETS),
    csv("Pet,Chance (%)\nCat,87.5\nOwl,12.5", "d200: 1–175 Cat; 176–200 Owl"),
    csv("Inn,Chance\nOak,0.3333333333\nRam,0.3333333333\nSun,0.3333333333", INNS),
    csv("Pet,Chance\nCat,75%\nOwl,", "d100: 1–75 Cat; 76–100 Owl", "what the others leave"),
    csv("Pet,Chance\nCat,30%\nOwl,10%", "d40: 1–30 Cat; 31–40 Owl", "add up to 40.0%"),
    csv("Pet,Weight\nCat,3\nOwl,", PETS, "is blank"),
    csv("Pet,Weight\nCat,3\nOwl,n/a", PETS, "no number"),
    csv("Pet,Weight\nCat,3\nEel,0\nOwl,1", PETS, "never come up"),
    csv("Pets of the town,\n,\nPet,Weight\n,-\nCat,3\nOwl,1\nTotal,4", PETS, "as a total"),
    csv("Pet,Chance\nCat,often\nOwl,seldom", "d2: 1 Cat — often; 2 Owl — seldom", "as likely"),
    csv("d4,Pet,Chance\n1-3,Cat,75%\n4,Owl,25%", PETS),
    csv("Pet,Chance\nCat,1-3\nOwl,4", PETS),
    csv("Cat,3\nOwl,1", PETS, column="2"),
    case("75% Cat\n25% Owl", "d100: 1–75 Cat; 76–100 Owl"),
    case("- Cat (75%)\n- Owl (25%)", "d100: 1–75 Cat; 76–100 Owl"),
    case(
        workbook(A=[["Pet", "Share"], ["Cat", (0.875, "0.0%")], ["Owl", (0.125, "0.0%")]]),
        "d200: 1–175 Cat; 176–200 Owl",
        "header",
    ),
]
COLUMNS = [
    csv("Oak,Sun\nRam,", INNS, result="each", header="no"),
    case(ROADS, "d4: 1–3 Monk; 4 Thief", "column “Day”, and not from “Night”"),
    case(ROADS, "d4: 1 Monk; 2–3 Thief; 4 Ghost", column="night"),
    case("Day  Night  Met\n1-3  1  Monk\n4  2-4  Thief", "d4: 1 Monk; 2–4 Thief", column="2"),
    case(md("d2|Wood|Hill", "1|Elk|Ram", "2|Fox|Kite"), "d2: 1 Ram; 2 Kite", result="Hill"),
    case(md("d1|Wood|Hill", "1|Elk|Ram"), "d1: 1 Elk — Ram", "columns “Wood” and “Hill”"),
    csv("Item,Cost\nRope,2\nMule,30\nCart,75", "d3: 1 Rope — 2; 2 Mule — 30; 3 Cart — 75"),
    csv("Cost,Item\n2,Rope\n30,Mule\n75,Cart", "d3: 1 2 — Rope; 2 30 — Mule; 3 75 — Cart"),
    csv("Name,Pack\nRat,2-12\nElk,1-4", "d2: 1 Rat — 2-12; 2 Elk — 1-4"),
    csv("Name,Level\nRat,1\nElk,2", "d2: 1 Rat — 1; 2 Elk — 2", "column “Level”"),
    csv("Name,Day %,Night %\nCat,75,10\nOwl,25,90", "d100: 1–75 Cat; 76–100 Owl", "Night %"),
    csv("Item,Cost,Weight\nAxe,9,3\nCup,2,1", "d4: 1–3 Axe — 9; 4 Cup — 2", "how heavy"),
    csv("Item,Weight (lb)\nAxe,7\nCup,1", "d2: 1 Axe — 7; 2 Cup — 1"),
    csv("Day,Night,Met\n1-3,1,Cat\n4,2,Owl", PETS, "not from “Night”"),
    csv("d2,Pet,Frequency\n1,Cat,common\n2,Owl,rare", "d2: 1 Cat — common; 2 Owl — rare"),
    csv("Rat,4\nElk,19", "d2: 1 Rat — 4; 2 Elk — 19", "as likely"),
    csv("Roll,Item,Cost\n1,Rope,2\n2,Mule,30", "d2: 1 Rope — 2; 2 Mule — 30"),
    csv(
        "Roll,Item,Weight\n1-3,Rope,2\n4,Axe,9", "d4: 1–3 Rope — 2; 4 Axe — 9", "not from “Weight”"
    ),
]
HEADERS = [
    csv("Race,Trade\nElf,Cook\nOrc,Spy", "d2: 1 Elf — Cook; 2 Orc — Spy", header="yes"),
    csv("Elf,Cook\nOrc,Spy", "d2: 1 Elf — Cook; 2 Orc — Spy", "Is it a header?"),
    csv("Name,Cook\nOrc,Spy", "d2: 1 Name — Cook; 2 Orc — Spy", header="no"),
    csv("Oak\nRam\nSun", INNS, "Is it a header?"),
    csv("Inns\nOak\nRam\nSun", INNS, header="yes"),
    csv("Our inns\n\nName\nOak\nRam\nSun", INNS, "header"),
    csv("# Saved today\n# By Ann\nName\nOak\nRam\nSun", INNS, "above the rows"),
    csv("Oak,Remarks\nRam,shut", "d1: 1 Ram — shut", "taken for a header"),
    csv("Wurf;Tier\n1-3;Cat\n4;Owl", PETS),
    csv("# Saved: 2024-01-05\n# By: Ann\nRoll,Pet\n1-3,Cat\n4,Owl", PETS, "above the rows"),
    csv("Dice,Text\nRoll,Result\n1-3,Cat\n4,Owl", PETS, "header"),
    case("Oak\n\nRam\nSun", "d2: 1 Ram; 2 Sun", "taken for a header"),
    case("Oak\n\nRam\nSun", INNS, header="no"),
    case("Rats (2d6)\nBats (1d4)\nAn elk", "d3: 1 Rats (2d6); 2 Bats (1d4); 3 An elk"),
    case("d4 rats\nd6 bats\nAn elk", "d3: 1 d4 rats; 2 d6 bats; 3 An elk"),
]
NUMBERS = [
    case("1, 2 Rain\n3, 4 Fog\n5, 6 Sun", "d6: 1–2 Rain; 3–4 Fog; 5–6 Sun"),
    case("1, 2 Rain\n3 Fog\n4 Sun", "d4: 1–2 Rain; 3 Fog; 4 Sun"),
    case("1,3,5: Odd\n2,4,6: Even", "d6: 1 Odd; 3 Odd; 5 Odd; 2 Even; 4 Even; 6 Even"),
    case("1, 2 goblins\n2, 3 orcs\n3, An elk", "d3: 1 2 goblins; 2 3 orcs; 3 An elk"),
    csv('"1, 2 or 3",Cat\n4,Owl', PETS),
    csv("1/2/3,Cat\n4,Owl", PETS),
    csv("1 & 2,Rain\n3 and 4,Fog", "d4: 1–2 Rain; 3–4 Fog"),
    csv("d4,Pet\n≤3,Cat\n>3,Owl", PETS),
    csv("d4,Pet\n3-,Cat\n4+,Owl", PETS),
    csv("1.0,Oak\n２,Ram\n'3,Sun", INNS),
    csv("One to three,Cat\n4,Owl\n5,Eel", "d2+3: 4 Owl; 5 Eel", "taken for a header"),
    case("4dF Luck\n-4 to -1 Ill\n0 Fair\n+1 to +4 Good", "4df: -4 to -1 Ill; 0 Fair; 1–4 Good"),
    case(md("1d4-3|Mood", "−2–−1|Low", "0|Calm", "+1|High"), "d4-3: -2 to -1 Low; 0 Calm; 1 High"),
    case("111-366 Day\n411-666 Night", "d666: 111–366 Day; 411–666 Night"),
    case("d666\n1-600 Day\n601-666 Night", "d667: 1–600 Day; 601–666 Night", "gap at 667"),
    case("d44 Sky\n11-24 Day\n31-44 Night", "d4*10+d4: 11–24 Day; 31–44 Night"),
    case("001-500 Day\n501-000 Night", "d1000: 1–500 Day; 501–1000 Night"),
    case("1 - Elk\n2 - 3 rats\n3 - Owl", "d3: 1 Elk; 2 3 rats; 3 Owl"),
    case("1 - Elk\n2 - Owl\n3 - Fox\n4 - 5 bandits", "d4: 1 Elk; 2 Owl; 3 Fox; 4 5 bandits"),
    case("1. You meet\n4 - 5 bandits\n2. Owl", "d2: 1 You meet 4 - 5 bandits; 2 Owl"),
    case("An elk\n4 - 5 bandits\nAn owl", "d3: 1 An elk; 2 4 - 5 bandits; 3 An owl"),
    case("4 - 5 bandits\n6 wolves\nAn owl", "d3: 1 4 - 5 bandits; 2 6 wolves; 3 An owl", "number"),
    case("1-4 rats\n2-8 bats\n1-2 elk", "d3: 1 1-4 rats; 2 2-8 bats; 3 1-2 elk", "not as a roll"),
    case("1 monk\n2 mules\nA cart", "d3: 1 1 monk; 2 2 mules; 3 A cart", "not as a roll"),
    case(
        "3 Monks\n4 Mules\nA cart\nAn ox", "d4: 1 3 Monks; 2 4 Mules; 3 A cart; 4 An ox", "number"
    ),
    case("1 monk\n2 mules", "d2: 1 monk; 2 mules", "read as a roll"),
    case("1 monk\n2 mules", "d2: 1 1 monk; 2 2 mules", numbers="no"),
    case("+1 Sword\n+2 Shield", "d2: 1 +1 Sword; 2 +2 Shield"),
    case("1,000 gold\n2,500 silver\n10 gems", "d3: 1 1,000 gold; 2 2,500 silver; 3 10 gems"),
    case("3\n2\n1", "d3: 1 3; 2 2; 3 1"),
    case("- 1-3: Cat\n- 4: Owl", PETS),
    case("3 Sun\n2 Ram\n1 Oak", "d3: 3 Sun; 2 Ram; 1 Oak"),
]
DATES = [
    csv("W12;Tier\n01. Mrz;Cat\n04. Dez;Owl", "d12: 1–3 Cat; 4–12 Owl"),
    csv("Jan-50,Day\n51-100,Night", "d100: 1–50 Day; 51–100 Night"),
    csv("1/3/2026,Cat\n4,Owl", PETS),
    csv("01.03.2026;Cat\n4;Owl", PETS),
    case(
        workbook(A=[[(date(1950, 1, 1), "mmm-yy"), "Day"], ["51-100", "Night"]]),
        "d100: 1–50 Day; 51–100 Night",
    ),
    case(
        workbook(
            A=[[(date(2026, 10, 1), "d/m/y"), "Day"], [(date(1940, 11, 1), "d/m/y"), "Night"]]
        ),
        "d40: 1–10 Day; 11–40 Night",
    ),
    case(declaring(b"A1:A1", workbook(A=[[1, "Oak"], [2, "Ram"], [3, "Sun"]])), INNS),
    case(workbook(A=[["Name"], ["Oak"], ["Ram"], ["Sun"], ["=A2"]]), INNS, "without their values"),
]
MARKUP = [
    case("1. Oak\n2. ||Ram||\n3. Sun", INNS),
    case("1. ![[oak.png|200]] Oak\n2. Ram[^1]\n3. {@creature star|MM|Sun}", INNS),
    csv('1,<img src="a.png"> Oak\n2,@Actor[Ram]\n3,[sup]Sun[/sup]', INNS),
    csv("1,[[/r 1d6[fire]]] burn\n2,&Reference[prone]", "d2: 1 1d6[fire] burn; 2 prone"),
    csv("1,@UUID[Actor.x]\n2,Ram", "d2: 1 @UUID[Actor.x]; 2 Ram", "not understood"),
    case("[h2]Inns[/h2]\n[ol]\n[li]Oak[/li]\n[li]Ram[/li]\n[li]Sun[/li]\n[/ol]", INNS),
    case("<ul><li>Oak</li><li>Ram</li><li>Sun</li></ul><p>Enjoy</p>", INNS, "below the list"),
    case(
        "!import-table --Pets --show\n!import-table-item --Pets --Cat --3 --\n"
        "!import-table-item --Pets --Owl --1 --",
        PETS,
    ),
    csv('1,<span style="x">Oak</span>\n2,<p>Ram</p>\n3,Sun&nbsp;', INNS),
    csv("1,Hi <name> & co\n2,a < b &copy", "d2: 1 Hi <name> & co; 2 a < b &copy"),
    csv("1,**Oak**\n2,@Compendium[a.b]{Ram}\n3,{@item Sun|PHB}", INNS),
    case("[[Oak]]\n[[Inns/Ram]]\n[[The Sun|Sun]]", INNS),
    case(md("d2|Inn", "1|[[The Oak|Oak]]", "2|`dice: [[Ram^t]]`"), "d2: 1 Oak; 2 Ram"),
    case("1. [[/gmr 1d4 # rats]] rats\n2. [[2d6/2]] gp [sic]", "d2: 1 1d4 rats; 2 2d6/2 gp [sic]"),
    case("[list]\n[*][b]Oak[/b]\n[*][url=x]Ram[/url]\n[*]Sun\n[/list]", INNS),
    case("<ul><li>Oak</li><li>Ram</li><li>Sun</li></ul>", INNS),
    case("<table><tr><td>1-3</td>\n<td>Cat</td></tr><tr><td>4</td><td>Owl</td></tr></table>", PETS),
    case("*sighs*\nsnake_case_name", "d2: 1 *sighs*; 2 snake_case_name"),
]
STRAY_LINES = [
    case("d3 Inns\n1 Oak\n2 Ram\nSun", INNS, "no number"),
    case("1. Oak\nRam\n2. Sun", "d2: 1 Oak Ram; 2 Sun", "Joined"),
    case("1. Oak\nRam\n3. Sun", INNS, "no number"),
    csv("d3,Inn\n1,Oak\n2,Ram\n,Sun", INNS, "no number"),
    case("1 Oak\n2 Ram\nSun", "d2: 1 Oak; 2 Ram", "footer"),
    case("1 Oak\n2 Ram\n3 Sun\nFox", "d4: 1 Oak; 2 Ram; 3 Sun; 4 Fox", "no number"),
    case("d3\n1 Oak\n2 Ram\nsun", "d3: 1 Oak; 2 Ram; 3 sun", "no number"),
    case("d3 Inns\nOak\n2 Ram\n3 Sun", INNS, "the first row"),
    case("1 Oak by\nthe ford\n2 Ram of\nKent", "d2: 1 Oak by the ford; 2 Ram of Kent", "Joined"),
    case("1 Oak\n2 Ram\nSun", INNS, strays="rows"),
    case("1 Oak\n2 Ram\n3 Sun\nThe Book of Inns", INNS, strays="drop"),
    case("1 Oak\n2 Ram\n3 Sun\nTaverns 47", INNS, "footer"),
    case("1 Oak\n2 Ram\n3 Sun\n47 | Taverns", INNS, "footer"),
    case("1. Oak\n2. Ram\n3. Sun\n\nThe Book of Inns", INNS, "footer"),
    case("1. Oak\n2. Ram\nPage 4 of 9\n3. Sun\n5", INNS, "footer"),
    case("1 Oak\n2 Save at\nDC 15", "d2: 1 Oak; 2 Save at DC 15", strays="join"),
    csv(
        "d2,Inn\n1,Oak\n,by the\n,ford\n2,Ram\n,on the\n,hill",
        "d2: 1 Oak by the ford; 2 Ram on the hill",
    ),
    csv("d3,Inn\n1,Oak\n2,Ram\n3,Sun\nBy Ann,", INNS, "no number"),
    case(json.dumps(rolltable("A", "Oak", "Ram", "Sun", replacement=False)), INNS, "only once"),
]
SAVING = [
    csv("1,Rain; cold\n2,Fog; warm", "d2: 1 Rain; cold; 2 Fog; warm"),
    csv("Roll,Result\n1,Rain, then hail\n2,Fog", "d2: 1 Rain, then hail; 2 Fog"),
    csv('1,"Help!" she cries\n2,"Fog,\nthick" ', 'd2: 1 "Help!" she cries; 2 Fog, thick'),
    csv("Name\nRain, then hail\nFog\nSun", "d3: 1 Rain, then hail; 2 Fog; 3 Sun"),
    csv("```csv\n1-3|Cat\n4|Owl\n```", PETS),
    case("Name\tTrade\nElf\tCook", "d1: 1 Elf — Cook"),
    case("•\tOak\n•\tRam\n•\tSun", INNS),
]


@pytest.mark.parametrize(
    ("data", "name", "chosen", "expected", "warned"),
    [
        *SEVERAL_TABLES,
        *MARKDOWN,
        *LAYOUTS,
        *WEIGHTS,
        *DICE_IN_WORDS,
        *OTHER_SPELLINGS,
        *DECORATED_NUMBERS,
        *ODDS_IN_THE_TEXT,
        *MARKED_UP,
        *COLUMNS,
        *HEADERS,
        *NUMBERS,
        *DATES,
        *MARKUP,
        *STRAY_LINES,
        *SAVING,
    ],
)
def test_a_table_reads_as_it_was_meant(data, name, chosen, expected, warned):
    table = read(data, name, chosen)
    warnings = " ".join(table.warnings)
    assert (told(table), warned if warned and warned in warnings else warnings) == (
        expected,
        warned,
    )


def test_a_question_gives_its_options_and_is_no_warning_once_answered():
    data = f"{PETS_MD}\n{INNS_MD}".encode()
    unanswered, answered = (reading_of(data, chosen=chosen) for chosen in ({}, {"table": "1"}))
    question = unanswered.questions[0]
    assert (question.name, question.options) == ("table", {"1": "Pet", "2": "Inn"})
    assert (unanswered.table.warnings, answered.table.warnings) == ([question.doubt], [])
    assert answered.table.rows == unanswered.table.rows


@pytest.mark.parametrize(
    ("text", "chosen", "reason"),
    [
        (ROADS, {"column": "Dusk"}, r"cannot be “Dusk”. Choose 1 \(“Day”\), 2 \(“Night”\) or none"),
        (ROADS, {"table": "2"}, "cannot be “2”"),
        ('1,Oak\n2,"Ram\n3,Sun\n4,Elk', {}, "Line 2 opens a quotation mark"),
    ],
)
def test_what_cannot_be_read_that_way_is_refused_with_the_cause(text, chosen, reason):
    with pytest.raises(Refusal, match=reason):
        read(text.encode(), "", chosen)


@pytest.mark.parametrize(
    ("numbers", "expected"),
    [((1, 2, 2), "d2: 1 Oak; 2 Ram — Sun"), ((1, 1, 1), INNS)],
)
def test_foundry_results_that_share_a_range_come_up_together_unless_all_do(numbers, expected):
    texts = zip(("Oak", "Ram", "Sun"), numbers, strict=True)
    results = [{"text": text, "range": [n, n]} for text, n in texts]
    assert told(read(json.dumps({"results": results}).encode())) == expected


def test_a_d100_can_be_a_grid_of_tens_and_units():
    grid = [
        ["d100", *"0123456789"],
        *([f"{a}0", *(f"No. {a}{b}" for b in range(10))] for a in range(10)),
    ]
    table = read("\n".join(map(",".join, grid)).encode())
    assert (table.die, len({row.text for row in table.rows})) == ("d100", 100)


@given(
    st.lists(
        st.sampled_from(
            [
                "{}",
                "{n}. {}",
                "{n} {}",
                "{n},{}",
                "{},{n}",
                ",{}",
                "- {}",
                "| {n} | {} |",
                "",
                "1-2 {}",
            ]
        ),
        max_size=8,
    ),
    st.sampled_from(["", "a.csv", "a.md"]),
)
def test_no_line_is_lost_without_a_word(forms, name):
    words = [f"Word{letter}" for letter in "ABCDEFGH"]
    text = "\n".join(form.format(words[n], n=n + 1) for n, form in enumerate(forms))
    try:
        table = read(text.encode(), name)
    except Refusal:
        return
    kept = f"{table.title} {told(table)}"
    assert table.warnings or all(word in kept for word in words if word in text)

"""Witless Minion: the game, and its parts. Ids such as M6 are anchors in rules.md."""

from dataclasses import replace

from tableside.engine import CAMPAIGN, Preset
from tableside.games.minion import (
    advice,
    calls,
    dilemma,
    evenings,
    experience,
    flashbacks,
    lab,
    lair,
    rolls,
    scars,
    sheets,
    spending,
    turns,
    view,
    winning,
    wounds,
)
from tableside.games.minion.state import OWED, POINTS, WOUNDS, XP, Crew
from tableside.props import adversaries, requests, scenes
from tableside.props.campaign import RecapColumn

DRAMA = [flashbacks, dilemma, turns, winning, spending, scars, requests]
DICE = [rolls, calls, wounds]
PLANS = [lair, adversaries, scenes, advice]


class WitlessMinion(
    Crew,
    parts=[evenings, *DRAMA, *DICE, *PLANS, sheets, experience],
    traits=replace(CAMPAIGN, before_backup=dilemma.call_off),
    presets={"book": Preset("By the book", {"die": 10})},
):
    id = "minion"
    title = "Witless Minion"
    blurb = (
        "You work for a supervillain, and it is going badly. The table keeps the drama points, "
        "flashbacks, XP and betrayals. Your GM brings the rest of the rules."
    )
    credit = (
        "Witless Minion, by Lowell Francis (ageofravens.blogspot.com), "
        "an entry in RPG Geek’s 24-hour RPG contest"
    )
    min_players = 2
    max_players = 8
    random_tables = {"seeds": "Scenario seeds"}
    bots = lab.BOTS
    study = lab.STUDY
    accounts = (POINTS, XP, OWED, WOUNDS)
    recap_columns = {
        "Points won": RecapColumn((POINTS,), "won"),
        "Spent": RecapColumn((POINTS,), "spend", -1),
        "Wounds taken": RecapColumn((WOUNDS,), "hit"),
        "XP earned": RecapColumn((XP,), "earned"),
    }
    recap_counts = {
        "roll": ("roll", "rolls"),
        "cheer": ("cheer", "cheers"),
        "limit": ("Limit invoked", "Limits invoked"),
        "flashback": ("flashback", "flashbacks"),
        "dilemma": ("Dilemma", "Dilemmas"),
    }
    highlights = ("dilemma", ("flashback", "noted"), "scar", "limit", "cheer", "clue")
    purchases = {
        "abilities": ("xp", experience.ABILITY),
        "tricks": ("xp", experience.TRICK),
        "scars": ("scar", scars.TAKEN),
    }
    scene = view.scene

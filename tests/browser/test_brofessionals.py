"""Whole games on phones. The deal is random, so each player does what their screen allows."""

import re

import pytest
from playwright.sync_api import expect

from tableside.props.card_sums import Handful
from tableside.props.cards import height, is_number

pytestmark = pytest.mark.slow

TAPS = re.compile(
    r"^(Told it aloud|Let it ride|Reveal a card|Not me|Turn .* down|No bid|"
    r"Claim my goal|Yes|Shirk)$"
)


def set_rules(host, **rules):
    host.unfold("House rules")
    for name, value in rules.items():
        host.page.locator(f'#house select[name="options.{name}"]').select_option(str(value))
    host.sees("House rule changed", "#talk")


def cards(phone, title):
    found = phone.page.locator(f'#front [aria-label^="{title}"] li:not(.matched)')
    return [card.get_attribute("data-key") for card in found.all()]


def try_to_match(phone):
    pool = Handful([card for card in cards(phone, "Your hand") if is_number(card)], "exact")
    for target in cards(phone, "Target"):
        moved = phone.page.locator(f'#front li.moved[data-key="{target}"] small')
        value = int(moved.inner_text().split()[-1]) if moved.count() else height(target)
        if found := pool.match(value):
            for card in found.cards:
                phone.page.locator(f'#front input[value="{card}"]').tap()
            phone.page.locator(f'#front button[value="{target}"]').tap()
            return True
    return False


def move(phone):
    """Do the plainest thing that the table is waiting for, and wait for it to land."""
    before = phone.page.locator("main").inner_html()
    if not (phone.page.locator("#offer-match").count() and try_to_match(phone)):
        phone.button(TAPS).last.tap()
    phone.page.wait_for_function(
        """before => document.querySelector("main").innerHTML !== before
            && !document.querySelector("[aria-busy]")""",
        arg=before,
    )
    assert not any(phone.page.locator("main .error").all_inner_texts())


def is_awaited(phone):
    return phone.page.title().startswith("Your turn")


def play_until(text, *phones):
    """Until the first phone's headline says this."""
    for _ in range(2000):
        if text in phones[0].page.locator(".headline").inner_text():
            return
        for phone in filter(is_awaited, phones[::-1]):
            move(phone)
            break
        phones[0].page.wait_for_timeout(30)
    pytest.fail(f"The game never came to “{text}”.")


def tell_the_end(phone):
    phone.sees("The reckoning", "#now")
    phone.tells("I took up the tuba.")
    phone.is_accessible()
    phone.page.get_by_role("link", name="Read the story").tap()
    story = phone.download("Markdown")
    assert story.index("## The rent is due") < story.index("| Final scores |") < story.index("tuba")
    return story


@pytest.mark.parametrize(
    ("game", "rules"),
    [("brofessionals", {"rounds": 1}), ("brofessionals-panic", {"panic_limit": 2})],
)
def test_alone_against_bots(new_phone, game, rules):
    ann = new_phone(reduced_motion="no-preference").hosts("Ann", game)
    ann.page.locator("#dock").get_by_role("button", name="Add a bot").tap()
    ann.unfold("Add another kind of bot")
    ann.tap("Shirker")
    ann.sees("shirker bot")
    set_rules(ann, **rules)
    ann.tap("Begin the game")
    ann.tells("We sell the stairs.")
    play_until("The reckoning", ann)
    assert "We sell the stairs." in tell_the_end(ann)


@pytest.fixture
def flat(new_phone):
    def with_a_landlord(game, **rules):
        ann = new_phone().hosts("Ann", game)
        bo, landlord = (new_phone().joins(ann.code, name) for name in ("Bo", "Lou"))
        landlord.tap("I’ll be the Landlord")
        set_rules(ann, **rules)
        ann.sees("LandlordLou")
        ann.is_accessible()
        ann.tap("Begin the game")
        landlord.tells("Rent. Now.")
        for phone in (ann, bo):
            phone.tap("Told it aloud")
        return ann, bo, landlord

    return with_a_landlord


def test_draft_09_with_a_human_landlord(flat):
    ann, bo, landlord = flat("brofessionals", ride_seconds=60)

    def in_drawer(phone, drawer, move, name):
        phone.unfold(drawer)
        phone.page.locator(f'[data-move="{move}"]').get_by_role(
            "button", name=name, exact=True
        ).tap()

    landlord.page.get_by_label("What are they trying?").fill("Selling the stairs")
    landlord.is_accessible()
    landlord.page.locator("#offer-call_work").get_by_role("button", name="Bo").tap()
    ann.sees("Bo’s Work", "#now")
    ann.sees("Waiting for you to spend Effort or let it ride.")
    expect(bo.page.get_by_role("timer")).to_contain_text("Silence lets it ride")

    in_drawer(ann, "Spend Effort", "move_target", "Up 1")
    bo.sees("now ", "#front")
    bo.sees("Ann spends 1 Effort to move the", "#now")
    landlord.unfold("Give Effort")
    landlord.page.locator('[data-move="give_effort"]').get_by_label("3").tap()
    landlord.page.locator('[data-move="give_effort"]').get_by_role("button", name="Bo").tap()
    in_drawer(bo, "Spend Effort", "pass_the_buck", "Ann")
    ann.sees("Your Work", "#now")
    ann.unfold("Spend Effort")
    ann.is_accessible()
    play_until("Back at the flat", ann, bo)

    expect(ann.page.locator(".unknown")).to_have_count(4)
    in_drawer(landlord, "Scores", "show_scores", "Only their owner")
    expect(ann.page.locator(".unknown")).to_have_count(2)
    in_drawer(landlord, "Goals", "judge_goal", "Achieved")
    ann.sees("(Achieved.)")
    landlord.tap("Call the Wrath")
    bo.sees("The Wrath falls on", "#now")
    landlord.tap("End the game")
    story = tell_the_end(bo)
    assert all(part in story for part in ("Rent. Now.", "## Selling the stairs", "goal: halved"))


def test_panic_with_a_human_landlord(flat):
    ann, bo, landlord = flat("brofessionals-panic", panic_limit=2)

    landlord.tap("Call Ann to Work")
    bo.tap("Offer to help")
    ann.tap("Take Bo on")
    landlord.tap("3")
    for phone in (ann, bo):
        phone.sees("Waiting for you to show a card.")
        phone.page.locator('[aria-label="Your hand"] input').first.tap()
        phone.tap("Show cards to the team")
    expect(landlord.page.locator('[aria-label="Shown"] li')).to_have_count(2)
    ann.is_accessible()
    ann.tap("Shirk for the whole team")

    landlord.tap("Call the Wrath")
    ann.sees("Secret bids", "#now")
    ann.page.locator("#offer-bid button:visible").first.tap()
    bo.sees("bid is in", "#board")
    bo.tap("No bid")
    expect(landlord.page.locator(".spotlight li")).to_have_count(1)
    bo.tap("Reveal a card")
    bo.is_accessible()
    play_until("Back at the flat", ann, bo)

    for name in ("Ann", "Bo"):
        landlord.tap(f"Call {name} to Work")
        if name == "Ann":
            bo.tap("Not me")
        landlord.tap("1")
        ann.sees("to work.", "#now")
        play_until("Back at the flat", ann, bo)
    landlord.tap("Call the Wrath")
    ann.sees("The Wrath", "#now")
    play_until("The reckoning", ann, bo)
    assert "Ann bids highest" in tell_the_end(ann)

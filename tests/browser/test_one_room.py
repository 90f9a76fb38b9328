"""A phone that is passed round, and a screen that everyone looks at."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow

TV = {"viewport": {"width": 1920, "height": 1080}, "is_mobile": False}


def shared_by_two(phone, game):
    phone.hosts("Ann", game)
    phone.unfold("Add a player on this phone")
    phone.page.get_by_label("Their name").fill("Bo")
    phone.tap("Seat them")
    phone.connected()
    return phone


def sit(phone, name):
    phone.page.locator("#now").get_by_role("button", name=f"I am {name}").tap()
    phone.sees(f"You are {name}", "#now")


def secret_goal(phone):
    return phone.page.locator("#front .secret dd").first.inner_text()


def test_a_passed_phone_covers_secrets_between_players(new_phone):
    phone = shared_by_two(new_phone(), "brofessionals")
    cy = new_phone().joins(phone.code, "Cy")
    sit(phone, "Ann")
    phone.tap("Begin the game")
    goal = secret_goal(phone)
    phone.telling.fill("Ann’s half-written pitch")

    phone.tap("Pass the phone")
    phone.sees("Nothing secret is showing")
    phone.is_accessible()
    for _ in ("as it is", "after a reload"):
        assert "Secret Goal" not in phone.page.locator("main").text_content().replace(
            "your Secret Goal", ""
        )
        expect(phone.page.locator(".face")).to_have_count(0)
        phone.page.reload()
        phone.connected()

    sit(phone, "Bo")
    assert secret_goal(phone) not in (goal, secret_goal(cy))
    assert goal not in phone.page.content()
    expect(phone.telling).to_have_value("")
    phone.tells("Bo’s pitch")
    cy.sees("Bo’s pitch", "#feed")

    phone.tap("Pass the phone to Ann")
    phone.sees("Nothing secret is showing")
    sit(phone, "Ann")
    assert secret_goal(phone) == goal
    expect(phone.telling).to_have_value("Ann’s half-written pitch")
    cy.tap_dock("Told it aloud")
    phone.tap("Tell it")
    expect(phone.page.locator('[data-look="fan"] .face')).to_have_count(3)
    phone.tap("Pass the phone")
    expect(phone.page.locator('[data-look="fan"]')).to_have_count(0)


def test_on_a_passed_phone_each_can_write_on_the_story_page_which_shows_no_secret(new_phone):
    phone = shared_by_two(new_phone(), "brofessionals")
    code, page = phone.code, phone.page
    sit(phone, "Ann")
    phone.tap("Begin the game")
    goal = secret_goal(phone)
    phone.telling.fill("Ann’s half-written pitch")
    phone.reads_the_story()

    page.get_by_role("link", name="Bo").tap()
    phone.unfold("Add your telling")
    expect(page.locator("textarea")).to_have_value("")
    page.locator("textarea").fill("Bo’s pitch")
    phone.tap("Save")
    expect(page.locator(".telling")).to_contain_text("Bo’s pitch")
    page.wait_for_url(f"**/t/{code}/story?seat=1#*")
    phone.is_accessible()

    page.get_by_role("link", name="Ann").tap()
    expect(page.locator("textarea")).to_have_value("Ann’s half-written pitch")
    assert goal not in page.content()
    stranger = new_phone().page
    stranger.goto(f"/t/{code}/story?seat=1")
    expect(stranger.locator("textarea")).to_have_count(0)


def test_with_no_secrets_the_phone_goes_straight_to_the_next_player(new_phone):
    phone = shared_by_two(new_phone(), "ladder")
    sit(phone, "Ann")
    phone.becomes("Chet", "rich")
    phone.tap("Pass the phone to Bo")
    phone.sees("You are Bo")
    phone.becomes("Polly", "poor")
    assert [name for name in phone.ladder() if name != "A stranger"] == ["Chet", "Polly"]


@pytest.mark.parametrize(
    ("game", "begun"), [("ladder", "Born"), ("brofessionals", "The rent is due")]
)
def test_the_stage_shows_only_the_public_table(new_phone, game, begun):
    ann = new_phone(**TV).hosts("Ann", game)
    # In the host's own browser, which has her cookie.
    screen = ann.context.new_page()
    screen.goto(f"/t/{ann.code}/screen")
    code = screen.get_by_text(ann.code, exact=True)
    expect(code).to_be_visible()
    screen.get_by_role("button", name="Hide the code").click()
    screen.reload()
    expect(screen.get_by_role("button", name="Show the code")).to_be_visible()

    ann.page.locator("#house").get_by_role("button", name="Add a bot").tap()
    ann.tap("Begin the game")
    expect(screen.locator("h1")).to_have_text(begun)
    expect(code).to_be_hidden()
    expect(screen.locator(".face, form, dt:text('Secret Goal')")).to_have_count(0)
    ann.page = screen
    ann.is_accessible()


def test_a_team_of_six_fits_on_the_stage(new_phone, server):
    ann = server.create("brofessionals-panic")
    others = [ann.invite(name) for name in "BCDEF"]
    ann.call("POST", "/start")
    for move, clients in (
        ("skip", [ann, *others]),
        ("offer_help", others),
        ("accept_help", [ann] * 5),
    ):
        for client in clients:
            client.do(move)
    for client in (ann, *others):
        client.do("show", cards=client.view()["state"]["bros"][str(client.seat)]["hand"])

    screen = new_phone(**TV).page
    screen.goto(f"/t/{ann.code}/screen")
    expect(screen.locator(".face")).to_have_count(28)
    for last in (screen.locator(".face").last, screen.locator(".badge").last):
        expect(last).to_be_in_viewport(ratio=0.95)


def test_these_tests_are_always_dealt_the_same_cards(server):
    def dealt():
        ann = server.create("brofessionals")
        ann.invite("Bo")
        return ann.do("start")["state"]["bros"]["0"]

    assert dealt() == dealt()

"""Four phones play the example of play from The Ladder, with tellings of our own."""

import pytest

CAST = {"Archibald": "ultrawealthy", "Chet": "rich", "Sarah": "middle-class", "Polly": "poor"}


@pytest.mark.slow
def test_from_the_lobby_to_the_collapse_across_a_crash(own_server, new_phone):
    told = []
    phones = ann, bo, cy, di = [new_phone(own_server) for _ in range(4)]

    def tell(phone, text):
        phone.tells(text)
        told.append(text)

    def skip(*phones):
        for phone in phones:
            phone.tap("Told it aloud")

    ann.hosts("Ann")
    bo.page.goto("/")
    bo.page.get_by_label("Type their code").fill(ann.code.lower())
    bo.tap("Join")
    bo.sees("Join Ann")
    for phone, name in ((bo, "Bo"), (cy, "Cy"), (di, "Di")):
        phone.joins(ann.code, name)
    for phone, (character, rung) in zip(phones, CAST.items(), strict=True):
        phone.sees("Content warning")
        phone.becomes(character, rung)
    ann.page.get_by_label("We roll real dice").tap()
    di.sees("We roll real dice")
    ann.is_accessible()
    ann.tap("Begin the game")

    tell(ann, "Archibald believes that people get what they deserve.")
    tell(bo, "Chet is always one deal away.")
    tell(cy, "Sarah teaches maths, and thinks that things are mostly fair.")
    tell(di, "Polly expects nothing, and notices everything.")

    ann.rolls(14, 7, 0, 3, 5, 3)
    bo.sees("10 on a d10", "#you")
    cy.sees("You meet Polly", "#you")
    ann.sees("Sarah and Polly both roll 3, and meet.", "#now")
    cy.telling.fill("At the bus stop I give her my umbrella. She asks what I paid for it.")
    cy.is_accessible()
    tell(cy, cy.telling.input_value())
    tell(di, "The umbrella fetches a week of dinners.")
    skip(bo)

    ann.rolls(11, 9, 1, 6, 4, 2)
    di.sees("Chet falls to Middle Class, and Sarah rises to Rich.", "#now")
    assert di.ladder() == ["Archibald", "A stranger", "Sarah", "Chet", "A stranger", "Polly"]
    tell(bo, "The deal was real. The other party was not.")
    cy.telling.fill("I buy his house at auction, and keep his curtains.")

    own_server.kill()
    cy.sees("Reconnecting", "#offline")
    cy.tap("Tell it")
    own_server.start()
    for phone in phones:
        phone.connected()
        phone.sees("keep his curtains", "#feed")
    told.append("I buy his house at auction, and keep his curtains.")
    skip(di)

    ann.rolls(8, 4, 7, 5, 2, 1)
    di.sees("Polly dies. Tell why, with care", "#you")
    di.is_accessible()
    tell(di, "It is a long winter. The library is shut on the day that it matters.")
    di.becomes("Zeke", "poor")
    di.unfold("Write it down")
    tell(di, "Zeke finds an umbrella, and takes it for a sign.")
    skip(bo, cy)

    ann.rolls(20, 1, 2, 2, 6, 1)
    bo.sees("Waiting for Ann to tell what it is.")
    tell(ann, "The harvests fail, everywhere, in the same summer.")
    ends = [
        "The bunker’s door opens only from outside.",
        "Chet dies on hold.",
        "Sarah stays with her class.",
        "Zeke is used to hunger, and is the last to go.",
    ]
    for phone, end in zip(phones, ends, strict=True):
        phone.sees("why do they die?", "#you")
        tell(phone, end)
    di.sees("The world ended in year 4.")
    di.is_accessible()

    di.page.get_by_role("link", name="Read the story").tap()
    di.sees("4 years. 7 lives. 1 died Poor.")
    di.is_accessible()
    markdown, html = di.download("Markdown"), di.download("HTML")
    happened = [
        "Archibald is born Ultrawealthy, played by Ann.",
        "Sarah and Polly both roll 3, and meet.",
        "Chet falls to Middle Class, and Sarah rises to Rich.",
        "Polly dies.",
        "Zeke is the newcomer, played by Di.",
        "The d20 shows 20.",
        "Every life on the ladder",
    ]
    for text in told + happened:
        assert (markdown.count(text), text in html) == (1, True), text
    assert "Archibald **20** on a real d20" in markdown
    assert 'aria-label="20 on a real d20"' in html

    keepsake = new_phone(own_server)
    keepsake.page.set_content(html)
    keepsake.is_accessible()

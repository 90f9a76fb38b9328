"""Questions that help a player tell a moment, and names for those who cannot think of one."""

from tableside.games.ladder.state import Rung

# For each rung: questions for a bad year, a middling year and a good year.
YEARS: dict[Rung, tuple[tuple[str, ...], ...]] = {
    Rung.ULTRAWEALTHY: (
        (
            "What could you not buy?",
            "Who told you no, and what became of them?",
            "What did the papers find out?",
        ),
        (
            "What did you buy and then forget that you owned?",
            "Which of your houses felt emptiest?",
            "What did you sign without reading?",
        ),
        (
            "What has your name on it now?",
            "Which law was changed to suit you?",
            "Who paid for your good year, and did you ever hear of them?",
        ),
    ),
    Rung.WEALTHY: (
        (
            "Which invitation never came?",
            "What did you sell quietly?",
            "Who in the family is asking about the will?",
        ),
        (
            "Whom did you envy over dinner?",
            "What did you pay someone else to worry about?",
            "Which cause did you give to, and who saw you do it?",
        ),
        (
            "Which door opened because of whom you know?",
            "What did you pick up cheap from someone who had to sell?",
            "Where did you spend the summer, and who carried the bags?",
        ),
    ),
    Rung.RICH: (
        (
            "What are you keeping up only for show?",
            "Which sure thing went wrong?",
            "What did you miss at home while you were working?",
        ),
        (
            "How much would finally be enough?",
            "Which old friend did you stop calling?",
            "What did you have redone that was fine as it was?",
        ),
        (
            "Which gamble paid off, and how do you tell that story now?",
            "What did you give your family that you never had?",
            "Whom did you beat to it?",
        ),
    ),
    Rung.MIDDLE_CLASS: (
        (
            "Which bill kept you awake?",
            "What were the savings meant for, before this?",
            "What did you tell the neighbours instead of the truth?",
        ),
        (
            "What did you put off until next year, again?",
            "Which ordinary evening do you still remember?",
            "Whose job went, when it could have been yours?",
        ),
        (
            "What did you finally pay off?",
            "Where did you go on holiday, and what did you bring back?",
            "What did you let yourself hope for?",
        ),
    ),
    Rung.WORKER: (
        (
            "What broke, and how did you manage without it?",
            "What has the job done to your body?",
            "Whom did you have to ask for money?",
        ),
        (
            "What got you through the long shifts?",
            "Who covered for you, and whom did you cover for?",
            "What did you do with your one free day?",
        ),
        (
            "What did the overtime buy?",
            "What did you and the others win by standing together?",
            "What did you make or mend that you are proud of?",
        ),
    ),
    Rung.POOR: (
        (
            "What did you go without?",
            "Where did you sleep in the winter?",
            "Who looked straight past you?",
        ),
        (
            "What did you go without, so that someone else could have it?",
            "Which queue did you stand in, and who stood beside you?",
            "What do you still own that you will never sell?",
        ),
        (
            "What was the best meal of the year, and who shared it?",
            "Who was kind when they had no need to be?",
            "What made you laugh until it hurt?",
        ),
    ),
}

NAMES = (
    "Ada", "Bram", "Cleo", "Dario", "Edith", "Farid", "Greta", "Hugo", "Imani", "Jonas", "Keiko",
    "Leon", "Marta", "Nikhil", "Odile", "Pavel", "Quinn", "Rosa", "Silas", "Tamsin", "Umar", "Vera",
    "Wendell", "Ximena", "Yusuf", "Zora", "Anselm", "Bea", "Caspar", "Dilys", "Emeka",
)  # fmt: skip

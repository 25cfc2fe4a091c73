"""Four tutorial hands. The bots' moves are scripted, so the lessons do not depend on bot tuning.

The learner chooses each move. A clearly worse move is rejected with a reason, and any other is played. The
deals are constructed so that every accepted line of play has the same outcome.
"""

from collections.abc import Mapping
from typing import NamedTuple

from engine.actions import Action, parse_action
from engine.cards import Card, parse_cards
from engine.hand import stack_deck

LEARNER_SEAT = 0


class LessonStep(NamedTuple):
    action: Action  # for the learner, one of the right answers
    text: str = ""  # the prompt; empty for a bot's move
    rejections: Mapping[Action, str] = {}


class Lesson(NamedTuple):
    title: str
    dealer: int
    deck: tuple[Card, ...]
    steps: tuple[LessonStep, ...]
    closing: str


def _create_prompt(answer: str, text: str, rejections: Mapping[str, str] | None = None) -> LessonStep:
    """Return a learner's step. Each key of `rejections` is a comma-separated list of actions."""
    reasons_by_action = {
        parse_action(move): reason
        for moves, reason in (rejections or {}).items()
        for move in moves.split(",")
    }
    return LessonStep(parse_action(answer), text, reasons_by_action)


def _format_calls(suits: str) -> str:
    return ",".join(f"{suit},{suit} alone" for suit in suits)


def _format_discards(cards: str) -> str:
    return ",".join(f"discard {card}" for card in cards.split())


def _create_lesson(title: str, dealer: int, cards: str, *script: str | LessonStep, closing: str) -> Lesson:
    """`cards` lists the four hands and then the kitty. Each string in `script` lists bots' moves."""
    *hands, kitty = map(parse_cards, cards.split("/"))
    steps: list[LessonStep] = []
    for line in script:
        steps += (
            [LessonStep(parse_action(move)) for move in line.split(",")] if isinstance(line, str) else [line]
        )
    return Lesson(title, dealer, stack_deck(dealer, hands, kitty), tuple(steps), closing)


# The texts name the other seats as {left}, {partner} and {right}.
DECK_INTRODUCTION = (
    "This is the whole deck: 24 cards, from the nine up to the ace in each suit. You and {partner}, across "
    "the table, play against {left} and {right}. Each of you is dealt five, and four are left over."
)
EXAMPLE_TRICK = parse_cards("Kh Ah 9s Th")  # clockwise from the learner, with spades as trump
TRICK_INTRODUCTION = (
    "A trick is one card from each player. The highest card of the suit that was led takes it, unless "
    "somebody plays a trump. Here spades are trump, so {partner}’s nine beats even the ace of hearts."
)

LESSONS = (
    _create_lesson(
        "Taking tricks",
        2,
        "Qh 9h Ac 9c 9s / Jh Qd Tc Qs Ks / Th Td Qc Js 9d / Ah Ad Kc Kd Jd / As Kh Ts Jc",
        "pass",
        _create_prompt(
            "pass",
            "First, trump is chosen. The card that is turned up offers spades. A side that accepts must "
            "take three of the five tricks. Will you order it up, or pass?",
            {_format_calls("s"): "A call needs about three good trumps, and you hold one low spade."},
        ),
        "pass, s, discard 9d, Ah",
        _create_prompt(
            "9h",
            "{partner} made spades trump. {right} has led the ace of hearts, and you must follow suit if you "
            "can. Which heart will you play?",
            {"Qh": "Your queen cannot beat the ace. Keep it, and give up your lowest."},
        ),
        "Jh, Th, Ad",
        _create_prompt(
            "9s",
            "Whoever takes a trick leads the next, so {right} leads again. You have no diamonds, so you may "
            "play any card. Can you take this trick?",
            {"Qh,Ac,9c": "Only a diamond or a trump can take it. Spades are trump."},
        ),
        "Qd, Td",
        _create_prompt(
            "Ac",
            "Even the lowest trump beats an ace. Now it is your lead. Which card is most likely to win?",
            {
                "Qh": "The king of hearts has not been played, and would beat your queen.",
                "9c": "Every other club beats the nine. You hold a better one.",
            },
        ),
        "Tc, Qc, Kc",
        _create_prompt(
            "Qh",
            "That makes two tricks, and your side needs three. {partner} chose spades and should have good "
            "ones, so lead either card and leave it to your partner.",
        ),
        "Ks, As, Jd, Js, Kd",
        _create_prompt("9c", "{partner} leads a trump. You have none left, so play your last card."),
        "Qs",
        closing="Your side chose trump and took four tricks. Three or four score 1 point, and all five score "
        "2. The first side to 10 points wins the game.",
    ),
    _create_lesson(
        "Calling, and the bowers",
        0,
        "Jd Th As 9c Tc / Kd Qh Ks Qc Td / Ad 9h Qs Kc 9s / 9d Ah Ts Ac Jc / Kh Jh Qd Js",
        "pass, pass, pass",
        _create_prompt(
            "h",
            "The best trump is its jack, the right bower. Next is the other jack of that colour, the left "
            "bower. You dealt, so if hearts are trump you also get the king. Is that worth a call?",
            {
                "pass": "Count again: the jack of diamonds, the king and the ten make three trumps.",
                "h alone": "You will want your partner’s help with this hand. Turn Alone off.",
            },
        ),
        _create_prompt(
            "discard 9c",
            "Hearts are trump, and your jack of diamonds now sits with them. You hold six cards, so put one "
            "away. Which can you best spare?",
            {
                _format_discards("Jd"): "That is the left bower, the second highest trump.",
                _format_discards("Kh Th"): "That is a trump, and beats every card of the other suits.",
                _format_discards("As"): "An ace often takes a trick. You have weaker cards.",
            },
        ),
        "Kd, Ad, 9d",
        _create_prompt(
            "Tc",
            "Diamonds were led. Your jack is a heart now, so you have no diamond and may play anything. "
            "Look at who is winning before you choose.",
            {
                "Jd,Kh,Th": "Your partner’s ace has this trick already. Keep your trumps.",
                "As": "That ace may take a trick later. Throw your weakest card.",
            },
        ),
        "9h, Ah",
        _create_prompt(
            "Jd",
            "{partner} has led a trump, so you must follow with one, and {right} has played the ace. Do you "
            "hold a trump that beats it?",
            {"Kh,Th": "The ace beats that. Only the bowers are higher, and you hold the left one."},
        ),
        "Qh",
        _create_prompt(
            "Kh",
            "The left bower followed as a heart, and won. Only the right bower can beat your trumps now, and "
            "it may never have been dealt. Lead any card.",
        ),
        "Td, 9s, Jc",
        _create_prompt("Th", "That is your side’s third trick, so the point is safe. Try for all five."),
        "Qc, Kc, Ac",
        _create_prompt("As", "One more."),
        "Ks, Qs, Ts",
        closing="All five tricks are a march, for 2 points. Remember the left bower: for the whole hand it "
        "is a trump, and no longer belongs to the suit that is printed on it.",
    ),
    _create_lesson(
        "Defending",
        1,
        "Js 9c Kh 9h Td / Ad Jc Ac Th Qs / Kd Tc 9s Qh Ah / 9d Qc Ts Jh Ks / Jd Qd Kc As",
        "pass, pass",
        _create_prompt(
            "pass",
            "{left} has dealt, and would get the jack of diamonds. Do you want diamonds as trump?",
            {_format_calls("d"): "You hold one low diamond, and the dealer would gain the right bower."},
        ),
        "pass, pass, pass",
        _create_prompt(
            "pass",
            "Nobody wanted diamonds, so now any other suit may be named. If you pass, {left} is stuck: "
            "the dealer may not pass twice, and must name trump however poor the cards.",
            {_format_calls("chs"): "You have two trumps at most. Let the dealer take the risk."},
        ),
        "c, Kd, 9d",
        _create_prompt(
            "Td",
            "{left} had to call, and named clubs. You are defending: three tricks for your side would be a "
            "euchre, worth 2 points. Begin by following suit.",
        ),
        "Ad, Jc, Tc, Qc",
        _create_prompt(
            "9c",
            "{left} leads the right bower, to draw out your trumps. Clubs are black, so your jack of spades "
            "is one of them. Which will you give up?",
            {"Js": "Nothing beats the right bower. Keep the left: it will be the best trump."},
        ),
        "Ac, 9s, Ts",
        _create_prompt(
            "Js", "Another trump is led, and you must follow if you can. Which of your cards is a club?"
        ),
        _create_prompt(
            "Kh",
            "Your left bower followed the trump lead, and beat the ace. Your side needs both of the last two "
            "tricks. Lead a heart, and hope that {partner} can help.",
        ),
        "Th, Ah, Jh, Qh, Ks",
        _create_prompt("9h", "Two tricks each, and {partner} leads a heart. Play your last card."),
        "Qs",
        closing="{left} called and took only two tricks. That is a euchre, and 2 points for you. A stuck "
        "dealer is often weak, so a pass can earn more than a thin call.",
    ),
    _create_lesson(
        "Going alone",
        0,
        "Jc Js Kc Ad 9h / Ah Kh Qd 9c Ts / 9d Td 9s Qs Jh / Qh Th Kd Tc As / Ac Qc Ks Jd",
        "pass, pass, pass",
        _create_prompt(
            "c alone",
            "With a very strong hand you may turn on Alone before you call. Your partner then sits out, and "
            "all five tricks score 4. The ace of clubs can be yours. What will you do?",
            {
                "pass": "You would hold both bowers, the ace and the king: the four best trumps.",
                "c": "You need no help with the four best trumps and an ace. Turn on Alone first.",
            },
        ),
        _create_prompt(
            "discard 9h",
            "You need every trick. Which card will you put away?",
            {
                _format_discards("Jc Js Ac Kc"): "That trump is sure to take a trick.",
                _format_discards("Ad"): "That ace should take a trick, and the nine of hearts will not.",
            },
        ),
        "Ah, Th",
        _create_prompt(
            "Kc",
            "{partner} sits this hand out. Hearts were led, and you have none.",
            {"Ad": "A diamond cannot take a heart trick, and you need all five."},
        ),
        _create_prompt(
            "Jc",
            "Your lead. The other side may still hold a few low trumps. What comes first?",
            {"Ad": "Somebody with no diamonds could trump it. Draw their trumps first."},
        ),
        "9c, Tc",
        _create_prompt(
            "Js",
            "Two of their trumps have gone. The queen of clubs has not been seen.",
            {"Ad": "The queen of clubs could still trump it. Draw once more."},
        ),
        "Ts, Qh",
        _create_prompt(
            "Ac", "Neither could follow, so they have no trumps left. Both of your cards are winners."
        ),
        "Qd, As",
        _create_prompt("Ad", "Play your last card, for all five."),
        "Kh, Kd",
        closing="Four points for a lone march, and that is all of euchre.",
    ),
)

"""The view models of everything on screen. `Display`, near the end, is the root.

A position is a seat relative to the viewer: 0 at the bottom, then left, top and right. Pairs of sides put
the bottom seat's first, and `ours` means that side. A `portrait` names one of `graphics.portraits`; if it
is empty, the name's monogram is shown.
"""

from dataclasses import dataclass, field
from enum import StrEnum, auto

from engine.cards import Card, Suit
from euchre_qt.graphics.style import DeckStyle, Felt
from euchre_qt.presenter.view_models.controls import Control
from euchre_qt.presenter.view_models.evening import Lineup, Scoresheet
from net.protocol.limits import MAX_CHAT_LENGTH
from net.protocol.notifications import Notification

Controls = tuple[Control, ...]


class PileKind(StrEnum):
    STOCK = auto()  # the deck, in front of the dealer
    KITTY = auto()
    UPCARD = auto()
    HAND = auto()
    TRICK = auto()
    WON = auto()


@dataclass(frozen=True)
class CardViewModel:
    face: Card | None = None  # None shows the back
    dimmed: bool = False
    winning: bool = False
    counts_as: Suit | None = None  # on a card that is not printed with the suit that it belongs to
    tag: str = ""  # the word beside that suit's pip
    button: Control | None = None  # on the player's own cards; `active` raises the card


@dataclass(frozen=True)
class Pile:
    kind: PileKind
    position: int  # unused for the kitty and the upcard
    cards: tuple[CardViewModel, ...]  # from the left, or from the bottom of a stack
    laid_down: bool = False  # a hand that sits out


@dataclass(frozen=True)
class NamePlate:
    name: str
    portrait: str
    status: str
    absent: bool
    ours: bool
    to_act: bool
    sits_out: bool
    tricks: int
    badges: tuple[str, ...]
    accessible_text: str


@dataclass(frozen=True)
class Scoreboard:
    labels: tuple[str, str]
    points: tuple[int, int]
    goal: str
    supports_score_cards: bool  # the score can be shown with a 6 and a 4
    accessible_text: str


@dataclass(frozen=True)
class Contract:
    trump: Suit
    title: str
    caller: str
    labels: tuple[str, str]
    tricks: tuple[int, int]
    accessible_text: str


@dataclass(frozen=True)
class Reminder:
    """The upcard, once it has left the centre; or the previous hand's result."""

    heading: str
    text: str
    card: Card | None
    accessible_text: str


@dataclass(frozen=True)
class Banner:
    """A result, shown in the centre in place of the trick."""

    title: str
    line: str
    ours: bool = True
    emphasized: bool = False


@dataclass(frozen=True)
class TableViewModel:
    """The cards and table state at one instant. A replay is a sequence of these."""

    piles: tuple[Pile, ...]  # those of the trick in the order that they were played
    plates: tuple[NamePlate, ...]  # by position
    calling: bool = True  # the kitty and the upcard are in the centre, not at the side
    trick_size: int = 4  # cards per trick in a won pile
    next_card: int | None = None  # the position of another player whose card is awaited
    scoreboard: Scoreboard | None = None
    contract: Contract | None = None
    upcard: Reminder | None = None
    last_hand: Reminder | None = None  # never together with the two above
    banner: Banner | None = None
    is_spectator: bool = False  # the viewer has no seat, so the bottom hand is like the others
    turn_text: str = ""  # whose turn it is, for a spectator; or why the viewer sits out
    accessible_text: str = ""  # describes the face-up cards in the centre


@dataclass(frozen=True)
class Prompt:
    id: str  # changes with each new question
    title: str
    note: str = ""
    is_rejection: bool = False  # `note` says why the last attempt was rejected
    buttons: Controls = ()
    expects_card: bool = False  # the answer is one of the player's cards
    one_line: bool = False  # the answer depends on the trick, which must stay visible


@dataclass(frozen=True)
class Bubble:
    position: int
    text: str
    is_call: bool  # or else chat


@dataclass(frozen=True)
class TurnClock:
    position: int
    seconds: int
    total_seconds: int
    urgent: bool


@dataclass(frozen=True)
class NamedCard:
    name: str
    card: Card
    won: bool


@dataclass(frozen=True)
class LastTrick:
    title: str
    plays: tuple[NamedCard, ...]
    accessible_text: str


@dataclass(frozen=True)
class MoveToken:
    """A part of a move's short form: `text`, then the pip of `suit`, both in that suit's colour."""

    text: str = ""
    suit: Suit | None = None


@dataclass(frozen=True)
class EvaluatedMove:
    tokens: tuple[MoveToken, ...]  # rendered in a row
    caption: str
    accessible_text: str
    is_best: bool = False
    was_played: bool = False
    is_mistake: bool = False
    button: Control | None = None  # makes the move


@dataclass(frozen=True)
class OutcomeRow:
    label: str
    cells: tuple[str, ...]  # by move
    is_total: bool = False


@dataclass(frozen=True)
class OutcomeTable:
    """The distribution of a hand's outcomes after a move, and after its alternative."""

    moves: tuple[tuple[MoveToken, ...], ...]  # the columns' headings
    rows: tuple[OutcomeRow, ...]
    accessible_text: str


@dataclass(frozen=True)
class Explanation:
    reason_text: str
    moves: tuple[EvaluatedMove, ...]
    outcomes: OutcomeTable | None
    idea: Control | None  # a link to the page of the idea that `reason_text` names


@dataclass(frozen=True)
class Hint:
    title: str
    close: Control
    outlook: str = ""
    explanation: Explanation | None = None
    is_thinking: bool = False


@dataclass(frozen=True)
class LessonNote:
    title: str
    text: str
    done: bool  # the step that `text` asks for is complete
    button: Control | None
    longest_text: str  # of all notes at this table, for reserving space


@dataclass(frozen=True)
class PersonRow:
    """A seat or an unseated member, with the controls that the viewer has for it."""

    name: str
    portrait: str
    detail: str
    is_me: bool = False
    levels: Controls = ()  # one of them is active
    buttons: Controls = ()


@dataclass(frozen=True)
class SettingRow:
    title: str
    summary: str
    controls: Controls  # one switch or button, or choices of which one is active


@dataclass(frozen=True)
class Invitation:
    """The details with which guests join. Only the host's display has them."""

    pin: str  # empty at an open table
    address: str  # empty while there is no network
    link: str
    join_requests: tuple[PersonRow, ...]
    open: SettingRow
    phones: Control
    phones_note: str


@dataclass(frozen=True)
class GridCard:
    face: Card | None
    led: bool = False
    won: bool = False
    button: Control | None = None  # asks why a bot played it


@dataclass(frozen=True)
class GridRow:
    name: str
    portrait: str
    roles: str
    sat_out: bool
    cards: tuple[GridCard, ...]  # by trick
    button: Control | None = None  # on the name: asks why a bot called or passed


@dataclass(frozen=True)
class LabelledPile:
    label: str
    cards: tuple[Card | None, ...]


@dataclass(frozen=True)
class FinishedHand:
    headings: tuple[str, ...]
    rows: tuple[GridRow, ...]
    unplayed_piles: tuple[LabelledPile, ...]
    accessible_text: str


@dataclass(frozen=True)
class TextEntry:
    """A text field with a submit button, which passes the text to `Presenter.submit_text`."""

    label: str
    text: str
    length: int
    submit_label: str


@dataclass(frozen=True)
class Dialog:
    """A dialog. Its non-empty fields are rendered in this order."""

    id: str
    title: str
    figure: str = ""
    qr_code: str = ""  # the text to encode
    text: str = ""
    piles: tuple[LabelledPile, ...] = ()
    explanation: Explanation | None = None
    bullets: tuple[str, ...] = ()
    hand: FinishedHand | None = None
    entry: TextEntry | None = None
    portraits: Controls = ()
    lineup: Lineup | None = None
    scoresheet: Scoresheet | None = None
    people: tuple[PersonRow, ...] = ()
    invitation: Invitation | None = None
    settings: tuple[SettingRow, ...] = ()
    note: str = ""
    buttons: Controls = ()  # the `active` one takes the focus
    links: Controls = ()
    cancel: Control | None = None  # what Escape presses; it is not drawn


@dataclass(frozen=True)
class TablePage:
    view_model: TableViewModel
    move_duration: float = 0  # seconds for cards to reach their positions; 0 disables animation
    settled: bool = True  # this is the authoritative state, and no frames are queued
    preload_cards: tuple[Card, ...] = ()  # faces that the next frames show
    prompt: Prompt | None = None
    buttons: Controls = ()  # small ones, beside the hand
    on_tap: Control | None = None  # what a tap anywhere on the table presses
    notice: str = ""
    bubbles: tuple[Bubble, ...] = ()
    clock: TurnClock | None = None
    last_trick: LastTrick | None = None
    hint: Hint | None = None
    lesson: LessonNote | None = None
    panel: Dialog | None = None  # covers the table but not the tools: the pause, or the end of the game
    audience: str = ""  # who waits and who watches
    scoresheet: Scoresheet | None = None  # beside the table, on a shared screen


@dataclass(frozen=True)
class LobbyPage:
    title: str
    seats: tuple[PersonRow, ...]  # clockwise from the bottom, so that partners face each other
    others: tuple[PersonRow, ...]
    status: str
    buttons: Controls
    advice: str
    invitation: Invitation | None
    rules: tuple[str, ...]
    change_rules: Control | None
    settings: tuple[SettingRow, ...]
    audience: str
    scoresheet: Scoresheet | None
    links: Controls  # for running the evening
    audience_lines: tuple[str, ...] = field(default=(), metadata={"private": True})  # `audience`, by group


@dataclass(frozen=True)
class ChatLine:
    number: int
    name: str  # empty for the table's own notices
    text: str


@dataclass(frozen=True)
class Chat:
    lines: tuple[ChatLine, ...]
    phrases: Controls
    is_open: bool
    length: int = MAX_CHAT_LENGTH  # of the longest line that may be typed


@dataclass(frozen=True)
class Alert:
    """A strip across the top for a persistent condition, with the action that resolves it."""

    text: str
    button: Control | None = None
    decline: Control | None = None  # where the button is the answer to a question
    # The server's notification of the same condition, which then goes only to the chat.
    replaces: Notification | None = field(default=None, metadata={"private": True})


@dataclass(frozen=True)
class JoinCode:
    """The phones' QR code, on a TV."""

    image_uri: str
    caption: str
    is_large: bool  # in the lobby, between games and during a pause


@dataclass(frozen=True)
class Appearance:
    deck: DeckStyle
    felt: Felt
    volume: float = 0  # 0 to 1
    text_scale: int = 100  # percent


@dataclass(frozen=True)
class Display:
    """The whole screen. `lobby` and `table` are both None until the first update."""

    title: str
    appearance: Appearance
    tools: Controls = ()  # the menu
    alert: Alert | None = None
    lobby: LobbyPage | None = None
    table: TablePage | None = None
    chat: Chat | None = None
    dialog: Dialog | None = None  # covers everything
    on_touch: Control | None = None  # pressed by any tap or key, in addition to its usual effect
    join_code: JoinCode | None = None

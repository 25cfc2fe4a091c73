"""Formats the server's typed notifications, rejections and endings, and assigns each kind its tone."""

from enum import Enum, auto

from engine.legal import explain_illegal_action
from engine.view import View
from euchre_qt.presenter.text.connection_errors import CONNECTION_ERROR_TEMPLATES, format_ambiguous_rooms
from euchre_qt.presenter.text.names import BLANK_NAME
from net.protocol.limits import MAX_PRESENT
from net.protocol.notifications import Notification, Rejection
from net.protocol.notifications import NotificationKind as Kind
from net.protocol.notifications import RejectionReason as Reason
from net.protocol.replies import Ended

_ASK_FOR_PIN = "Ask the host for the four digits in their lobby."
_MERGED = "The table had split in two. You have moved to {pc}, where "
_HANDS_KEPT = "The hands that were scored here stay in your record book."


class Tone(Enum):
    LOGGED = auto()  # shown briefly, and kept in the chat
    TRANSIENT = auto()  # shown briefly
    NUDGE = auto()  # shown, with a sound, until it is acknowledged
    WAITING = auto()  # shown until this device is admitted


_TONES = {
    Kind.PHONE_ASLEEP: Tone.TRANSIENT,
    Kind.TURN_TIMED_OUT: Tone.TRANSIENT,
    Kind.TAKE_BACK_ACCEPTED: Tone.TRANSIENT,
    Kind.TAKE_BACK_DECLINED: Tone.TRANSIENT,
    Kind.NUDGE_SENT: Tone.TRANSIENT,
    Kind.CHAT_NOT_SENT: Tone.TRANSIENT,
    Kind.NUDGE_RECEIVED: Tone.NUDGE,
    Kind.PIN_RATE_LIMITED: Tone.WAITING,
    Kind.AWAITING_SCREEN_APPROVAL: Tone.WAITING,
    Kind.AWAITING_CLAIM_APPROVAL: Tone.WAITING,
}

# `format_notification` defines the fields of these templates.
_NOTIFICATION_TEMPLATES = {
    Kind.JOINED: "{name} has joined.",
    Kind.RETURNED: "{name} is back.",
    Kind.LEFT: "{name} has left.",
    Kind.RENAMED: "{name} is now called {value}.",
    Kind.MEMBER_REMOVED: "The host has removed {name}.",
    Kind.CONNECTION_LOST: "{name} has lost the connection. Their place is held.",
    Kind.PHONE_ASLEEP: "It is {name}'s turn, and their phone is asleep.",
    Kind.STAND_IN_STARTED: "A bot plays for {name} until they are back.",
    Kind.TURN_TIMED_OUT: "Time is up, so a bot played for {name}.",
    Kind.TAKE_BACK_ACCEPTED: "{name} took a card back.",
    Kind.TAKE_BACK_DECLINED: "{name}'s card stands.",
    Kind.GAME_GIVEN_UP: "The game was given up. Its scored hands stay in the record book.",
    Kind.NUDGE_RECEIVED: "{name} is waiting for you.",
    Kind.NUDGE_SENT: "You nudged {name}.",
    Kind.PASS_CANCELLED: "The table stays here, as the PC that was to take it is not connected.",
    Kind.REFUSED_ROOM_FULL: (
        f"{{peer}} was turned away: the table already has {MAX_PRESENT} people and screens."
    ),
    Kind.REFUSED_WRONG_PIN: "{peer} was turned away: the PIN was wrong.",
    Kind.REFUSED_VERSION: "{peer} was turned away: they have a different version of euchre-qt.",
    Kind.REFUSED_REMOVED: "{peer} was turned away: you removed them.",
    Kind.REFUSED_STALE_CODE: "{peer} was turned away: their code is out of date.",
    Kind.PIN_RATE_LIMITED: (
        "Too many wrong PINs have been tried here, so yours must wait a minute. The host can let you in now."
    ),
    Kind.AWAITING_SCREEN_APPROVAL: "Waiting for the host to let this screen in.",
    Kind.AWAITING_CLAIM_APPROVAL: "Waiting for the host to say that it is you.",
    Kind.TAKEN_OVER: "{name} is hosting the table now.",
    Kind.TAKEN_OVER_WITH_REDEAL: "{name} is hosting the table now. The hand in play was dealt again.",
    Kind.HOST_CHANGED: "The table is on {pc}. Any hands scored elsewhere stay in your record book.",
    Kind.MERGED_BY_VOTES: f"{_MERGED}more people were playing. {_HANDS_KEPT}",
    Kind.MERGED_BY_PROGRESS: f"{_MERGED}the game was as far on, or further. {_HANDS_KEPT}",
    Kind.PASSED_ON: "{value} has passed the table to {pc}.",
    Kind.REOPENED_HERE: "The table is open again on this PC.",
    Kind.HOST_LEFT_MID_GAME: "The host has left in the middle of the game.",
    Kind.HOST_OPENED_OTHER_ROOM: (
        "The host has opened a new table instead of resuming this one. To join it, leave first."
    ),
    Kind.CHAT_NOT_SENT: "That was not sent, as there is no connection.",
    Kind.VERSION_MISMATCH: "{value}",
    Kind.GUEST_STORAGE_FAILED: "{value} You can play on.",
    Kind.NO_SOLO_GAME_SAVED: "There is no unfinished solo game to resume.",
    Kind.NO_HOSTED_GAME_SAVED: "There is no unfinished hosted game to resume.",
    Kind.DAILY_DEALS_LOCKED: "Another copy of the program is playing that day's deals.",
    Kind.PIN_REQUIRED: f"This table has a PIN. {_ASK_FOR_PIN}",
    Kind.LINK_EXPIRED: f"That invite link is out of date. {_ASK_FOR_PIN}",
    Kind.PIN_INCORRECT: "That PIN is wrong. The host can see the right one.",
    Kind.ROOM_FULL: f"That table is full: it has {MAX_PRESENT} people and screens.",
    Kind.PC_REMOVED: "The host has removed you from the table. To come back you need its new PIN.",
    Kind.BROWSER_REMOVED: "The host has removed you from the table.",
    Kind.PHONES_DISABLED: "The host is not taking phones now.",
    Kind.CODE_EXPIRED: "That code is out of date. Scan the one on the host's screen.",
    Kind.NAME_BLANK: BLANK_NAME,
    Kind.PERSON_UNKNOWN: "That person is no longer at the table.",
    Kind.JOIN_DECLINED: "The host did not let you in.",
    Kind.TOO_MANY_JOIN_REQUESTS: (
        "Too many are waiting to be let in. Ask the host for the invite link, or try again."
    ),
    Kind.CONNECTION_REPLACED: "Your place was taken up from another connection.",
    Kind.DEVICE_REVOKED: (
        "You are playing on another device now, so this one no longer has your cards. "
        "To play here instead, join the table again."
    ),
    Kind.ROOM_CLOSED: "The host has closed the table.",
    Kind.NO_LONGER_HOSTED_HERE: "This table has carried on at a guest's PC, so it is no longer hosted here.",
    Kind.HOST_STOPPED_ANSWERING: "The host stopped answering before you were let in.",
    Kind.PROTOCOL_VIOLATION: "The connection was closed, because a message broke the rules. {value}",
    **CONNECTION_ERROR_TEMPLATES,
}

_REJECTION_TEXTS = {
    Reason.NO_GAME: "No game is being played.",
    Reason.NOT_SEATED: "You are not playing this hand.",
    Reason.PAUSED: "The game is paused.",
    Reason.TAKE_BACK_PENDING: "The table is waiting for an answer about taking a card back.",
    Reason.NOT_YOUR_TURN: "It is not your turn.",
    Reason.HAND_PLAYS_ITSELF: "The rest of this hand plays itself.",
    Reason.STEPPED_AWAY: "A bot is playing for you.",
    Reason.STALE_TURN: "That move came too late.",
    Reason.ILLEGAL_MOVE: "That move is not allowed.",
    Reason.CLAIM_UNCERTAIN: "The rest are not certain to be yours.",
    Reason.PEOPLE_STILL_PLAYING: "People are still playing this hand.",
    Reason.CANNOT_HURRY: "This hand cannot be sped up.",
    Reason.CANNOT_SKIP: "This hand cannot be skipped.",
    Reason.HINTS_DISABLED: "Hints are off at this table.",
    Reason.CANNOT_UNDO: "Only your own choice in a solo hand can be undone.",
    Reason.TAKE_BACK_TOO_LATE: "It is too late for that.",
    Reason.NOT_AN_OPPONENT: "That is for the other side to say.",
    Reason.NOT_A_PERSON: "A screen cannot do that.",
    Reason.SOLO_TABLE: "Nobody else is at a solo table.",
    Reason.SEATS_LOCKED: "Seats can be changed only between games.",
    Reason.SEAT_TAKEN: "Somebody is sitting there.",
    Reason.PC_ONLY: "Only a PC keeps results.",
    Reason.HOST_CANNOT_LEAVE: "The host leaves by closing the table.",
    Reason.HOST_ONLY: "Only the host can do that.",
    Reason.HOST_PC_ONLY: "That can be done only at the host's PC.",
    Reason.GUEST_ONLY: "That is for a guest, and you are the host.",
    Reason.GAME_IN_PLAY: "Finish this game first.",
    Reason.NO_RESULTS: "No game has ended.",
    Reason.HEADLESS_HOST: "A headless host has no screen.",
    Reason.NAME_BLANK: BLANK_NAME,
    Reason.RULES_LOCKED: "The rules cannot change during a game.",
    Reason.CANNOT_HOST: "Only a PC that is here can take the table.",
    Reason.NOT_A_PLAYER: "They are not here to play.",
    Reason.BOT_SEAT_ONLY: "During a game only a bot's seat can be given.",
    Reason.NOT_CONNECTED: "They are not connected, so they would not hear.",
    Reason.MEMBER_UNKNOWN: "That person is no longer at the table.",
}


def get_tone(kind: Kind) -> Tone:
    return _TONES.get(kind, Tone.LOGGED)


def format_notification(notification: Notification) -> str:
    name = notification.name
    return _NOTIFICATION_TEMPLATES[notification.kind].format(
        name=name,
        value=notification.value,
        pc=f"{name}'s PC" if name else "another PC",
        peer=name or f"Someone at {notification.value}",
    )


def format_rejection(rejection: Rejection, view: View | None = None) -> str:
    """Return the reason for `rejection`. An illegal move is explained from `view`, if it is on turn."""
    action = rejection.action
    if action and view and view.legal_actions and action not in view.legal_actions:
        return explain_illegal_action(view.board, view.cards, action)
    return _REJECTION_TEXTS[rejection.reason]


def format_ending(ended: Ended) -> str:
    """Return the text of `ended.detail`, or else that of a local error or a version mismatch."""
    if ended.matching_rooms:
        return format_ambiguous_rooms(ended.matching_rooms)
    return format_notification(ended.detail) if ended.detail else ended.text

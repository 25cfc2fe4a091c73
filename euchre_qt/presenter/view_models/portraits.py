"""Maps players to their portraits."""

from net.protocol.people import Member
from net.protocol.room import BOT_NAMES, Occupant, format_bot_alias

# The values are for screen readers. A member's choice is stored as an index, so only append.
PORTRAIT_DESCRIPTIONS = {
    "pigtails": "A girl with pigtails",
    "cap": "A boy in a cap",
    "headphones": "A teenager with headphones",
    "bob": "A woman with bobbed black hair",
    "blonde": "A woman with long fair hair",
    "headscarf": "A woman in a headscarf",
    "beard": "A man with a black beard",
    "tie": "A man with glasses and a tie",
    "grandmother": "A grandmother with silver curls",
    "grandfather": "A grandfather with a white beard",
    "cat": "A ginger cat",
    "dog": "A brown dog",
}
_BY_INDEX: dict[int | None, str] = dict(enumerate(PORTRAIT_DESCRIPTIONS))
_BY_BOT_NAME = {name: bot for bot in BOT_NAMES for name in (bot, format_bot_alias(bot))}


def get_bot_portrait(name: str) -> str:
    """Return the portrait of the bot `name`, which may be its alias if a person has taken its name."""
    return _BY_BOT_NAME.get(name, "")


def get_portrait_by_index(index: int | None) -> str:
    return _BY_INDEX.get(index, "")


def get_member_portrait(member: Member) -> str:
    return get_portrait_by_index(member.portrait)


def get_occupant_portrait(occupant: Occupant) -> str:
    return get_member_portrait(occupant.member) if occupant.member else get_bot_portrait(occupant.name)

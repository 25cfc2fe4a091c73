"""Portraits by name, each within a circle of radius 50: those of the `bots`, and the selectable `family`."""

from euchre_qt.graphics.portraits.bots import BOT_PORTRAITS
from euchre_qt.graphics.portraits.family import FAMILY_PORTRAITS

PORTRAITS = BOT_PORTRAITS | FAMILY_PORTRAITS

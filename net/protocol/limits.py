"""The protocol's limits and timeouts."""

PROTOCOL_VERSION = 3
DEFAULT_PORT = 42424
DEFAULT_PHONE_PORT = 42425

MAX_NAME_LENGTH = 24
MAX_TABLE_NAME_LENGTH = 40
MAX_CHAT_LENGTH = 200
MAX_TARGET_LENGTH = 4000  # of the text in the Join box
MAX_CHAT_HISTORY = 50  # lines, sent to each member who reconnects
CLOCK_SECONDS = range(1, 601)
PORTRAITS = range(64)

MAX_PRESENT = 12  # people and screens
MAX_MEMBERS = 32  # including those who have left
MAX_GAMES_PER_EVENING = 200
MAX_PAST_RESULTS = 60  # of earlier evenings, for PCs that missed them
MAX_OTHER_PLAYERS = 8  # in a result, beside the four who are credited
MAX_TABLES = 3
MAX_ADDRESSES = 8
MAX_VOUCHERS = 4

MAX_REQUEST_BYTES = 16 * 1024
MAX_REPLY_BYTES = 1024 * 1024
MAX_NESTING_DEPTH = 12
MAX_UNSENT_BYTES = 2 * MAX_REPLY_BYTES

# Moves made in turn are exempt: the game itself bounds them.
MESSAGES_PER_SECOND = 20
MESSAGE_BURST = 100

MAX_UNAUTHENTICATED = 64  # connections that have not been admitted
MAX_UNAUTHENTICATED_PER_ADDRESS = 16
HANDSHAKE_TIMEOUT_SECONDS = 5.0

HEARTBEAT_SECONDS = 1.0
IDLE_TIMEOUT_SECONDS = 4.0
STAND_IN_SECONDS = 20.0
PHONE_STAND_IN_SECONDS = 60.0  # from when its turn comes
MAX_MISSED_TURNS = 2  # on the clock, before a bot stands in
TAKE_BACK_SECONDS = 30.0

PIN_ATTEMPT_BURST = 5
PIN_ATTEMPT_INTERVAL_SECONDS = 60.0  # after the burst, for all unauthenticated peers together
MAX_JOIN_REQUESTS = 6

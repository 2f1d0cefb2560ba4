"""The protocol's times and a host's limits. docs/network.md lists them."""

from tilecade.blocks.engine.controls import FRAMES_A_SECOND

DEFAULT_PORT = 7432

PING_SECONDS = 1.0
HELLO_SECONDS = 5.0  # for a new connection to say who it is
DOUBT_SECONDS = 3.0  # of silence, after which a client connects afresh
HOST_GONE_SECONDS = 9.5  # of silence, after which it gives up
GRACE_SECONDS = 10.0  # of silence, after which the host frees a client's seats
VOTE_SECONDS = 120.0  # if nobody answers
VOTE_COUNTDOWN_SECONDS = 20.0  # from the first answer
IDLE_LEADER_SECONDS = 60.0  # on a server, while a match could start
NAMELESS_LEADER_SECONDS = 15.0
BAN_SECONDS = 600.0  # for the token and names of someone who was removed
ADDRESS_BAN_SECONDS = 60.0  # short, since colleagues behind it may be yet to come

BATCH_FRAMES = 6  # a client sends this often, and at once when a piece locks
TICK_SECONDS = 0.05  # how often a host looks at its clock, and a waiting client at its socket
CROWD = 256  # connections, beyond which new matches have longer batches, as each message costs
CROWDED_BATCH_FRAMES = 15
MOST_FRAMES_AHEAD = 3 * FRAMES_A_SECOND
# Longer than GRACE_SECONDS, so that a client which reconnects in time can catch up.
MOST_FRAMES_BEHIND = 12 * FRAMES_A_SECOND
FRAMES_TO_TAKE_AN_ATTACK = 6 * FRAMES_A_SECOND
MOST_MATCH_FRAMES = 60 * 60 * FRAMES_A_SECOND
MOST_INPUTS_A_FRAME = 4  # on average over a match, beyond the spare ones
SPARE_INPUTS = 2000
FRAMES_AN_ATTACK = 30  # on one board, on average over a match, beyond the spare ones
SPARE_ATTACKS = 200
MOST_RETURNS_A_MATCH = 10

FREE_GUESSES = 3  # wrong passwords from an address before it has to wait
GUESS_SECONDS = 2.0  # after each further one
GUESS_MEMORY_SECONDS = 600.0  # without one, after which an address starts afresh
GUESSES_A_SECOND = 5  # from all addresses together
GUESS_BURST = 20
PASSWORD_TURN_SECONDS = 7.0  # the longest wait for a check; a client must not give up first

MOST_CONNECTIONS = 2048
MOST_ROOMS = 1024
MOST_HELD_FOR_EACH_FREE = 3  # so one address gets three quarters of what the others leave
MOST_ROOM_CHARACTERS = 24  # in its name
MOST_WATCHERS = 32  # in a room
MOST_AWAY = 64  # members who timed out, and whom a room still knows when they come back
MOST_REQUEST_BYTES = 16 * 2**10
MOST_RULES_BYTES = MOST_REQUEST_BYTES - 2**10  # of a definition, so that it fits a request
MOST_REPLY_BYTES = 32 * 2**20
MOST_UNREAD_BYTES = 256 * 2**10  # waiting for a client, beyond its largest message
REQUESTS_A_SECOND = 80
REQUEST_BURST = 400
NEW_RULES_SECONDS = 5.0  # for each rule set that an address has the host read
NEW_RULES_BURST = 30


def most_attacks(frames: int) -> int:
    return SPARE_ATTACKS + frames // FRAMES_AN_ATTACK


def most_inputs(frames: int) -> int:
    return SPARE_INPUTS + MOST_INPUTS_A_FRAME * frames

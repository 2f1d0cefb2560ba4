"""The thread that does all of the speaker's slow work."""

from contextlib import closing, suppress
from queue import Empty, SimpleQueue

from tilecade.audio.mixer import Effect, Mixer, State

# Unless a sound is wanted sooner, the device opens once the program has had time to draw.
OPENING_DELAY_SECONDS = 0.5
REST_SECONDS = 0.0005  # between the mixer's bursts

# None ends the thread.
Request = State | Effect | None


def serve(requests: SimpleQueue[Request]) -> None:
    """Carry out requests until told to stop, or until the device fails."""
    early = _wait_for_need(requests)
    if None in early:
        return
    # In this thread and this late, since pygame would add 100 ms to a terminal's start.
    from tilecade.audio.device import Device, DeviceError

    with suppress(DeviceError), closing(Device()) as device:
        _run(Mixer(device), early, requests)


def _wait_for_need(requests: SimpleQueue[Request]) -> list[Request]:
    """Return the requests up to the first that wants a sound or an end, or until none comes."""
    early: list[Request] = []
    with suppress(Empty):
        while True:
            early.append(request := requests.get(timeout=OPENING_DELAY_SECONDS))
            if not isinstance(request, State) or request.tune is not None:
                break
    return early


def _run(mixer: Mixer, batch: list[Request], requests: SimpleQueue[Request]) -> None:
    while None not in batch:
        for request in filter(None, batch):
            mixer.take(request)
        busy = mixer.work()
        batch = []
        with suppress(Empty):
            batch.append(requests.get(timeout=REST_SECONDS if busy else None))
            while True:
                batch.append(requests.get_nowait())

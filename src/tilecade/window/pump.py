"""Taking the system's events without holding up other threads, and switching text input."""

import pygame


def take_events() -> list[pygame.Event]:
    """Return what has happened, while other threads, such as a hosted room's, run on.

    On Windows, SDL's pump does not return while the title bar is held. Of pygame's calls that
    pump, only `wait` releases the GIL. The event posted first leaves it nothing to wait for.
    """
    pygame.event.post(pygame.Event(pygame.USEREVENT))
    events = [pygame.event.wait(1), *pygame.event.get(pump=False)]
    return [event for event in events if event.type != pygame.USEREVENT]


def allow_typing(allowed: bool) -> None:
    """While text input is on, as SDL starts it, an input method takes the letter keys.

    Call this again on gaining the focus: on Windows, SDL tells only a window that has it.
    """
    if allowed:
        pygame.key.start_text_input()
    else:
        pygame.key.stop_text_input()

from hypothesis import given
from hypothesis import strategies as st

from arena.referee.news import News
from engine.game import Event, seen_by

SEATS = st.integers(0, 2)
# A seat takes its news, or else an event happens that these seats witness.
STEPS = st.lists(SEATS | st.lists(SEATS, max_size=2).map(tuple), max_size=30)


@given(STEPS)
def test_each_seat_is_told_every_event_once_as_it_saw_it(steps):
    news = News(3)
    untold = {seat: [] for seat in range(3)}
    for number, step in enumerate(steps):
        if step in untold:
            assert news.take(step) == seen_by(step, untold[step])
            untold[step] = []
        else:
            event = Event({"number": number}, step, {"secret": number} if step else None)
            news.add([event])
            for events in untold.values():
                events.append(event)

from honey_arena.looks import Frame, PlainLook


class AuctionLook(PlainLook):
    def caption(self, frame: Frame, choosing: bool) -> str:
        return f"bidding for {frame.view['prize']}" if frame.view["prize"] else "sold out"

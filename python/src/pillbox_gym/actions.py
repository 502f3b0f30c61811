"""Numbers for all that a seat can do, which mean the same on every turn of a mode."""

from .pipe import Json

#: The most ways for a capsule to lie at one place: a piece of six cells that cycles.
TURNS = 6
SPINS = ("ccw", "cw")


class Actions:
    """The placements come first, then the clicks, the mode's own actions, and last a frame of waiting."""

    def __init__(self, reply: Json) -> None:
        state = reply["state"]
        rows = state["tiles"] or [row.split() for row in state["bottle"]]
        self._width, cells = len(rows[0]), len(rows) * len(rows[0])
        placements = 0 if state["tiles"] else cells * TURNS
        others: list[Json] = [
            {"command": "click", "x": cell % self._width + 1, "y": cell // self._width + 1, "spin": spin}
            for cell in range(cells * reply["clicks"])
            for spin in SPINS
        ]
        others += [{"command": "hold", "buttons": [name]} for name in reply["actions"]]
        self._others = dict(enumerate(others, placements))
        self.wait = placements + len(others)
        self.count = self.wait + 1

    def placements(self, reply: Json) -> dict[int, Json]:
        numbered: dict[int, Json] = {}
        for placement in reply["placements"]:
            first = ((placement["y"] - 1) * self._width + placement["x"] - 1) * TURNS
            if "shape" in placement:
                turn = placement["facing"]
            else:
                turn = (placement["dir"] == "v") + 2 * (placement["colors"] != reply["state"]["capsule"]["colors"])
            while first + turn in numbered:
                turn = (turn + 1) % TURNS
            numbered[first + turn] = placement
        return numbered

    def requests(self, placements: dict[int, Json], held: list[str]) -> dict[int, Json]:
        """What is legal. A button that is `held` must come up before it can be pressed again."""
        legal = {number: {"command": "place", "placement": placement} for number, placement in placements.items()}
        legal |= {number: request for number, request in self._others.items() if request.get("buttons") != held}
        if not placements or held:
            legal[self.wait] = {"command": "hold"}
        return legal

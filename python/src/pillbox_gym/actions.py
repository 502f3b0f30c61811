"""Numbers every action of a seat. Within a mode, a number has the same meaning on every turn with no question."""

from .pipe import Json

#: The most orientations that a capsule can have at one position. A piece of six cells that cycles its colours has six.
TURNS = 6
SPINS = ("ccw", "cw")
MAX_CHOICES = 12


class Actions:
    """The numbers are in this order: placements, clicks, the mode's own actions, and waiting for one frame.

    While a question is open, an action's number is that of a choice.
    """

    def __init__(self, reply: Json) -> None:
        state = reply["state"]
        rows = state["tiles"] or [row.split() for row in state["bottle"]]
        self._width = len(rows[0])
        cells = len(rows) * self._width
        placements = 0 if state["tiles"] else cells * TURNS
        others: list[Json] = [
            {"command": "click", "x": cell % self._width + 1, "y": cell // self._width + 1, "spin": spin}
            for cell in range(cells if reply["clicks"] else 0)
            for spin in SPINS
        ]
        others += [{"command": "hold", "buttons": [name]} for name in reply["actions"]]
        self._others = dict(enumerate(others, placements))
        self.wait = placements + len(others)
        self.count = max(self.wait + 1, MAX_CHOICES)

    def placements(self, reply: Json) -> dict[int, Json]:
        """Returns the reply's placements by their action numbers."""
        numbered: dict[int, Json] = {}
        for placement in reply["placements"]:
            first = ((placement["y"] - 1) * self._width + placement["x"] - 1) * TURNS
            if "shape" in placement:
                turn = placement["facing"]
            else:
                is_upright = placement["dir"] == "v"
                is_swapped = placement["colors"] != reply["state"]["capsule"]["colors"]
                turn = is_upright + 2 * is_swapped
            while first + turn in numbered:
                turn = (turn + 1) % TURNS
            numbered[first + turn] = placement
        return numbered

    def requests(self, state: Json, placements: dict[int, Json], held: list[str]) -> dict[int, Json]:
        """Returns the request for each legal action. A `held` button must be released before it is pressed again."""
        if "question" in state:
            choices = enumerate(state["question"]["choices"])
            return {number: {"command": "answer", "choice": number} for number, choice in choices if choice["enabled"]}
        legal = {number: {"command": "place", "placement": placement} for number, placement in placements.items()}
        legal |= {number: request for number, request in self._others.items() if request.get("buttons") != held}
        if not placements or held:
            legal[self.wait] = {"command": "hold"}
        return legal

"""The PettingZoo environment, in which your program plays several seats of one game."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import ParallelEnv

from . import drawing, records
from .games import OBSERVE, Entry, Games
from .pipe import Json
from .records import ActionKind, Observation, Records


def _agent(record: Records) -> str:
    return f"seat_{record['seat']}"


class PillboxParallelEnv(ParallelEnv[str, Observation, Any]):
    """The arguments are `PillboxEnv`'s. Each `human` among the players is an agent, named after its seat.

    A step plays the action of each seat whose `info["due"]` is true. With buttons, that is one frame for all seats.
    """

    metadata = {"name": "pillbox_v0", "render_modes": ["rgb_array"]}  # noqa: RUF012 - PettingZoo declares it so

    def __init__(
        self,
        mode: str = "versus",
        players: Sequence[str] = ("human", "human"),
        actions: ActionKind = "placements",
        render_mode: str | None = None,
        **arguments: Any,
    ) -> None:
        self._games = Games(1, mode, players=players, actions=actions, **arguments)
        self._uses_buttons = actions == "buttons"
        self._random = np.random.default_rng()
        self._send(OBSERVE)
        self.render_mode = render_mode
        self.possible_agents = [_agent(record) for record in self._seats]
        self.agents = []
        self.observation_spaces = {agent: self._games.observation_space() for agent in self.possible_agents}
        self.action_spaces = {agent: self._games.action_space() for agent in self.possible_agents}

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def _send(self, entry: Entry) -> None:
        seats = self._games.exchange([entry], all_seats=True)
        self._games.check_size(seats)
        self._seats = seats
        self._games.is_stale = False

    def _due(self) -> str | None:
        return next((_agent(record) for record in self._seats if record["due"]), None)

    def _observe(self) -> tuple[dict[str, Observation], dict[str, Json]]:
        observations = {_agent(record): records.observation(record, self._games.keys) for record in self._seats}
        infos = {_agent(record): records.info(record) | {"due": bool(record["due"])} for record in self._seats}
        for info in infos.values():
            info["due"] |= self._uses_buttons and info["status"] == "playing"
        return observations, infos

    def reset(
        self, seed: int | None = None, options: Json | None = None
    ) -> tuple[dict[str, Observation], dict[str, Json]]:
        """`options` are as in `PillboxEnv`. PettingZoo's API test passes a dummy named `options`, which is left out."""
        if seed is not None:
            self._random = np.random.default_rng(seed)
        game_seed = int(self._random.integers(1 << 32)) if seed is None else seed
        known = {name: value for name, value in (options or {}).items() if name != "options"}
        self._send(self._games.reset_request(game_seed, known))
        self.agents = list(self.possible_agents)
        return self._observe()

    def step(
        self, actions: dict[str, Any]
    ) -> tuple[dict[str, Observation], dict[str, float], dict[str, bool], dict[str, bool], dict[str, Json]]:
        if self._games.is_stale:
            self._send(OBSERVE)
        scores = self._seats["score"]
        played: list[str] = []
        while (agent := self._due()) is not None and agent not in played and (self._uses_buttons or not played):
            self._send(self._games.numbers(actions[agent]).item())
            played.append(agent)
        seats = self._seats
        rewards = np.where(seats["seats"] > 1, records.usual_reward(seats), seats["score"] - scores)
        terminated = dict.fromkeys(self.possible_agents, bool(seats["terminated"][0]))
        truncated = dict.fromkeys(self.possible_agents, bool(seats["truncated"][0]))
        if self._due() is None:
            self.agents = []
        observations, infos = self._observe()
        return (
            observations,
            dict(zip(self.possible_agents, rewards.tolist(), strict=True)),
            terminated,
            truncated,
            infos,
        )

    def render(self) -> Any:
        if self.render_mode != "rgb_array":
            return None
        state = self._games.reply(0)["state"]
        seats = sorted([state, *state["opponents"]], key=lambda seat: seat["seat"])
        return np.hstack([drawing.draw(seat) for seat in seats])

    def close(self) -> None:
        self._games.pipe.close()


parallel_env = PillboxParallelEnv

from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence

from pillbox_gym import PillboxEnv, PipeError, RequestError, ScriptError, cells

MODES = ["default", "classic", "wide", "quarry", "blackout", "elbows", "prisms", "clusters", "puzzle", "twist", "swirl"]
GAMES = [{"mode": mode} for mode in MODES] + [
    {"mode": "default", "flags": ["--with", "modern"]},
    {"mode": "versus", "players": ["human", "easy"]},
    {"mode": "versus", "players": ["human", "human"]},
]


def first_legal(observation):
    return int(observation["action_mask"].argmax())


@pytest.mark.parametrize("game", GAMES, ids=str)
def test_the_env_passes_gymnasiums_checks_and_the_mask_allows_only_legal_actions(game):
    with gymnasium.make("Pillbox-v0", render_mode="rgb_array", **game).unwrapped as env:
        check_env(env)
        env.action_space.seed(1)
        observation, _ = env.reset(seed=1)
        for _ in range(60):
            assert len(env.placements) == len(env.reply["placements"])
            observation, _, terminated, _, info = env.step(env.action_space.sample(observation["action_mask"]))
            assert info["legal"] and observation in env.observation_space and env.render().ndim == 3
            if terminated:
                observation, _ = env.reset()


def test_an_action_is_a_row_a_column_and_a_turn():
    with PillboxEnv(render_mode="rgb_array") as env:
        observation, _ = env.reset(options={"bottle": "R* .. .. .. .. .. .. B*", "capsules": ["RY", "BB"]})
        assert observation["capsule"][0, 3].tolist() == [2, 1, 0, 0]
        assert observation["next"][0, 0, 3].tolist() == [3, 3, 0, 0]
        observation, _, _, _, info = env.step((14 * 8 + 0) * 6 + 3)
        assert info["legal"]
        assert ["".join(cells.COLORS[n] for n in observation["bottle"][0, 13:, 0])] == ["RYR"]
        assert ["".join(cells.SHAPES[n] for n in observation["bottle"][1, 13:, 0])] == ["^v*"]
        assert env.render()[15 * 16 + 8, 8].tolist() == [255, 210, 63]
        assert env.step(0)[4]["legal"] is False


def test_a_loaded_state_replays_identically_even_after_a_reset():
    with PillboxEnv("versus", players=["human", "normal"]) as env:
        observation, _ = env.reset(seed=3)
        state = env.save()

        def play(observation):
            return [(observation := env.step(first_legal(observation))[0]) for _ in range(5)]

        first = play(observation)
        env.reset(seed=4)
        assert data_equivalence(play(env.load(state)[0]), first)
        env.forget(state)
        with pytest.raises(RequestError, match="no saved state"):
            env.load(state)


def test_the_vector_env_matches_separate_envs():
    together, apart = (gymnasium.make_vec("Pillbox-v0", 3, how) for how in ("vector_entry_point", "sync"))
    observation, _ = together.reset(seed=5)
    assert data_equivalence(observation, dict(apart.reset(seed=5)[0]))
    endings = 0
    for _ in range(40):
        actions = observation["action_mask"].argmax(1)
        (observation, *outcome, _), (other, *other_outcome, _) = together.step(actions), apart.step(actions)
        assert data_equivalence(observation, dict(other)) and np.array_equal(outcome, other_outcome)
        endings += outcome[1].sum()
    assert endings > 0
    together.close()
    apart.close()


def test_the_vector_env_takes_gymnasiums_usual_arguments():
    together, apart = (
        gymnasium.make_vec("Pillbox-v0", 3, how, max_episode_steps=3, flags=["--jobs=2"])
        for how in ("vector_entry_point", "sync")
    )
    assert data_equivalence(together.reset(seed=[3, 9, 9]), tuple(map(dict, apart.reset(seed=[3, 9, 9]))))
    truncations = []
    for step in range(9):
        if step == 1:
            resets = [
                games.reset(options={"reset_mask": np.array([False, True, False])}) for games in (together, apart)
            ]
            assert data_equivalence(resets[0][0], dict(resets[1][0]))
        (observation, *outcome, _), (other, *other_outcome, _) = (games.step([0, 0, 0]) for games in (together, apart))
        assert data_equivalence(observation, dict(other)) and np.array_equal(outcome, other_outcome)
        truncations.append(outcome[2].tolist())
    assert truncations[2:4] == [[True, False, True], [False, True, False]]
    assert np.array_equal(together.call("action_masks"), observation["action_mask"])
    assert [reply["state"]["capsules"] for reply in together.get_attr("reply")] == [2, 1, 2]
    together.close()
    apart.close()


@pytest.mark.parametrize("game", GAMES, ids=str)
def test_the_arrays_agree_with_the_json(game):
    with PillboxEnv(**game) as env:
        env.action_space.seed(2)
        observation, _ = env.reset(seed=2)
        for _ in range(8):
            state = env.reply["state"]
            if state["tiles"]:
                assert observation["tiles"][0].tolist() == state["tiles"]
            else:
                assert np.array_equal(observation["bottle"][:2], cells.of_bottle(state))
            if state["capsule"]:
                body = cells.of_capsule(state["capsule"])
                assert np.array_equal(observation["capsule"][:, 4 - body.shape[1] :, : body.shape[2]], body)
                assert observation["action_mask"][list(env.placements)].all()
            observation, _, terminated, *_ = env.step(env.action_space.sample(observation["action_mask"]))
            if terminated:
                break


@pytest.mark.parametrize("players", [["human", "easy"], ["human", "human"], ["random", "human"]], ids=str)
def test_with_opponents_the_reward_is_the_result_of_the_seat_that_acted(players):
    with PillboxEnv("versus", {"rounds": 1}, players) as env:
        observation, info = env.reset(seed=1)
        rewards = []
        terminated = False
        while not terminated:
            seat = info["seat"]
            observation, reward, terminated, _, info = env.step(first_legal(observation))
            rewards.append(reward)
        assert info["seat"] == seat and not any(rewards[:-1])
        assert rewards[-1] == {"won": 1, "lost": -1, "draw": 0}[info["status"]]


def test_a_reward_function_gets_the_steps_events():
    with PillboxEnv(reward=lambda reply: sum(event["type"] == "lock" for event in reply["events"])) as env:
        assert env.step(first_legal(env.reset(seed=1)[0]))[1] == 1


def test_buttons_are_held_for_one_frame():
    with gymnasium.make("Pillbox-v0", actions="buttons").unwrapped as env:
        check_env(env, skip_render_check=True)
        observation, before = env.reset(seed=1)
        assert observation["position"].tolist() == [4, 0] and "action_mask" not in observation
        for button in (2, 2, 2, 0):
            observation, *_, info = env.step(np.arange(7) == button)
        assert (observation["position"][0], info["frame"]) == (3, before["frame"] + 4)
        with pytest.raises(ValueError, match="left, right, down"):
            env.step(3)


def test_errors_say_what_is_wrong(tmp_path):
    with pytest.raises(PipeError, match="there is no program"):
        PillboxEnv(program="nonesuch")
    with pytest.raises(PipeError, match="status 2"):
        PillboxEnv("nonesuch")
    with pytest.raises(RequestError, match="did you mean 'level'"):
        PillboxEnv(options={"levle": 1})
    (tmp_path / "bad.lua").write_text("return { on_lock = function() error('ouch') end }")
    with PillboxEnv(str(tmp_path / "bad.lua")) as env, pytest.raises(ScriptError, match="ouch"):
        env.step(first_legal(env.reset()[0]))


def test_while_a_question_is_open_an_action_is_a_choice(tmp_path):
    (tmp_path / "shop.lua").write_text(
        """return { on_settle = function(game)
          local choices = { { name = "Locked", enabled = false }, "Ten", "Twenty" }
          game:ask({ choices = choices }, function(_, number) game.score = 10 * (number - 1) end)
        end }"""
    )
    with PillboxEnv(str(tmp_path / "shop.lua")) as env:
        observation, *_ = env.step(first_legal(env.reset(seed=1)[0]))
        assert observation in env.observation_space
        assert np.flatnonzero(observation["action_mask"]).tolist() == [1, 2]
        assert env.reply["state"]["question"]["choices"][2]["name"] == "Twenty"
        state = env.save()
        _, reward, _, _, info = env.step(2)
        assert (reward, info["legal"]) == (20, True)
        assert env.placements and "question" not in env.reply["state"]
        env.load(state)
        _, reward, _, _, info = env.step(0)
        assert (reward, info["legal"]) == (10, False)


def test_a_rival_bots_answer_must_be_an_enabled_choice(tmp_path):
    mode, bot = tmp_path / "ask.lua", tmp_path / "last.lua"
    mode.write_text(
        """return { rules = { players = 2 }, on_settle = function(game)
          game:ask({ choices = { "A", { name = "B", enabled = false } } }, function() end)
        end }"""
    )
    bot.write_text(
        """return {
          choose = function(game) return game:placements()[1] end,
          answer = function(_, question) return #question.choices end,
        }"""
    )
    with PillboxEnv(str(mode), players=["human", str(bot)]) as env, pytest.raises(ScriptError, match="not enabled"):
        observation, _ = env.reset(seed=1)
        for _ in range(10):
            observation, *_ = env.step(first_legal(observation))


def test_the_example_in_the_manual_plays(capsys):
    page = (Path(__file__).parents[2] / "docs/python.md").read_text()
    for example in page.split("```python")[1:3]:
        exec(example.split("```")[0], {})
    one_game, several_seats = capsys.readouterr().out.splitlines()
    assert one_game.startswith("lost ") and several_seats.startswith("{'seat_1': ")


def test_options_accept_numpy_values():
    with PillboxEnv() as env:
        assert env.reset(options={"level": np.int64(3)})[1]["viruses"] == 16


def test_arguments_of_the_wrong_shape_get_clear_errors():
    with pytest.raises(TypeError, match="must be lists"):
        PillboxEnv("versus", players="hard")
    games = gymnasium.make_vec("Pillbox-v0", 2)
    games.reset()
    with pytest.raises(ValueError, match="each of the 2 games, not 1"):
        games.step(np.array([0]))
    games.close()

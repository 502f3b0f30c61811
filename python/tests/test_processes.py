"""Tests how the child process behaves when Python forks, is interrupted, or closes the environment."""

import os
import subprocess
import sys

import gymnasium
import pytest

from pillbox_gym import PillboxEnv, PipeError

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs fork and process groups")


def interrupted_step(env, actions=(0,)):
    """Leaves the environment as a Ctrl-C would, after the request and before the reply."""
    env._games.is_stale = True
    env._games.pipe.send({"command": "step", "actions": actions})


def run(script):
    """Runs `script` in its own session, so that it can interrupt its process group as a terminal does."""
    command = [sys.executable, "-c", f"import os, signal, sys, gymnasium, pillbox_gym\n{script}"]
    return subprocess.run(command, start_new_session=True, timeout=120, check=True, stdout=subprocess.PIPE).stdout


@posix_only
def test_closing_does_not_wait_for_forked_workers_and_keeps_the_recording(tmp_path):
    run(f"""
env = gymnasium.make("Pillbox-v0", flags=["--record", {str(tmp_path / "games")!r}])
env.reset(seed=7)
env.step(0)
workers = gymnasium.make_vec("Pillbox-v0", 2, vectorization_mode="async", vector_kwargs={{"context": "fork"}})
workers.reset(seed=1)
env.close()
workers.close()
""")
    assert list((tmp_path / "games").glob("*.replay"))


@posix_only
def test_a_forked_child_that_exits_leaves_the_game_running():
    assert run("""
env = pillbox_gym.PillboxEnv()
if os.fork() == 0:
    sys.exit()
os.wait()
print(env.step(0)[4]["status"])
""").split() == [b"playing"]


@posix_only
def test_a_ctrl_c_that_is_caught_leaves_the_game_running():
    assert run("""
signal.signal(signal.SIGINT, signal.default_int_handler)
env = pillbox_gym.PillboxEnv()
try:
    os.killpg(0, signal.SIGINT)
    while True:
        pass
except KeyboardInterrupt:
    print(env.step(0)[4]["status"])
""").split() == [b"playing"]


def test_a_step_works_after_an_interrupted_reply():
    with PillboxEnv() as env, PillboxEnv() as twin:
        interrupted_step(env)
        # Simulates an interrupt after part of the reply was read.
        env._games.pipe._replies.read(100)
        twin.step(0)
        assert env.step(0)[4] == twin.step(0)[4]


def test_a_step_works_after_an_interrupted_request():
    with PillboxEnv() as env, PillboxEnv() as twin:
        env._games.pipe._awaits_reply = True
        env._games.pipe._write(b'{"command": "pla')
        assert env.step(0)[4] == twin.step(0)[4]


def test_a_game_that_ended_in_an_interrupted_step_is_reported_and_starts_again(tmp_path):
    (tmp_path / "brief.lua").write_text("return { extends = 'default', on_lock = function(game) game:lose() end }")
    games = gymnasium.make_vec("Pillbox-v0", 2, mode=str(tmp_path / "brief.lua"))
    games.reset(seed=1)
    games.envs[0].step(0)
    interrupted_step(games, [None, 0])
    assert games.step([0, 0])[2].tolist() == [True, True]
    assert games.step([0, 0])[4]["status"].tolist() == ["playing", "playing"]
    games.close()


def test_close_works_with_an_unread_reply_and_later_steps_fail():
    env = PillboxEnv()
    interrupted_step(env)
    env.close()
    assert env._games.pipe._program.process.returncode == 0
    with pytest.raises(PipeError, match="has been closed"):
        env.step(0)

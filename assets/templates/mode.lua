-- A Pillbox mode. Play it with `pillbox play` and this file's name: each save keeps your place in the game.
-- `pillbox check` finds errors without a window, and pillbox.d.lua lists everything that a mode can use.

---@type pillbox.Mode
return {
  name = "NAME",
  description = "The default mode, with a bonus for chains and a key that swaps the next capsule.",

  -- Anything that this file leaves out is inherited from the parent mode.
  extends = "default",

  -- Players choose these in the menu, or with `--set bonus=1000`.
  options = {
    bonus = { default = 500, min = 0, max = 9000, description = "Points for each further wave of a chain" },
  },

  -- Try `width = 10`, `colors = 4` or `run = 3`.
  rules = { preview = 2 },

  -- Extra buttons, with their keys.
  actions = { swap = "C" },

  -- A hook replaces the parent's hook. Call `game:super` to run the parent's hook too.
  on_match = function(game, match)
    game:super(match)
    if match.chain > 1 then
      game.score = game.score + game.options.bonus
      game:message("Bonus!")
      game:sound("bonus")
    end
  end,

  on_action = function(game, name)
    if name == "swap" and #game.next >= 2 then
      game.next = { game.next[2], game.next[1] }
    end
  end,
}

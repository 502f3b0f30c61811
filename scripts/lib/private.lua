-- Gives a mode private state for each game. `game.state` is left free for the modes that extend it.
-- Returns a getter that calls `make` on first use, so the mode's hooks work even if a child mode replaces `setup`.

---@generic State
---@param make fun(game: pillbox.Game): State
---@return fun(game: pillbox.Game): State
return function(make)
  local states = {}
  return function(game)
    local state = states[game]
    if not state then
      state = make(game)
      states[game] = state
    end
    return state
  end
end

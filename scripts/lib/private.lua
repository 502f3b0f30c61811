-- Keeps a mode's own state apart from `game.state`, which belongs to whoever extends the mode.
-- The state is made on first use, so the mode's hooks work even when a child replaces its `setup`.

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

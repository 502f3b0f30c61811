-- Teams, for modes with several seats.

local teams = {}

---The arrangements that `teams.arrange` accepts, for use as an option's choices.
teams.ARRANGEMENTS = { "off", "sides", "alternate", "solo" }
teams.LABELS = { off = "Off", sides = "Left v right", alternate = "Odd v even", solo = "One v the rest" }

---For `setup`: puts a seat in team 1 or 2, unless the arrangement is "off".
---@param game pillbox.Game
---@param arrangement string
function teams.arrange(game, arrangement)
  local in_first = ({
    sides = game.seat <= #game.opponents // 2 + 1,
    alternate = game.seat % 2 == 1,
    solo = game.seat == 1,
  })[arrangement]
  if in_first ~= nil then
    game.team = in_first and 1 or 2
  end
end

---Returns the members of `seats` that are on the same team as any seat in `chosen`.
---@param seats pillbox.Game[]
---@param chosen pillbox.Game[]
---@return pillbox.Game[]
function teams.with(seats, chosen)
  local wanted, found = {}, {}
  for _, seat in ipairs(chosen) do
    wanted[seat.team] = true
  end
  for _, seat in ipairs(seats) do
    if wanted[seat.team] then
      found[#found + 1] = seat
    end
  end
  return found
end

return teams

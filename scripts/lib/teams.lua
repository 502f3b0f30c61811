-- Who is with whom, for modes of several seats.

local teams = {}

---The values of an option for `teams.arrange`.
teams.ARRANGEMENTS = { "off", "sides", "alternate", "solo" }

---@param game pillbox.Game
---@return integer
local function read_team(game)
  return game.team
end

---A seat's team. A replay carries this file, and so it must also run in a release that has no `game.team`.
---@param game pillbox.Game
---@return integer
function teams.of(game)
  local known, team = pcall(read_team, game)
  return known and team or game.seat
end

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

---Those of `seats` that are in a team with any of `chosen`.
---@param seats pillbox.Game[]
---@param chosen pillbox.Game[]
---@return pillbox.Game[]
function teams.with(seats, chosen)
  local wanted, found = {}, {}
  for _, seat in ipairs(chosen) do
    wanted[teams.of(seat)] = true
  end
  for _, seat in ipairs(seats) do
    found[#found + 1] = wanted[teams.of(seat)] and seat or nil
  end
  return found
end

return teams

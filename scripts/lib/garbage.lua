-- The garbage policy of `versus`: a combo sends a lone half for each of its runs, and at most four wait for a bottle.
-- Each function is a whole hook, or part of one, so a mode can replace one and keep the rest.

local private = require("lib.private")

local garbage = {}

local LEAST, MOST = 2, 4

---@type fun(game: pillbox.Game): { colors: string }
local combo_of = private(function()
  return { colors = "" }
end)

---For `on_match`: adds a wave's runs to the combo.
---@param game pillbox.Game
---@param match pillbox.Match
function garbage.count(game, match)
  local combo = combo_of(game)
  local colors = match.chain == 1 and "" or combo.colors
  for _, run in ipairs(match.runs) do
    colors = colors .. run.color
  end
  combo.colors = colors
end

---The seat that this one attacks: the next of another team that is still in the round.
---@param game pillbox.Game
---@return pillbox.Game?
function garbage.target(game)
  local opponents = game.opponents
  for step = 0, #opponents - 1 do
    local opponent = opponents[(game.seat - 1 + step) % #opponents + 1]
    if opponent.phase ~= "halted" and opponent.phase ~= "over" and opponent.team ~= game.team then
      return opponent
    end
  end
end

---What a team has sent to a seat on one frame, which is not yet in its queue.
---@type fun(game: pillbox.Game): { frame: integer?, team: integer?, halves: integer }
local incoming = private(function()
  return { halves = 0 }
end)

---As many of the colours as the target has room for.
---@param game pillbox.Game
---@param target pillbox.Game
---@param colors string
---@return string
local function claim_room(game, target, colors)
  local sent, team = incoming(target), game.team
  local earlier = sent.frame == game.frame and sent.team == team and sent.halves or 0
  local fitting = colors:sub(1, math.max(0, MOST - #target.garbage - earlier))
  sent.frame, sent.team, sent.halves = game.frame, team, earlier + #fitting
  return fitting
end

---For `on_settle`: sends the combo, if it was one.
---@param game pillbox.Game
---@param outcome pillbox.Outcome
function garbage.send(game, outcome)
  if outcome.runs < LEAST then
    return
  end
  local colors = combo_of(game).colors
  -- Only when every seat has stepped is the room in a queue the same from any seat.
  game:later(0, function()
    local target = garbage.target(game)
    if target then
      game:send_garbage(claim_room(game, target, colors))
    end
  end)
end

---For `garbage_columns`: two halves fall half a bottle apart and more a quarter, from a column that the frame picks.
---@param game pillbox.Game
---@param colors string
---@return integer[]
function garbage.columns(game, colors)
  local count, width = math.min(#colors, MOST), game.rules.width
  local gap = width // (count == 2 and 2 or MOST)
  local first, columns = 1 + game.frame % (width - (count - 1) * gap), {}
  for index = 1, count do
    columns[index] = first + (index - 1) * gap
  end
  return columns
end

return garbage

-- The garbage rules of `versus`. A combo is two or more runs cleared by one capsule. It sends one half for each run,
-- and at most four halves can be queued for a bottle.
-- Each function is a hook, or part of a hook, so a mode can replace one function and keep the rest.

local private = require("lib.private")

local garbage = {}

local MIN_RUNS, MAX_QUEUED = 2, 4
garbage.MAX_QUEUED = MAX_QUEUED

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

---Returns the seat to attack: the next seat that is on another team and is still in the round.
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

---The halves that a team has sent to a seat on the current frame. They are not in the seat's queue yet.
---@type fun(game: pillbox.Game): { frame: integer?, team: integer?, halves: integer }
local incoming = private(function()
  return { halves = 0 }
end)

---Returns as many of `colors` as fit in the target's queue, and reserves the room for them.
---@param game pillbox.Game
---@param target pillbox.Game
---@param colors string
---@return string
local function claim_room(game, target, colors)
  local sent, team = incoming(target), game.team
  local earlier = sent.frame == game.frame and sent.team == team and sent.halves or 0
  local fitting = colors:sub(1, math.max(0, MAX_QUEUED - #target.garbage - earlier))
  sent.frame, sent.team, sent.halves = game.frame, team, earlier + #fitting
  return fitting
end

---For `on_settle`: sends garbage if the capsule made a combo.
---@param game pillbox.Game
---@param outcome pillbox.Outcome
function garbage.send(game, outcome)
  if outcome.runs < MIN_RUNS then
    return
  end
  local colors = combo_of(game).colors
  -- Wait until every seat has stepped, so that the room in the target's queue does not depend on the seat order.
  game:later(0, function()
    local target = garbage.target(game)
    if target then
      game:send_garbage(claim_room(game, target, colors))
    end
  end)
end

---For `garbage_columns`: two halves fall half a bottle's width apart, and three or four fall a quarter apart. The frame
---number picks the first column.
---@param game pillbox.Game
---@param colors string
---@return integer[]
function garbage.columns(game, colors)
  local count, width = math.min(#colors, MAX_QUEUED), game.rules.width
  local gap = width // (count == 2 and 2 or MAX_QUEUED)
  local first, columns = 1 + game.frame % (width - (count - 1) * gap), {}
  for index = 1, count do
    columns[index] = first + (index - 1) * gap
  end
  return columns
end

return garbage

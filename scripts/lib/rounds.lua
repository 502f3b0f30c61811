-- Runs a match of several rounds: counts each seat's wins, pauses between rounds, and decides the match.
--
-- A seat that clears its bottle or tops out calls `rounds.finish`. At the end of that frame, `judge` looks at all the
-- seats together. The round ends if a seat has cleared its bottle, or if only one team is still playing.

local levels = require("lib.levels")
local option = require("lib.option")
local private = require("lib.private")
local teams = require("lib.teams")

local rounds = {}

local PAUSE = 150

---@class pillbox.Standing
---@field wins integer
---@field round integer counted from 1
---@field drawn integer how many rounds in a row have been draws
---@field fate "playing"|"cleared"|"out"|"judged" the seat's state in this round
---@field out_at integer? the frame on which the seat went out of this round
---@field won boolean? true if the seat won the last round that was judged

---@type fun(game: pillbox.Game): pillbox.Standing
rounds.standing = private(function()
  return { wins = 0, round = 1, drawn = 0, fate = "playing" }
end)

---@param game pillbox.Game
---@return integer
local function wins_needed(game)
  return option(game, "rounds", 3)
end

---Shows a seat's round wins.
---@param game pillbox.Game
function rounds.show(game)
  game:show("Wins", rounds.standing(game).wins .. "/" .. wins_needed(game))
end

---@param game pillbox.Game
local function next_round(game)
  local standing = rounds.standing(game)
  standing.round, standing.fate, standing.out_at = standing.round + 1, "playing", nil
  levels.progress(game).capsules = 0
  game:message("Round " .. standing.round, math.max(60, game.rules.ready_delay))
  game:restart()
end

---@param seats pillbox.Game[]
---@param fate string
---@return pillbox.Game[]
local function with_fate(seats, fate)
  local found = {}
  for _, seat in ipairs(seats) do
    if seat.status == "playing" and rounds.standing(seat).fate == fate then
      found[#found + 1] = seat
    end
  end
  return found
end

---Ranks the seats by round wins. Ties go to the seat that lasted longest in the last round, then to the one with the
---fewest viruses, then to the one with the fewest cells.
---@param seats pillbox.Game[]
local function award_places(seats)
  -- Packs the four criteria into one integer, the most important in the highest bits.
  ---@param seat pillbox.Game
  ---@return integer
  local function rank_key(seat)
    local standing = rounds.standing(seat)
    local lasted = standing.out_at or seat.frame + 1
    return (standing.wins << 50) | (lasted << 20) | ((1023 - seat.bottle.viruses) << 10) | (1023 - #seat.bottle:cells())
  end
  for _, seat in ipairs(seats) do
    local place = 1
    for _, other in ipairs(seats) do
      place = place + (rank_key(other) > rank_key(seat) and 1 or 0)
    end
    seat.place = place
  end
end

---@param seats pillbox.Game[]
---@param winners pillbox.Game[] whole teams, or none for a draw
local function end_round(seats, winners)
  local won, decided = {}, false
  for _, winner in ipairs(winners) do
    local standing = rounds.standing(winner)
    won[winner], standing.wins = true, standing.wins + 1
    if standing.wins >= wins_needed(winner) then
      -- If several teams win on the same frame, those teams draw and the others lose.
      winner:win()
      decided = true
    end
  end
  for _, seat in ipairs(seats) do
    local standing = rounds.standing(seat)
    standing.fate, standing.drawn = "judged", #winners == 0 and standing.drawn + 1 or 0
    standing.won = won[seat]
    -- Without this limit, players who make identical moves would draw rounds for ever.
    if standing.drawn >= wins_needed(seat) then
      seat:tie()
      decided = true
    end
    rounds.show(seat)
    seat.garbage, seat.capsule = "", nil
    seat:halt()
    if decided then
      seat:message(nil)
    else
      seat:message(won[seat] and "Round won" or #winners == 0 and "Round drawn" or "Round lost", PAUSE)
      seat:later(PAUSE, next_round)
    end
  end
  if decided then
    award_places(seats)
  elseif #winners > 0 then
    winners[1]:sound("bonus")
  end
end

---Ends the round if it is decided. Otherwise only this seat is out, and the others play on.
---@param game pillbox.Game
local function judge(game)
  if rounds.standing(game).fate == "judged" then
    return
  end
  local seats = game.opponents
  table.insert(seats, game.seat, game)
  local cleared, playing = with_fate(seats, "cleared"), with_fate(seats, "playing")
  local first_team = teams.with(seats, { playing[1] })
  local one_team_left = #first_team < #seats and #teams.with(seats, playing) == #first_team
  if #cleared > 0 then
    end_round(seats, teams.with(seats, cleared))
  elseif one_team_left then
    end_round(seats, first_team)
  else
    game.garbage = ""
    game:message("Out", 0)
  end
end

---Ends a seat's play for this round. The round is judged after every seat has stepped, so seat order gives no
---advantage.
---@param game pillbox.Game
---@param fate "cleared"|"out"
function rounds.finish(game, fate)
  local standing = rounds.standing(game)
  standing.fate, standing.out_at = fate, fate == "out" and game.frame or nil
  game:halt()
  game:later(0, judge)
end

---Returns how the round or the match has ended for a seat, or nil while the seat plays.
---@param game pillbox.Game
---@return "win"|"lose"|nil
function rounds.verdict(game)
  local standing = rounds.standing(game)
  if game.status ~= "playing" then
    return game.status == "won" and "win" or "lose"
  elseif standing.fate == "judged" or standing.fate == "out" then
    return standing.fate == "judged" and standing.won and "win" or "lose"
  end
end

---For `draw`: dims a bottle that is out of play, and once the round is judged puts a crown on it for each round won.
---@param game pillbox.Game
---@param canvas pillbox.Canvas
function rounds.draw(game, canvas)
  local standing = rounds.standing(game)
  if standing.fate == "playing" or game.status ~= "playing" then
    return
  end
  local needed = wins_needed(game)
  local spacing = math.min(1.5, canvas.width / needed)
  local left, row = (canvas.width + 1 - (needed - 1) * spacing) / 2, canvas.height // 4 + 1
  canvas:rect(1, 1, canvas.width, canvas.height, "black", 0.6)
  canvas:rect(1, row - 0.5, canvas.width, 2, "black")
  if standing.fate == "out" then
    canvas:text("OUT", canvas.width / 2 + 1, row, { align = "center", size = 2 })
    return
  end
  for win = 1, needed do
    canvas:sprite("crown", left + (win - 1) * spacing, row, win <= standing.wins and 1 or 0.25)
  end
end

return rounds

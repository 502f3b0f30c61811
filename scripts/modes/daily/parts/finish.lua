-- The end of a challenge: what is saved, the rows of the results card, and the line to share.

local calendar = require("parts.calendar")
local clock = require("lib.clock")
local diary = require("parts.diary")
local medals = require("parts.medals")

---Returns true if the game was the challenge that everyone else played: the same options, no assistance, and not
---practice.
---@param game pillbox.Game
---@param kind pillbox.DailyKind
---@return boolean
local function is_fair(game, kind)
  for key, value in pairs(kind.options) do
    local seat, name = key:match("^(%d)%.(.+)$")
    local player = seat and game.opponents[tonumber(seat, 10) - 1] or game
    if player.options[name or key] ~= value then
      return false
    end
  end
  return not game.assisted and not game.practice
end

---@param challenge pillbox.Challenge
---@param rank integer
---@param frames integer
---@param streak integer? nil for a past day
---@return string
local function share_text(challenge, rank, frames, streak)
  local medal = rank > 0 and ("★"):rep(rank) .. " " .. medals.ALL[rank].name or "Won"
  return ("Pillbox Daily %s, %s: %s in %s, %s"):format(
    calendar.date(challenge.day),
    challenge.kind.name,
    medal,
    clock(frames),
    streak and streak .. "-day streak" or "played late"
  )
end

---@param game pillbox.Game
---@param challenge pillbox.Challenge
---@return integer rank the medal's index in `medals.ALL`, or 0 for no medal
return function(game, challenge)
  if game.status ~= "won" then
    game:message("Try again: the same capsules will come", 0)
    return 0
  elseif not is_fair(game, challenge.kind) then
    game:result("Medal", "Practice only")
    return 0
  end
  local today, frames, targets = calendar.day(game.today), game.frame, challenge.targets
  local rank, before = medals.rank(targets, frames), diary.entry(game.saved, challenge.day)
  diary.note(game.saved, challenge.day, today, frames, rank)
  local streak = challenge.day == today and diary.streak(game.saved, today) or nil

  game:result("Medal", rank > 0 and medals.ALL[rank].name or "None yet")
  if targets[rank + 1] then
    game:result(medals.ALL[rank + 1].name .. " at", medals.time(targets[rank + 1]))
  else
    game:result("The expert", clock(challenge.times.expert))
  end
  if streak then
    game:result("Streak", streak == 1 and "1 day" or streak .. " days")
  end
  game:share(share_text(challenge, rank, frames, streak))

  local medal = rank > 0 and medals.ALL[rank].name or "Done"
  local record = before and frames < before.frames and " A new best!" or ""
  game:message(("%s in %s!%s"):format(medal, clock(frames), record), 0)
  return rank
end

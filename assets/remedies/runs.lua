-- Lets `hard` play the first shift with every remedy unlocked. It takes the first offer, which is a random one. Each
-- run prints its result, and whether it took or passed over each remedy the first time that it was offered.

-- luacheck: read globals scenario
local RUNS = 360

for seed = 1, RUNS do
  scenario("seed " .. seed, function()
    local seen, offers = {}, {}
    local function note_offers(game)
      local question = game.question
      for number = 1, question and #question.choices - 1 or 0 do
        local name = question.choices[number].name
        if not seen[name] then
          seen[name], offers[#offers + 1] = true, (number == 1 and "took:" or "passed:") .. name
        end
      end
    end
    local game = pillbox.start { mode = "remedies", seed = seed, saved = { stars = { 1, 1 } }, check = note_offers }
    game:play("hard")
    print("run", game.status == "won" and 1 or 0, table.concat(offers, "\t"))
  end)
end

-- The characters of the campaign, for any mode. Each has a portrait with one picture for each mood.

local characters = {}

characters.IDS =
  { "doctor", "dormouse", "snail", "mole", "toad", "peas", "spider", "skeleton", "moth", "gargoyle", "moon" }

---The picture of each mood, in the order in which assets/campaign/draw writes them.
---@type table<string, integer>
characters.FRAMES = { idle = 1, blink = 2, talk = 3, glee = 4, ouch = 5, worry = 6, win = 7, lose = 8 }

local BLINK_FRAMES = 8

---Each character's name, and what the character exclaims in each mood.
---@type table<string, { name: string, cries: table<string, string> }>
characters.ALL = {
  doctor = {
    name = "Dr. Tansy",
    cries = {
      glee = "Take two of these!",
      ouch = "I did not prescribe that!",
      worry = "Deep breaths, Tansy...",
      win = "Next, please!",
      lose = "I need a lie-down.",
    },
  },
  dormouse = {
    name = "Dozy",
    cries = {
      glee = "Oh! Was that me?",
      ouch = "Five more minutes!",
      worry = "Is this a bad dream?",
      win = "Nap time!",
      lose = "Night night.",
    },
  },
  snail = {
    name = "Dash",
    cries = {
      glee = "Nyeeeoww!",
      ouch = "Debris on the track!",
      worry = "Brakes! Where are the brakes?",
      win = "Lap record!",
      lose = "Spun out...",
    },
  },
  mole = {
    name = "Major Mole",
    cries = {
      glee = "Fire in the hole!",
      ouch = "Incoming!",
      worry = "Hold the line, chaps!",
      win = "Tally-ho!",
      lose = "Retreat!",
    },
  },
  toad = {
    name = "Lucky Warts",
    cries = {
      glee = "Jackpot!",
      ouch = "Who shuffled this?",
      worry = "I'm good for it, honest!",
      win = "Pay up!",
      lose = "I fold.",
    },
  },
  peas = {
    name = "The Peas",
    cries = {
      glee = "Pop! Pop! (Pop.)",
      ouch = "Ow! Ow! (Missed me.)",
      worry = "Budge up! Budge up!",
      win = "Hap-pea!",
      lose = "Mushed.",
    },
  },
  spider = {
    name = "Nan Spindle",
    cries = {
      glee = "Knit one, drop two!",
      ouch = "Mind my wool!",
      worry = "What a tangle!",
      win = "All sewn up!",
      lose = "Oh, darn.",
    },
  },
  skeleton = {
    name = "Mr. Humerus",
    cries = {
      glee = "Bone appetit!",
      ouch = "My funny bone!",
      worry = "Now I'm rattled!",
      win = "Dead easy!",
      lose = "I've gone to pieces.",
    },
  },
  moth = {
    name = "Mothilda",
    cries = {
      glee = "Dazzling, darling!",
      ouch = "Not the wings!",
      worry = "Line? LINE?",
      win = "Encore!",
      lose = "Curtain...",
    },
  },
  gargoyle = {
    name = "Old Gutter",
    cries = {
      glee = "ROCK. ON.",
      ouch = "PIGEONS. AGAIN.",
      worry = "I AM. PETRIFIED.",
      win = "SOLID.",
      lose = "CRUMBS.",
    },
  },
  moon = {
    name = "The Moon",
    cries = {
      glee = "One giant leap!",
      ouch = "Another crater!",
      worry = "I'm waning!",
      win = "Over the me!",
      lose = "Goodnight, me.",
    },
  },
}

---Returns a mode's `assets`, with the sprite `portrait_ID` of each character.
---@param assets? table<string, string|pillbox.Asset> a table to add them to
---@return table<string, string|pillbox.Asset>
function characters.assets(assets)
  assets = assets or {}
  for _, id in ipairs(characters.IDS) do
    assets["portrait_" .. id] = { file = "campaign:art/" .. id .. ".png", frames = characters.FRAMES.lose, delay = 60 }
  end
  return assets
end

---Returns the picture that shows a mood on a frame of the game. An idle character blinks now and then.
---@param id string
---@param mood string
---@param frame integer
---@return integer
function characters.picture(id, mood, frame)
  -- The timing depends on the length of `id`, so that two portraits seldom blink together.
  if mood == "idle" and (frame + 31 * #id) % (170 + 9 * #id) < BLINK_FRAMES then
    return characters.FRAMES.blink
  end
  return characters.FRAMES[mood]
end

return characters

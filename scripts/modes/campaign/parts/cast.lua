-- The doctor, and her rivals in the order of the stages.

local characters = require("lib.characters")

---@class campaign.Character
---@field id string the key in `lib.characters`, and a rival's key in `lib.styles`
---@field name string
---@field voice "high"|"low"

---@class campaign.Rival: campaign.Character
---@field place string
---@field hour string
---@field about string the description on the stage screen
---@field rule string shown as play begins
---@field extends string|string[]
---@field habit? { mood: string, cry: string } shown on the capsules on which the rival's style rests
---@field handicap? integer how many levels higher the rival's bottle is than the doctor's
---@field sneezes? integer frames between sneezes
---@field before string[] the opening dialogue; ">" starts a line of the doctor's, and "[mood]" sets a mood
---@field beaten string[] the dialogue after the doctor wins
---@field gloat string the rival's line after the doctor loses
---@field morning string the rival's line in the ending

local cast = {}

---@type campaign.Character
cast.doctor = {
  id = "doctor",
  name = characters.ALL.doctor.name,
  voice = "high",
}

---@type campaign.Rival[]
cast.rivals = {
  {
    id = "dormouse",
    name = characters.ALL.dormouse.name,
    voice = "high",
    place = "counter",
    hour = "9 pm",
    about = "A dormouse who lives in your teacup, and nods off in the middle of a game.",
    rule = "Clear your viruses first!",
    extends = "versus",
    habit = { mood = "blink", cry = "Zzz... zzz..." },
    before = {
      ">Nine o'clock. Shop shut, feet up, nice cup of... why is my tea sneezing?",
      "[ouch]Atchoo! The whole house has caught it, Doctor. It came from upstairs. Or down.",
      ">Then the whole house is taking its medicine. Open wide.",
      "[blink]Shan't. Not unless you clear your bottle before I clear... zzz.",
    },
    beaten = { "[lose]Did I win? I dreamt I won.", ">[glee]One spoonful, and get out of my cup." },
    gloat = "I won? Wake me up next time, I'd like to see it.",
    morning = "Dozy slept through the happy ending, and hears it was very good.",
  },
  {
    id = "snail",
    name = characters.ALL.snail.name,
    voice = "high",
    place = "counter",
    hour = "10 pm",
    about = "A racing snail. He starts with more viruses, plays flat out, and needs pit stops.",
    rule = "Keep calm: he needs pit stops",
    extends = "versus",
    habit = { mood = "worry", cry = "Pit stop! Pit stop!" },
    handicap = 4,
    before = {
      "[glee]Make way! I heard a sneeze in the cellar and came straight to tell you!",
      ">The cellar is ten feet away. When did you set off?",
      "Tuesday! Race you, Doc. I'll even take extra viruses.",
    },
    beaten = {
      "[lose]It's the shell. Terrible drag in the corners.",
      ">Rest and fluids. And no running on the stairs.",
    },
    gloat = "Eat my slime! Slowly. There's plenty.",
    morning = "Dash set off on a lap of honour. He is expected back in June.",
  },
  {
    id = "mole",
    name = characters.ALL.mole.name,
    voice = "low",
    place = "cellar",
    hour = "11 pm",
    about = "He brings bombs, and sets off whatever he can as soon as he can.",
    rule = "Match a bomb to set it off",
    extends = { "versus", "bombs" },
    before = {
      "Halt! Who goes there? Speak up, I can't see a thing.",
      ">[worry]Your doctor. Major, is that a lit fuse on your hat?",
      "[glee]Decongestant, madam! Match a bomb and it clears everything nearby!",
    },
    beaten = { "[lose]Outflanked, by Jove. But my nose is clear!", ">It's the only thing still standing." },
    gloat = "Victory! Somebody point me at it.",
    morning = "Major Mole dug the shop a second cellar. It was the bank's.",
  },
  {
    id = "toad",
    name = characters.ALL.toad.name,
    voice = "low",
    place = "cellar",
    hour = "Midnight",
    about = "A gambler. Only the flashing viruses count, and he leaves some moves to the dice.",
    rule = "Only the flashing viruses count",
    extends = { "versus", "flash" },
    habit = { mood = "glee", cry = "Let the dice decide!" },
    before = {
      "Evening, Doc. Three flashing viruses each, winner takes all. Feeling lucky?",
      ">I feel you have a frog in your throat.",
      "[glee]That's my cousin. He owes me money.",
    },
    beaten = { "[lose]Cleaned out! Here's a tip: that cold blew in through the glasshouse.", ">Spit your cousin out." },
    gloat = "The house always wins. And I live under the house.",
    morning = "Lucky Warts bet that the sun would not come up. Double or nothing tomorrow.",
  },
  {
    id = "peas",
    name = characters.ALL.peas.name,
    voice = "high",
    place = "glasshouse",
    hour = "1 am",
    about = "They share everything. Any four of a colour that touch will go, and chains send stones.",
    rule = "Join four of a colour, any shape",
    extends = "clusters",
    before = {
      "We're not ill! Not ill! (I'm a bit ill.)",
      ">You have all gone green. Line up, please.",
      "[glee]We don't do lines! Any four that touch go pop! (I'd do a line.)",
    },
    beaten = { "[lose]We want a rematch! Rematch! (I want my mum.)", ">[glee]Peas and quiet at last." },
    gloat = "Easy peasy! Easy peasy! (Sorry about them.)",
    morning = "The Peas split over artistic differences. They are now a soup.",
  },
  {
    id = "spider",
    name = characters.ALL.spider.name,
    voice = "high",
    place = "glasshouse",
    hour = "2 am",
    about = "She knits long chains, and drops every one of them on you.",
    rule = "Hurry, before her chains are ready",
    extends = "versus",
    before = {
      "Come in, dearie, you look worn out. Sit anywhere sticky.",
      ">[worry]I'll stand. What are you knitting?",
      "[glee]A chain, dearie. Knit one, purl one, drop the lot on the doctor.",
    },
    beaten = { "[lose]Unravelled! Try the attic, dearie, where the draught is.", ">Wrap up warm. Not me. You." },
    gloat = "Do stay for dinner, dearie. I insist.",
    morning = "Nan Spindle knitted the doctor a cardigan. It has eight sleeves.",
  },
  {
    id = "skeleton",
    name = characters.ALL.skeleton.name,
    voice = "low",
    place = "attic",
    hour = "3 am",
    about = "The old anatomy model is all elbows, and so are his capsules. He stacks them very flat.",
    rule = "The elbows part when they land",
    extends = { "versus", "elbows" },
    before = {
      "Doctor, doctor! I have a chill. I can feel it in my... well, take your pick.",
      ">You can't have a cold. You haven't got a nose.",
      "[glee]It ran! Ha! Forgive the capsules, I'm all elbows tonight.",
    },
    beaten = { "[lose]My heart wasn't in it. It's in that jar.", ">Take two of these. And stand over a bucket." },
    gloat = "I saw right through you. Makes a change!",
    morning = "Mr. Humerus went to the ball after all, with no body.",
  },
  {
    id = "moth",
    name = characters.ALL.moth.name,
    voice = "high",
    place = "attic",
    hour = "4 am",
    about = "A diva who sits on the lamp, so the bottles go dark. She cannot resist a yellow virus.",
    rule = "A match or a flare brings light",
    extends = { "versus", "blackout" },
    before = {
      "Darling, you are standing in my light. It is ALL my light.",
      ">If you sit on that lamp I won't be able to see my bottle.",
      "[glee]Then remember it, darling, as the public remembers me!",
    },
    beaten = {
      "[lose]Upstaged! And my true love, that great lamp in the sky, looks so pale.",
      ">The sky? Fetch a ladder.",
    },
    gloat = "No, no, don't get up. You'd only bump into something.",
    morning = "Mothilda saw the sunrise, and has announced their engagement.",
  },
  {
    id = "gargoyle",
    name = characters.ALL.gargoyle.name,
    voice = "low",
    place = "roof",
    hour = "5 am",
    about = "A gargoyle who plays among rock and ice. He takes his time, and is never careless.",
    rule = "Ice takes two matches",
    extends = { "versus", "quarry" },
    before = {
      "NONE. SHALL. PASS.",
      ">How long has your nose been running like that?",
      "[worry]THREE. HUNDRED. YEARS. IT IS. MY JOB.",
      "CRACK. THE ICE. THEN. WE TALK.",
    },
    beaten = {
      "[lose]I AM. MOVED. FIRST TIME. EVER.",
      ">[worry]There, there. Hang on. Who is that sniffing behind you?",
    },
    gloat = "COME BACK. IN A. CENTURY.",
    morning = "Old Gutter's nose has stopped running. The roof now leaks.",
  },
  {
    id = "moon",
    name = characters.ALL.moon.name,
    voice = "low",
    place = "roof",
    hour = "6 am",
    about = "The first patient of all. He plans ahead, and each sneeze lands in your bottle.",
    rule = "Mind the sneezes!",
    extends = "versus",
    sneezes = 1500,
    before = {
      "[ouch]Ah... aah... ATCHOOOO!",
      ">[ouch]You! You've been sneezing down my chimney all night!",
      "[worry]You try staying out every night for four billion years without a scarf.",
      ">One spoonful and straight to bed. It's nearly morning.",
      "[glee]I shall not set, and you can't make me! It's not a phase, Doctor!",
    },
    beaten = {
      "[lose]Oh, very well. I couldn't manage a big spoon. I'm full.",
      ">[glee]Down it goes. And down you go.",
    },
    gloat = "Eclipsed! Shall we say same time tomorrow night?",
    morning = "The Moon went to bed at last. He is said to be half the man he was.",
  },
}

---The doctor's lines in the ending: `sunrise` comes before the rivals' lines, and `farewell` after them.
cast.sunrise = { ">[win]Sunrise, and not a sniffle in the house. Let's see how everyone is." }
cast.farewell = {
  ">[blink]Ten patients, ten cures. Now, at last, that cup of...",
  ">[ouch]Ah... atchoo!",
  ">[worry]Medicine? Me? Shan't. Not unless somebody beats me first.",
}

return cast

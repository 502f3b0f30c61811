-- The lessons. Each has two drills: the first is guided, and the player works out the second. A drill is passed by
-- clearing its bottle, which is laid out so that only the lesson's move can clear it.

---@class pillbox.Drill
---@field rule string the heading, of at most 20 letters
---@field words string what the tutor says
---@field slip string what she says after a wrong move
---@field bottle string
---@field capsules string[]
---@field shaft integer? the column to fall down, if the target cannot be reached from above
---@field garbage { colors: string, columns: integer[] }? what the rival sends first

---@class pillbox.CourseLesson
---@field name string
---@field summary string
---@field praise string the message when the lesson is passed
---@field picture string
---@field gravity integer?
---@field lock_delay integer?
---@field drills pillbox.Drill[]

---@type pillbox.CourseLesson[]
return {
  {
    name = "Move",
    summary = "Steer a capsule, and drop it. Four of a colour in a line vanish.",
    praise = "Clear every virus, and you win!",
    picture = [[
      .. .. .. R< R> ..
      .. .. .. .. .. ..
      .. .. .. .. .. ..
      R* .. .. R* .. ..
    ]],
    drills = {
      {
        rule = "Four in a line",
        words = "Four of a colour in a line vanish, viruses and all. Fill the gap.",
        slip = "Not four in a line yet. Aim for the white outline.",
        bottle = "R* .. .. R* .. .. .. ..",
        capsules = { "RR" },
      },
      {
        rule = "Now the other way",
        words = "The shadow shows where the capsule will land.",
        slip = "Both halves belong between the two viruses.",
        bottle = ".. .. .. .. B* .. .. B*",
        capsules = { "BB" },
      },
    },
  },
  {
    name = "Turn",
    summary = "Stand a capsule on its end, or swap its colours round.",
    praise = "One turn stands it up. Two swap the colours.",
    picture = [[
      .. .. B^ .. .. ..
      .. .. Bv .. .. ..
      .. .. .. .. .. ..
      .. .. B* .. .. ..
      .. .. B* .. .. ..
    ]],
    drills = {
      {
        rule = "Stand it up",
        words = "Lines count upwards too. Put the capsule on its end.",
        slip = "It must stand upright, on top of the viruses.",
        bottle = [[
          .. .. .. .. .. B* .. ..
          .. .. .. .. .. B* .. ..
        ]],
        capsules = { "BB" },
      },
      {
        rule = "Swap the colours",
        words = "This one is the wrong way round. Turn it twice.",
        slip = "Yellow goes to the left, and red to the right.",
        bottle = "Y* Y* Y* .. .. R* R* R*",
        capsules = { "RY" },
      },
    },
  },
  {
    name = "Match",
    summary = "Build a line over several capsules, while they fall by themselves.",
    praise = "Colour on colour keeps the bottle tidy.",
    picture = [[
      .. .. R< B> .. ..
      .. .. .. .. .. ..
      .. .. R< B> .. ..
      .. .. R< B> .. ..
      .. .. R* B* .. ..
    ]],
    gravity = 45,
    drills = {
      {
        rule = "Build it up",
        words = "A lone virus needs three halves. From now on, capsules sink.",
        slip = "All three yellow halves must line up with the virus.",
        bottle = ".. .. Y* .. .. .. .. ..",
        capsules = { "YY", "YB" },
      },
      {
        rule = "Colour on colour",
        words = "Give each half a virus of its own, and cure two at once.",
        slip = "Lay it flat: red on red, and blue on blue.",
        bottle = [[
          .. .. .. .. R* B* .. ..
          .. .. .. .. R* B* .. ..
        ]],
        capsules = { "RB", "BR" },
      },
    },
  },
  {
    name = "Split",
    summary = "When one half of a capsule vanishes, the other falls. Give it somewhere useful to land.",
    praise = "Plan the fall, and no half is wasted.",
    picture = [[
      .. .. R< Y> .. ..
      .. .. R* .. .. ..
      .. .. R* .. .. ..
      .. .. R* Y* .. ..
    ]],
    gravity = 45,
    drills = {
      {
        rule = "The rest falls",
        words = "When the red half goes, the yellow one drops. Hang it over its virus.",
        slip = "Finish the red line, and let yellow land on yellow.",
        bottle = [[
          .. R* .. .. .. .. .. ..
          .. R* .. .. .. .. .. ..
          .. R* Y* .. .. .. .. ..
        ]],
        capsules = { "RY", "YY" },
      },
      {
        rule = "Down the well",
        words = "Send the red half down to the red virus, then finish it off.",
        slip = "Blue tops the blue line, with red hanging over red.",
        bottle = [[
          .. .. .. .. .. .. B* ..
          .. .. .. .. .. .. B* ..
          .. .. .. .. .. .. B* ..
          .. .. .. .. .. R* Yo ..
        ]],
        capsules = { "BR", "RR" },
      },
    },
  },
  {
    name = "Chain",
    summary = "A falling half can finish another line. The more viruses one capsule clears, the more each scores.",
    praise = "Each virus in a chain scores twice the last.",
    picture = [[
      R< Y> .. .. .. ..
      R* .. .. .. .. ..
      R* .. .. .. .. ..
      R* .. Y* Y* Y* ..
    ]],
    gravity = 45,
    drills = {
      {
        rule = "One, then another",
        words = "A half that falls can finish a second line. That is a chain.",
        slip = "Red tops the red line, so that yellow falls in the gap.",
        bottle = [[
          .. R* .. .. .. .. .. ..
          .. R* .. .. .. .. .. ..
          .. R* .. Y* Y* Y* .. ..
        ]],
        capsules = { "RY" },
      },
      {
        rule = "Set it off",
        words = "This chain is ready. Take away what holds the loose halves up.",
        slip = "Stand the capsule at the right end of the red line.",
        bottle = [[
          .. .. .. Bo .. .. .. ..
          .. .. .. Yo .. .. .. ..
          .. .. R* R* R* .. .. ..
          .. .. .. .. .. .. .. ..
          .. .. Y* .. Y* Y* .. ..
          .. .. .. B* .. .. .. ..
          .. .. .. B* .. .. .. ..
          .. .. .. B* .. .. .. ..
        ]],
        capsules = { "RR" },
      },
    },
  },
  {
    name = "Tuck",
    summary = "A capsule can still slide for a moment after it lands. Slip it under a roof.",
    praise = "In a real game, slide as soon as it lands.",
    picture = [[
      .. B< B> .. .. ..
      Y* Y* .. .. Y< Y>
    ]],
    gravity = 16,
    lock_delay = 100,
    drills = {
      {
        rule = "Under the roof",
        words = "Let it sink beside the roof. When it lands, slide it under.",
        slip = "Dropping locks it at once. Let it land by itself, then slide.",
        bottle = [[
          .. .. .. B< B> .. .. ..
          Ro Bo Y* Y* .. .. .. ..
        ]],
        capsules = { "YY" },
        shaft = 6,
      },
      {
        rule = "Through the door",
        words = "Upright works too. Land on the step, and slide in.",
        slip = "Stand it up, let it land on the step by itself, then slide.",
        bottle = [[
          .. .. .. .. .. .. Y< Y>
          .. .. .. .. .. .. .. Bo
          .. .. .. .. .. .. .. Yo
          .. .. .. .. .. B^ R* B^
          .. .. .. .. .. Bv R* Bv
        ]],
        capsules = { "RR" },
        shaft = 6,
      },
    },
  },
  {
    name = "Counter",
    summary = "In Versus, two lines from one capsule drop garbage on your rival. Take a hit, and hit back.",
    praise = "You know it all!",
    picture = [[
      .. Ro .. .. Bo ..
      .. .. .. .. .. ..
      .. R* .. .. B* ..
      .. R* .. .. B* ..
    ]],
    gravity = 45,
    drills = {
      {
        rule = "Hit back",
        words = "Two lines from one capsule send garbage. Use your rival's to make two.",
        slip = "Finish both lines with the one capsule: red on red, blue on blue.",
        bottle = [[
          .. R* B* .. .. .. .. ..
          .. R* B* .. .. .. .. ..
          .. Yo B* .. .. .. .. ..
        ]],
        capsules = { "RB" },
        garbage = { colors = "RY", columns = { 2, 6 } },
      },
      {
        rule = "Dig out",
        words = "Garbage cannot be blocked. Match it away, and chain into the virus below.",
        slip = "Stack red on the garbage, with the yellow half on the very top.",
        bottle = [[
          .. .. Y* .. .. .. .. ..
          .. .. Y* .. .. .. .. ..
          .. .. Y* .. .. .. .. ..
        ]],
        capsules = { "RR", "RY" },
        garbage = { colors = "RB", columns = { 3, 7 } },
      },
    },
  },
}

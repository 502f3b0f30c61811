-- The levels of `swirl`, easiest first. A level's par is the length of its solution, which lists the blocks to twist.

---@class pillbox.Swirl
---@field bottle string
---@field solution integer[][]
---@field advice? string

---@type pillbox.Swirl[]
return {
  {
    advice = "Twist a block to line up four",
    solution = { { 6, 15 } },
    bottle = [[
      .. .. .. .. .. R* .. ..
      .. .. R* R* R* .. .. ..
    ]],
  },
  {
    advice = "Halves fall; viruses stay put",
    solution = { { 5, 12 } },
    bottle = [[
      .. .. .. .. .. Bo .. ..
      .. .. .. .. .. Yo .. ..
      .. .. .. .. .. Yo .. ..
      .. .. .. .. .. Ro .. ..
      .. B* B* B* .. Ro .. ..
    ]],
  },
  {
    advice = "Blocks turn counter-clockwise",
    solution = { { 4, 15 }, { 6, 15 } },
    bottle = [[
      .. .. .. R* .. R* .. ..
      .. .. .. .. Ro R* .. ..
    ]],
  },
  {
    advice = "Every colour needs its four",
    solution = { { 5, 13 }, { 5, 15 } },
    bottle = [[
      .. .. .. .. Yo .. .. ..
      .. .. Y* Yo Bo .. .. ..
      .. .. B* B* Bo Yo .. ..
    ]],
  },
  {
    advice = "One match can set off the next",
    solution = { { 3, 14 }, { 6, 14 } },
    bottle = [[
      .. .. .. .. .. Yo .. ..
      .. .. .. .. .. R* .. ..
      .. .. Ro .. Ro R* .. ..
      .. .. Y* Yo Y* .. .. ..
    ]],
  },
  {
    solution = { { 5, 15 }, { 5, 14 }, { 4, 14 } },
    bottle = [[
      .. .. B* B* .. B* .. ..
      .. .. .. Ro .. .. .. ..
      .. .. R* Ro Ro Bo .. ..
    ]],
  },
  {
    solution = { { 3, 13 }, { 3, 14 }, { 6, 14 } },
    bottle = [[
      .. .. B* .. .. .. .. ..
      .. .. .. .. Yo B* .. ..
      .. .. Bo .. B* .. .. ..
      .. Y* Yo Yo .. .. .. ..
    ]],
  },
  {
    advice = "A block may be twisted twice",
    solution = { { 4, 14 }, { 4, 14 } },
    bottle = [[
      .. .. Bo Yo .. Ro .. ..
      .. .. Y* B* Bo Y* .. ..
      .. .. .. .. Yo B* .. ..
      .. .. Ro Ro R* .. .. ..
    ]],
  },
  {
    solution = { { 3, 12 }, { 5, 14 }, { 4, 14 } },
    bottle = [[
      .. .. Bo .. .. .. .. ..
      .. .. Ro Yo Ro Ro .. ..
      .. .. Y* Y* Yo R* .. ..
      .. .. B* .. B* Bo .. ..
    ]],
  },
  {
    solution = { { 5, 14 }, { 5, 15 }, { 2, 15 }, { 6, 15 } },
    bottle = [[
      .. .. .. .. R* .. .. ..
      .. Yo Y* Yo .. Yo .. ..
      .. R* .. R* .. R* .. ..
    ]],
  },
  {
    solution = { { 4, 15 }, { 5, 15 }, { 3, 15 } },
    bottle = [[
      .. .. .. .. Yo .. .. ..
      .. .. Yo Bo Ro .. .. ..
      .. .. Yo Ro B* B* .. ..
      .. Y* R* R* .. B* .. ..
    ]],
  },
  {
    solution = { { 4, 13 }, { 3, 12 }, { 5, 13 }, { 3, 15 } },
    bottle = [[
      .. .. Yo Y* Y* .. .. ..
      .. .. Bo Ro .. .. .. ..
      .. .. Ro R* R* .. .. ..
      .. .. B* Y* Bo Bo .. ..
    ]],
  },
  {
    solution = { { 2, 13 }, { 3, 13 }, { 5, 13 }, { 6, 15 } },
    bottle = [[
      .. .. Ro Bo R* .. .. ..
      .. Yo R* Ro .. .. .. ..
      .. B* .. Bo B* Y* .. ..
      .. .. .. Y* Y* .. .. ..
    ]],
  },
  {
    solution = { { 3, 12 }, { 3, 15 }, { 3, 14 }, { 4, 15 } },
    bottle = [[
      .. .. Bo .. Bo .. .. ..
      .. B* B* .. Bo .. .. ..
      .. .. Y* .. Ro Yo .. ..
      .. .. R* R* Y* Y* .. ..
      .. Ro .. .. Yo .. .. ..
    ]],
  },
  {
    solution = { { 4, 14 }, { 6, 14 }, { 4, 15 }, { 6, 15 }, { 5, 15 } },
    bottle = [[
      .. .. .. Yo B* Yo .. ..
      .. .. .. R* .. Ro .. ..
      .. .. Ro R* B* B* .. ..
      .. .. Yo Y* B* .. .. ..
    ]],
  },
  {
    solution = { { 4, 12 }, { 2, 14 }, { 3, 14 }, { 3, 14 }, { 4, 15 } },
    bottle = [[
      .. Y* .. R* R* .. .. ..
      .. Y* Yo .. R* .. .. ..
      .. .. B* .. .. .. .. ..
      .. Yo B* Bo Ro B* .. ..
    ]],
  },
  {
    solution = { { 3, 13 }, { 3, 14 }, { 5, 13 }, { 3, 14 }, { 4, 15 } },
    bottle = [[
      .. .. .. .. Y* .. .. ..
      .. .. B* Bo Y* Y* .. ..
      .. .. .. Ro R* Ro .. ..
      .. .. Ro Ro B* B* .. ..
      .. .. Ro R* Yo Ro .. ..
    ]],
  },
  {
    solution = { { 5, 12 }, { 3, 13 }, { 4, 15 }, { 4, 15 }, { 5, 15 }, { 5, 15 } },
    bottle = [[
      .. .. B* B* R* Ro .. ..
      .. .. Y* Y* Ro R* .. ..
      .. .. B* .. Y* .. .. ..
      .. .. Bo .. Y* .. .. ..
    ]],
  },
}

-- Puts results that could differ between platforms into the score and the figures, and so into the hash and the output.

local NOT_A_NUMBER = 0 / 0

return {
  extends = "default",
  setup = function(game)
    game:super()
    for _, number in ipairs { NOT_A_NUMBER, -NOT_A_NUMBER } do
      print(table.concat({ number, 1 }, ","), string.pack("<d", number):byte(-1))
      print(select(2, pcall(error, number)), pcall(game.show, game, "Figure", number))
    end
    print(("\xe9"):match("%a"), ("\xc9"):lower():byte())
  end,
  on_lock = function(game, ...)
    game:super(...)
    for root = 2, 30 do
      local lowest_byte = string.pack("<d", (game.capsules + math.random()) ^ (7 / root)):byte(1)
      game.score = game.score + lowest_byte
    end
  end,
}

-- `compare` writes these screens on Linux, and then expects the same pixels from the other build.

for _, mode in ipairs { "default", "bombs", "quarry", "versus", "campaign", "twist", "lessons" } do
  scenario(mode, function()
    local game = pillbox.start { mode = mode }
    game:hold("down", 150)
    expect_screen(game, mode)
  end)
end

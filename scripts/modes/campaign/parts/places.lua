-- The story's locations. Each has a backdrop and a tune, in files that are named after its key.

---@type table<string, { name: string, wall: string }> `wall` is the colour behind a portrait
return {
  counter = { name = "The Counter", wall = "#2f5560" },
  cellar = { name = "The Cellar", wall = "#55394a" },
  glasshouse = { name = "The Glasshouse", wall = "#2a4f6b" },
  attic = { name = "The Attic", wall = "#54406e" },
  roof = { name = "The Roof", wall = "#2c3578" },
  dawn = { name = "Morning", wall = "#b8667a" },
}

-- A bot whose one call would take days if it were not charged for in full.
return {
  choose = function()
    table.move({}, 1, 1 << 40, 2)
  end,
}

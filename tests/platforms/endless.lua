-- A bot that makes one library call which would take days. The instruction limit must count all of its work.
return {
  choose = function()
    table.move({}, 1, 1 << 40, 2)
  end,
}

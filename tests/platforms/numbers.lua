-- Prints what stock Lua leaves to the processor, the C library or the size of a pointer.

local function powers()
  local sum = 0
  for exponent = -300, 300 do
    sum = sum * 31 + string.unpack("<j", string.pack("<d", (1 + math.random() * 9) ^ (exponent / 7)))
    sum = sum * 31 + string.unpack("<j", string.pack("<d", 10 ^ exponent))
  end
  return sum
end

local function texts(number)
  local formats = "%s %a %.3a %A %.17g %5.2f %e %q"
  return formats:format(number, number, number, number, number, number, number, number), number .. ""
end

return {
  extends = "default",
  setup = function()
    print(powers(), math.sin(1e22), math.log(3, 7), math.exp(0.1), 7.5 % -2, 2 ^ 63 // 3)
    for _, number in ipairs { 0 / 0, -(0 / 0), 1 / 0, -1 / 0, -0.0, 0.1, 2.5, 1e100, 5e-324, math.pi } do
      print(texts(number))
    end
    print(("%.0a %.0a %.1a %030a"):format(0x0.8p-1022, 0x0.9p-1022, -0x0.ffp-1022, 0x0.12p-1022))
    print(("%.0a %.1a %.1a %.1a %.0f %.2f %.0e %.1g"):format(1.5, 0x1.08p3, -0x1.18p3, 0x1.f8p3, 2.5, 0.125, 25, 0.25))
    print(("%.12a %.12a %.20a"):format(math.pi, 0x1.fffffffffffffp1023, math.pi))
    print(string.pack("<d", 0 / 0):byte(1, 8))
    print(tonumber("0x1.8p1"), tonumber("0x.1"), tonumber("1e400"), tonumber("1,5"), ("%5d %x"):format(1 << 40, -1))
    print(string.packsize("lT!i1j"), #string.pack("s", ""), ("abc"):sub((1 << 32) + 1), ("abc"):find("", 1 << 32))
    print(pcall(string.rep, "x", -1 << 40), pcall(utf8.len, "abc", (1 << 32) + 1))
    print(("\xe9"):upper():byte(), "a" < "B", select("#", table.unpack({}, 1 << 40, (1 << 40) + 2)))
  end,
}

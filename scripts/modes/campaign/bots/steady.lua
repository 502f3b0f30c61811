return require("parts.mind")("Steady hands", 6, 10)

return require("parts.mind")("Steady hands", 10, 10)

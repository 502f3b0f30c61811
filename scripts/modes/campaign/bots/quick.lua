return require("parts.mind")("Quick hands", 4, 7)

return require("parts.mind")("Quick hands", 6, 7)

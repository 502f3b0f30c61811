return require("parts.mind")("Slow hands", 14, 14)

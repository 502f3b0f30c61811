return require("parts.mind")("Flying hands", 1, 4)

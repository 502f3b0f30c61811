return require("parts.mind")("Flying hands", 4, 5)

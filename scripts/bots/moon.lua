return require("lib.ladder").rung(10)

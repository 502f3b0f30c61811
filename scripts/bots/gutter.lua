return require("lib.ladder").rung(9)

return require("lib.ladder").rung(3)

return require("lib.ladder").rung(7)

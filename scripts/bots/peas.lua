return require("lib.ladder").rung(5)

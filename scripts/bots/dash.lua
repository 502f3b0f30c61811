return require("lib.ladder").rung(2)

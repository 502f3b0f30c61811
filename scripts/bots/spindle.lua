return require("lib.ladder").rung(6)

return require("lib.ladder").rung(4)
